//! Binds the rule systems to one battle, and sends each order to the rule that checks it.

use adelante_engine::{RuleRunner, Scenario};

use super::charts::Charts;
use super::combat::charge;
use super::fire::declare;
use super::movement::{advance, drill, march};
use super::prelude::*;
use super::sequence::Stage;
use super::{brigades, casualties, combat, command, morale, movement, muster, offers, scene, sequence};
use crate::tabletop;
use crate::tabletop::deploy::{check_place, formation_in};
use crate::tabletop::referee::{Rules, referee};

pub fn new(charts: Charts, scenario: &Scenario, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
    world.insert_resource(brigades::organise(scenario, &muster::profiles(scenario, &charts)?)?);
    tabletop::begin::<_, Troop>(charts, scenario, world)?;
    let plugins = [
        super::kept::plugin,
        sequence::plugin,
        command::plugin,
        movement::plugin,
        declare::plugin,
        casualties::plugin,
        morale::plugin,
        combat::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));

    let rules = Rules {
        muster: muster::muster,
        survey: super::table::survey(world),
        decision: offers::decision,
        check,
        reach: march::reach,
        threats: super::fire::shot::threats,
        scene: scene::scene,
        describe: scene::describe,
        particulars: |table| Box::new(super::particulars::Particulars::of(table)),
    };
    Ok(referee(rules, sequence::schedule()))
}

fn check(table: &Table, order: &Order) -> Option<Ruling> {
    let action = Action::from_key(&order.action)?;
    let Subject::Unit(unit) = order.subject else {
        return match (action, table.stage) {
            (Action::Advance, Stage::Movement(brigade)) => Some(advance::check(table, table.brigade(brigade))),
            (Action::FireAtWill, Stage::Declare(salvo, side)) => Some(declare::check_at_will(table, salvo, side)),
            (Action::Done, _) => Some(offers::check_done(table)),
            _ => None,
        };
    };
    let troop = table.troop(unit);
    Some(match action {
        Action::Deploy => check_place(table, troop, order).and_then(|checked| {
            let bases: Vec<Base> = checked.preview.ghosts().copied().collect();
            movement::check_square(table, formation_in(order, troop), &bases).map(|()| checked)
        }),
        Action::Move => march::check(table, troop, order),
        Action::Charge => table.named_in(order).and_then(|target| charge::check(table, troop, target)),
        Action::Limber | Action::Unlimber | Action::Mount | Action::Dismount => drill::check(table, troop, action),
        Action::Fire => declare::check(table, troop, order),
        Action::HoldFire => declare::check_hold(troop),
        Action::Advance | Action::FireAtWill | Action::Done => return None,
    })
}
