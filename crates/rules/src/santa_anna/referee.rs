//! Binds the rule systems to one battle, and sends each order to the rule that checks it.

use adelante_engine::{RuleRunner, Scenario};

use super::charts::Charts;
use super::fire::volley::{self, Occasion};
use super::fire::{batter, shot};
use super::melee::{charge, reply};
use super::movement::{detaching, drill, joining, march, massing};
use super::prelude::*;
use super::sequence::Yielded;
use super::{casualties, command, fire, melee, morale, movement, muster, offers, scene, sequence};
use crate::tabletop;
use crate::tabletop::referee::{Rules, referee};

pub fn new(charts: Charts, scenario: &Scenario, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
    tabletop::begin::<_, Troop>(charts, scenario, world)?;
    let plugins = [
        super::kept::plugin,
        sequence::plugin,
        command::plugin,
        movement::plugin,
        fire::plugin,
        casualties::plugin,
        morale::plugin,
        melee::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));

    let rules = Rules {
        muster: muster::muster,
        survey: super::table::survey(world),
        decision: offers::decision,
        check,
        reach: march::reach,
        threats: shot::threats,
        scene: scene::scene,
        describe: scene::describe,
        particulars: |table| Box::new(super::particulars::Particulars::of(table)),
    };
    Ok(referee(rules, sequence::schedule()))
}

fn check(table: &Table, order: &Order) -> Option<Ruling> {
    let action = Action::from_key(&order.action)?;
    let Subject::Unit(unit) = order.subject else {
        let yielded = match action {
            Action::Ready => Yielded::Ready,
            Action::Pass => Yielded::Pass,
            Action::PassTurn => Yielded::PassForTheTurn,
            _ => return None,
        };
        return Some(offers::check_yield(table, yielded));
    };
    let troop = table.troop(unit);
    Some(match action {
        Action::Deploy => tabletop::deploy::check_place(table, troop, order),
        Action::LeadFromFront => command::check_post(table, troop, Post::Front),
        Action::LeadFromRanks => command::check_post(table, troop, Post::Ranks),
        Action::LeadFromRear => command::check_post(table, troop, Post::Rear),
        Action::RallyOrder => morale::rally::check_order(troop),
        Action::Steady => morale::rally::check_steady(table, troop),
        Action::Move => march::check(table, troop, order),
        Action::Scale => march::check_scale(table, troop),
        Action::LieDown | Action::StandUp => drill::check_prone(troop),
        Action::Mount | Action::Dismount => drill::check_mount(table, troop),
        Action::Limber | Action::Unlimber => drill::check_limber(table, troop),
        Action::Mass => massing::check(table, troop, order),
        Action::Detach => detaching::check(table, troop, order),
        Action::Join => joining::check(table, troop, order),
        Action::Aim | Action::Reload => fire::check_ready(troop),
        Action::Fire => volley::check(table, troop, order, Occasion::Ordered),
        Action::Roundshot => volley::check(table, troop, order, Occasion::OrderedRoundshot),
        Action::Batter => batter::check(table, troop, order),
        Action::Charge => table.named_in(order).and_then(|target| charge::check(table, troop, target)),
        Action::FireAtCharger | Action::Pursue | Action::Decline => reply::check(table, action != Action::Decline),
        Action::Done => offers::check_yield(table, Yielded::Stop),
        Action::Ready | Action::Pass | Action::PassTurn => return None,
    })
}
