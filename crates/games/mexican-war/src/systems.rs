//! Which system does what: each action's check and preview, and the questions that a battle asks of its rules.

use adelante_engine::Scenario;
use adelante_tabletop::runner::{OrderRules, ReadOnly, Systems};
use adelante_tabletop::text::set_up;
use bevy_ecs::prelude::World;

use crate::keys::Action;
use crate::rules::brigades::OrderOfBattle;
use crate::rules::combat::charge;
use crate::rules::fire::{self, at_will, declare};
use crate::rules::movement::{advance, drill, march};
use crate::rules::{self, muster, offers, sequence};
use crate::{components, scene, tactics, text};

pub fn new(scenario: &Scenario, world: &mut World) -> Result<Systems, String> {
    world.insert_resource(OrderOfBattle::new(world.resource(), scenario)?);
    components::plugin(world);
    rules::plugin(world);
    adelante_ai::register::<tactics::Tactician>(world, &tactics::JUDGEMENT);
    Ok(Systems {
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
    })
}

fn order_rules(world: &mut World) -> OrderRules {
    let mut orders = OrderRules::new(world);
    orders.add(world, Action::Deploy, muster::check_deployment, set_up::preview);
    orders.add(world, Action::Move, march::check, text::movement::preview_march);
    orders.add(world, Action::Advance, advance::check, text::movement::preview_advance);
    orders.add(world, Action::Charge, charge::check, text::combat::preview_charge);
    for action in [Action::Limber, Action::Unlimber, Action::Mount, Action::Dismount] {
        orders.add(world, action, drill::check, text::movement::preview_drill);
    }
    orders.add(world, Action::Fire, declare::check, text::fire::preview_shot);
    orders.add(world, Action::HoldFire, declare::check_hold, text::fire::preview_hold);
    orders.add(world, Action::FireAtWill, at_will::check, text::fire::preview_fire_at_will);
    orders.add(world, Action::Done, offers::check_pass, text::decision::preview_pass);
    orders
}
