//! Which system does what: each action's check and preview, and the questions that a battle asks of its rules.

use adelante_tabletop::deploy;
use adelante_tabletop::runner::{OrderRules, ReadOnly, Systems};
use adelante_tabletop::text::set_up;
use bevy_ecs::prelude::World;

use crate::keys::Action;
use crate::rules::fire::{batter, volley};
use crate::rules::melee::{charge, reply};
use crate::rules::morale::rally;
use crate::rules::movement::{detaching, drill, joining, ladders, march, massing};
use crate::rules::{self, command, fire, muster, offers, sequence};
use crate::{components, scene, tactics, text};

pub fn new(world: &mut World) -> Systems {
    components::plugin(world);
    rules::plugin(world);
    adelante_ai::register::<tactics::Tactician>(world, &tactics::JUDGEMENT);
    Systems {
        muster: muster::muster,
        sequence: sequence::schedule(),
        question: ReadOnly::new(world, offers::question),
        side_choices: ReadOnly::new(world, offers::side_choices),
        unit_choices: ReadOnly::new(world, offers::unit_choices),
        token_choices: None,
        word_decision: ReadOnly::new(world, text::decision::word),
        orders: order_rules(world),
        reach: ReadOnly::new(world, march::reach),
        threats: ReadOnly::new(world, fire::threats),
        scene: ReadOnly::new(world, scene::scene),
        describe: ReadOnly::new(world, text::sheets::describe),
        guess_secrets: None,
        umpire: &rules::umpire::Umpiring,
    }
}

fn order_rules(world: &mut World) -> OrderRules {
    let mut orders = OrderRules::new(world);
    orders.add(world, Action::Deploy, deploy::check, set_up::preview);
    for action in [Action::Ready, Action::Done, Action::Pass, Action::PassTurn] {
        orders.add(world, action, sequence::check_yield, text::decision::preview_yield);
    }

    for action in [Action::LeadFromFront, Action::LeadFromRanks, Action::LeadFromRear] {
        orders.add(world, action, command::check_post, text::command::preview_post);
    }
    orders.add(world, Action::RallyOrder, rally::check_order, text::rally::preview_order);
    orders.add(world, Action::Steady, rally::check_steady, text::rally::preview_steady);

    orders.add(world, Action::Move, march::check, text::movement::preview_move);
    orders.add(world, Action::Scale, ladders::check, text::movement::preview_scale);
    for action in [Action::LieDown, Action::StandUp] {
        orders.add(world, action, drill::check_posture, text::drill::preview_posture);
    }
    for action in [Action::Mount, Action::Dismount, Action::Limber, Action::Unlimber] {
        orders.add(world, action, drill::check_refit, text::drill::preview_refit);
    }
    orders.add(world, Action::Mass, massing::check, text::drill::preview_mass);
    orders.add(world, Action::Detach, detaching::check, text::drill::preview_detach);
    orders.add(world, Action::Join, joining::check, text::drill::preview_join);

    for action in [Action::Aim, Action::Reload] {
        orders.add(world, action, fire::check_ready, text::drill::preview_ready);
    }
    for action in [Action::Fire, Action::Roundshot] {
        orders.add(world, action, volley::check, text::volley::preview_fire);
    }
    orders.add(world, Action::Batter, batter::check, text::fire::preview_batter);

    for action in [Action::Charge, Action::Pursue] {
        orders.add(world, action, charge::check, text::melee::preview_charge);
    }
    orders.add(world, Action::FireAtCharger, reply::check_fire, text::volley::preview_reply);
    orders.add(world, Action::Decline, reply::check_decline, text::melee::preview_decline);
    orders
}
