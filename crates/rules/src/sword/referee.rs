//! Binds the rule systems to one battle, and sends each order to the rule that checks it.

use adelante_engine::{RuleRunner, Scenario, WallKind};

use super::charts::{Charts, MineSize};
use super::explosives::{bomb, mines, molotov};
use super::fire::{bombard, indirect, shot};
use super::movement::{charge, climb, dismount, march, towing, vehicles};
use super::prelude::*;
use super::set_up::{cards, defences, deploy};
use super::{
    capture, casualties, explosives, fire, melee, morale, movement, muster, offers, reserves, scene, sequence, set_up,
    victory,
};
use crate::tabletop;
use crate::tabletop::referee::{Rules, referee};

pub fn new(charts: Charts, scenario: &Scenario, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
    tabletop::begin::<_, Troop>(charts, scenario, world)?;
    let plugins = [
        super::kept::plugin,
        sequence::plugin,
        set_up::plugin,
        reserves::plugin,
        movement::plugin,
        fire::plugin,
        explosives::plugin,
        casualties::plugin,
        melee::plugin,
        morale::plugin,
        capture::plugin,
        victory::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));

    let rules = Rules {
        muster: muster::muster,
        survey: super::table::survey(world),
        decision: offers::decision,
        check,
        reach: movement::reach,
        threats: shot::threats,
        scene: scene::scene,
        describe: scene::describe,
        particulars: |table| Box::new(super::particulars::Particulars::of(table)),
    };
    Ok(referee(rules, sequence::schedule()))
}

fn check(table: &Table, order: &Order) -> Option<Ruling> {
    let action = Action::from_key(&order.action)?;
    match (order.subject, action) {
        (Subject::Side, _) => check_side_order(table, table.go?.side, action, order),
        (Subject::Unit(id), _) => check_unit_order(table, table.troop(id), action, order),
        (Subject::Token(id), Action::CallMine) => Some(mines::check_call(table, id)),
        (Subject::Token(id), Action::WatchMine) => Some(mines::check_watch(table, id, order)),
        (Subject::Token(_), _) => None,
    }
}

fn check_side_order(table: &Table, side: SideId, action: Action, order: &Order) -> Option<Ruling> {
    Some(match action {
        Action::BuildShortWall => defences::check_build(table, side, WallKind::Short, order),
        Action::BuildTallWall => defences::check_build(table, side, WallKind::Tall, order),
        Action::BuildWorks => defences::check_build(table, side, WallKind::Works, order),
        Action::LayLargeMine => defences::check_lay(table, side, MineSize::Large, order),
        Action::LaySmallMine => defences::check_lay(table, side, MineSize::Small, order),
        Action::Promote => cards::check_promote(table, side, order),
        Action::GiveMolotov => cards::check_give_molotov(table, side, order),
        Action::TakeBack => defences::check_take_back(table, side, order),
        Action::OrderOfMarch => deploy::check_order_of_march(table, order),
        Action::Ready => deploy::check_ready(table, side),
        Action::SendBomb => bomb::check_send(table, side, order),
        Action::WatchBomb => bomb::check_watch(table, side, order),
        Action::HoldAll => offers::check_hold_all(table, side),
        Action::ClaimVictory => victory::check_claim(true),
        Action::PlayOn => victory::check_claim(false),
        _ => return None,
    })
}

fn check_unit_order(table: &Table, troop: &Troop, action: Action, order: &Order) -> Option<Ruling> {
    Some(match action {
        Action::KeepWalls => cards::check_draw(table, troop, false),
        Action::TradeWalls => cards::check_draw(table, troop, true),
        Action::Deploy => tabletop::deploy::check_place(table, troop, order),
        Action::Move => march::check_move(table, troop, order),
        Action::RollFirst => march::check_roll_first(table, troop, order),
        Action::Charge => charge::check(table, troop, order),
        Action::Pivot => towing::check_pivot(table, troop, order),
        Action::Climb => climb::check(table, troop),
        Action::Dismount | Action::Mount => dismount::check(table, troop),
        Action::Withdraw => reserves::check_withdraw(table, troop),
        Action::Limber => towing::check_limber(table, troop),
        Action::Unlimber => towing::check_unlimber(table, troop),
        Action::Leave => vehicles::check_leave(table, troop),
        Action::ClearWreck => vehicles::check_clear_wreck(table, troop),
        Action::BailOut => molotov::check_bail_out(table, troop),
        Action::Recrew => capture::check_recrew(table, troop),
        Action::Fire => shot::check(table, troop, order, None),
        Action::FireAtMove => order.point().and_then(|point| shot::check(table, troop, order, Some(point))),
        Action::Bombard => bombard::check(table, troop, order),
        Action::FireIndirect => indirect::check(table, troop, order),
        Action::ThrowAtVehicle => molotov::check_throw_at_vehicle(table, troop, order),
        Action::ThrowAtRoad => molotov::check_throw_at_road(table, troop, order),
        Action::Hold => offers::check_hold(table, troop),
        _ => return None,
    })
}
