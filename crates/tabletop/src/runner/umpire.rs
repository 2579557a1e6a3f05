//! The umpire's hand, bound to one game and one world.

use adelante_engine::{Choice, Order, Preview, Refusal, Scenario, UmpireAct};
use bevy_ecs::prelude::*;

use super::ReadOnly;
use crate::table::Body;
use crate::text;
use crate::umpire::amendments::ChartAmender;
use crate::umpire::{Act, Adjustable, UmpireRules, offers, write_up};

pub(super) struct UmpireSystems {
    pub charts: ChartAmender,
    bodies: ReadOnly<(), Vec<Body>>,
    move_choice: ReadOnly<(InRef<'static, Body>, InRef<'static, Adjustable>), Choice>,
}

impl UmpireSystems {
    pub fn new(world: &mut World, charts: ChartAmender) -> Self {
        Self {
            charts,
            bodies: ReadOnly::new(world, offers::bodies),
            move_choice: ReadOnly::new(world, offers::move_choice),
        }
    }

    pub fn choices(&self, world: &World, rules: &dyn UmpireRules, scenario: &Scenario) -> Vec<Choice> {
        let units = self.bodies.run(world, ());
        let mut choices = Vec::new();
        for unit in &units {
            let move_choice = |adjustable: &Adjustable| self.move_choice.run(world, (unit, adjustable));
            choices.extend(offers::for_unit(world, rules, unit, move_choice));
        }
        choices.extend(offers::for_the_table(world, rules, scenario, &units));
        choices.extend(offers::for_the_battle(world, rules));
        choices.iter_mut().for_each(text::umpire::caption);
        choices
    }

    pub fn carry_out(
        &mut self,
        world: &mut World,
        rules: &dyn UmpireRules,
        scenario: &Scenario,
        order: &Order,
    ) -> Result<Preview, Refusal> {
        let kind = UmpireAct::of(order).ok_or("That is not for the umpire to do.")?;
        Act { kind, order, world, scenario, rules, charts: &mut self.charts, preview: Preview::default() }.carry_out()
    }

    pub fn write_armies(&self, world: &World, rules: &dyn UmpireRules, scenario: &mut Scenario) {
        write_up::armies(world, rules, &self.bodies.run(world, ()), scenario);
    }
}
