//! Which system does what: each action's check and preview, and the questions that a battle asks of its rules.

use adelante_tabletop::runner::{OrderRules, ReadOnly, Systems};
use adelante_tabletop::text::set_up;
use bevy_ecs::prelude::World;

use crate::keys::Action;
use crate::rules::{self, charge, fire, melee, morale, movement, muster, offers, sequence, top_ups};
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
        reach: ReadOnly::new(world, movement::reach),
        threats: ReadOnly::new(world, fire::threats),
        scene: ReadOnly::new(world, scene::scene),
        describe: ReadOnly::new(world, text::sheets::describe),

        guess_secrets: Some(melee::guess_bid),
        umpire: &rules::umpire::Umpiring,
    }
}

fn order_rules(world: &mut World) -> OrderRules {
    let mut orders = OrderRules::new(world);
    orders.add(world, Action::Deploy, muster::check_deployment, set_up::preview);
    orders.add(world, Action::Move, movement::check, text::movement::preview_move);
    orders.add(world, Action::Charge, charge::check, text::melee::preview_charge);
    orders.add(world, Action::Fire, fire::check, text::fire::preview_shot);
    orders.add(world, Action::FireAtWill, fire::at_will::check, text::fire::preview_fire_at_will);
    orders.add(world, Action::Test, morale::check, text::morale::preview_test);
    orders.add(world, Action::Bid, melee::check_bid, text::melee::preview_bid);
    orders.add(world, Action::TopUp, top_ups::check, text::assessment::preview_top_up);
    orders.add(world, Action::Done, offers::check_pass, text::decision::preview_pass);
    orders
}
