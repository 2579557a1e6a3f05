//! Binds the rule systems to one battle, and sends each order to the rule that checks it.

use adelante_engine::{Referee, Scenario};

use super::pools::{self, Pools};
use super::prelude::*;
use super::{charge, dice, fire, losses, melee, morale, movement, muster, offers, retreat, scene, sequence};
use super::{top_ups, victory};
use crate::tabletop;
use crate::tabletop::referee::{Rules, referee};

pub fn new(charts: Charts, scenario: &Scenario, world: &mut World) -> Result<Box<dyn Referee>, String> {
    world.insert_resource(Pools([charts.pools; 2]));
    tabletop::begin::<_, Troop>(charts, scenario, world)?;
    let plugins = [
        super::kept::plugin,
        sequence::plugin,
        dice::plugin,
        movement::plugin,
        fire::plugin,
        losses::plugin,
        morale::plugin,
        retreat::plugin,
        charge::plugin,
        melee::plugin,
        pools::plugin,
        top_ups::plugin,
        victory::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));

    let rules = Rules {
        muster: muster::muster,
        survey: super::table::survey(world),
        decision: offers::decision,
        check,
        reach: movement::reach,
        threats: fire::threats,
        scene: scene::scene,
        describe: scene::describe,
        particulars: |_| Box::new(()),
    };
    Ok(referee(rules, sequence::schedule()))
}

fn check(table: &Table, order: &Order) -> Option<Ruling> {
    let (action, side) = (Action::from_key(&order.action)?, offers::asked(table)?);
    let troop = if let Subject::Unit(unit) = order.subject { Some(table.troop(unit)) } else { None };
    Some(match (action, troop) {
        (Action::Deploy, Some(troop)) => muster::check_place(table, troop, order),
        (Action::Move, Some(troop)) => movement::check(table, troop, order),
        (Action::Charge, Some(troop)) => table.named_in(order).and_then(|target| charge::check(table, troop, target)),
        (Action::Fire, Some(troop)) => {
            let phase = table.stage.fire_phase()?;
            table.named_in(order).and_then(|target| fire::check(table, troop, target, phase))
        }
        (Action::FireAtWill, None) => fire::at_will::check(table, side, table.stage.fire_phase()?),
        (Action::Test, Some(troop)) => order.number(0).and_then(|points| morale::check(table, troop, points)),
        (Action::Bid, None) => order.number(0).and_then(|points| melee::check_bid(table, side, points)),
        (Action::TopUp, None) => top_ups::check(table, side, order),
        (Action::Done, None) => offers::check_done(table),
        _ => return None,
    })
}
