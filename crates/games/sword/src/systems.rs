//! Which system does what: each action's check and preview, and the questions that a battle asks of its rules.

use adelante_tabletop::runner::{OrderRules, ReadOnly, Systems};
use bevy_ecs::prelude::World;

use crate::keys::Action;
use crate::rules::explosives::{bail_out, bomb, mines, molotov};
use crate::rules::fire::{bombard, indirect, shot};
use crate::rules::movement::{self, charge, climb, dismount, march, reach, towing, vehicles};
use crate::rules::set_up::{cards, defences, deploy, gifts, guesses};
use crate::rules::{self, capture, muster, offers, reserves, sequence, victory};
use crate::tactics;
use crate::{components, scene, text};

pub fn new(world: &mut World) -> Systems {
    components::plugin(world);
    rules::plugin(world);
    let mut orders = OrderRules::new(world);
    add_set_up(&mut orders, world);
    add_movement(&mut orders, world);
    add_fire(&mut orders, world);
    add_others(&mut orders, world);

    adelante_ai::register::<tactics::Tactician>(world, &tactics::JUDGEMENT);
    Systems {
        muster: muster::muster,
        sequence: sequence::schedule(),
        question: ReadOnly::new(world, offers::question),
        side_choices: ReadOnly::new(world, offers::side_choices),
        unit_choices: ReadOnly::new(world, offers::unit_choices),
        token_choices: Some(ReadOnly::new(world, offers::token_choices)),
        word_decision: ReadOnly::new(world, text::decision::word),
        orders,
        reach: ReadOnly::new(world, reach::reach),
        threats: ReadOnly::new(world, shot::threats),
        scene: ReadOnly::new(world, scene::scene),
        describe: ReadOnly::new(world, text::sheets::describe),
        guess_secrets: Some(guesses::guess_secrets),
        umpire: &rules::umpire::Umpiring,
    }
}

fn add_set_up(orders: &mut OrderRules, world: &mut World) {
    orders.add(world, Action::Deploy, adelante_tabletop::deploy::check, adelante_tabletop::text::set_up::preview);
    for action in [Action::KeepWalls, Action::TradeWalls] {
        orders.add(world, action, cards::check, text::set_up::preview_draw);
    }
    for action in [Action::BuildShortWall, Action::BuildTallWall, Action::BuildWorks] {
        orders.add(world, action, defences::check_build, text::set_up::preview_build);
    }
    for action in [Action::LayLargeMine, Action::LaySmallMine] {
        orders.add(world, action, defences::check_lay, text::set_up::preview_lay);
    }
    orders.add(world, Action::TakeBack, defences::check_take_back, text::set_up::preview_take_back);
    orders.add(world, Action::Promote, gifts::check_promote, text::set_up::preview_promote);
    orders.add(world, Action::GiveMolotov, gifts::check_give_molotov, text::set_up::preview_give_molotov);
    orders.add(world, Action::OrderOfMarch, deploy::check_order_of_march, text::set_up::preview_ready);
    orders.add(world, Action::Ready, deploy::check_ready, text::set_up::preview_ready);
}

fn add_movement(orders: &mut OrderRules, world: &mut World) {
    orders.add(world, Action::Move, movement::check_move, text::moves::preview_move);
    orders.add(world, Action::Leave, vehicles::check_leave, text::moves::preview_move);
    orders.add(world, Action::RollFirst, march::check_roll_first, text::moves::preview_roll_first);
    orders.add(world, Action::Charge, charge::check, text::charges::preview);
    orders.add(world, Action::Climb, climb::check, text::manoeuvres::preview_climb);
    for action in [Action::Dismount, Action::Mount] {
        orders.add(world, action, dismount::check, text::manoeuvres::preview_change_over);
    }
    orders.add(world, Action::Withdraw, reserves::check_withdraw, text::manoeuvres::preview_withdraw);
    orders.add(world, Action::Pivot, towing::check_pivot, text::vehicles::preview_pivot);
    orders.add(world, Action::Limber, towing::check_limber, text::vehicles::preview_limber);
    orders.add(world, Action::Unlimber, towing::check_unlimber, text::vehicles::preview_unlimber);
    orders.add(world, Action::ClearWreck, vehicles::check_clear_wreck, text::vehicles::preview_clear_wreck);
    orders.add(world, Action::BailOut, bail_out::check, text::vehicles::preview_bail_out);
    orders.add(world, Action::Recrew, capture::check_recrew, text::vehicles::preview_recrew);
}

fn add_fire(orders: &mut OrderRules, world: &mut World) {
    orders.add(world, Action::Fire, shot::check, text::fire::preview_shot);
    orders.add(world, Action::FireAtMove, shot::check_at_move, text::fire::preview_shot);
    orders.add(world, Action::Bombard, bombard::check, text::shelling::preview_bombard);
    orders.add(world, Action::FireIndirect, indirect::check, text::shelling::preview_lob);
    orders.add(world, Action::ThrowAtVehicle, molotov::check_throw_at_vehicle, text::explosives::preview_molotov);
    orders.add(world, Action::ThrowAtRoad, molotov::check_throw_at_road, text::explosives::preview_molotov);
}

fn add_others(orders: &mut OrderRules, world: &mut World) {
    orders.add(world, Action::CallMine, mines::check_call, text::explosives::preview_call);
    orders.add(world, Action::WatchMine, mines::check_watch, text::explosives::preview_mine_watch);
    orders.add(world, Action::SendBomb, bomb::check_send, text::explosives::preview_bomb);
    orders.add(world, Action::WatchBomb, bomb::check_watch, text::explosives::preview_bomb_watch);
    orders.add(world, Action::Hold, offers::check_hold, text::turns::preview_hold);
    orders.add(world, Action::HoldAll, offers::check_hold_all, text::turns::preview_hold_all);
    for action in [Action::ClaimVictory, Action::PlayOn] {
        orders.add(world, action, victory::check_claim, text::turns::preview_claim);
    }
}
