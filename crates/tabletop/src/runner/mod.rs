//! The loop that binds a game's systems to one battle.

mod orders;
mod read_only;
mod special;
mod umpire;

use std::any::Any;
use std::sync::OnceLock;

pub use adelante_engine::PendingDecision;
use adelante_engine::components::Token;
use adelante_engine::{
    Choice, Clock, Decision, Keyed, Order, Outcome, Preview, Problem, Reach, Refusal, RuleRunner, Scenario, Scene,
    SideId, Subject, Threat, TokenId, UnitId, UnitView, Viewer,
};
use adelante_geometry::Base;
use bevy_ecs::prelude::*;
pub use orders::OrderRules;
pub use read_only::ReadOnly;
use special::SpecialSystems;
use umpire::UmpireSystems;

use crate::special::opening::Opening;
use crate::special::{SpecialAction, offers};
use crate::table::{Body, ScenarioFacts, Table, UnitIndex};
use crate::terrain::nav_graphs::NavGraphs;
use crate::umpire::UmpireRules;
use crate::umpire::amendments::ChartAmender;

/// Far more runs of a schedule than any turn needs between one decision and the next.
const MAX_SCHEDULE_RUNS: u32 = 5000;

/// All that a game is made of, besides its observers.
pub struct Systems {
    /// Puts a scenario's armies on the table.
    pub muster: fn(&Scenario, &mut World) -> Result<(), Vec<Problem>>,
    /// The sequence of play. It is run until there is a question or a result.
    pub sequence: Schedule,
    /// Which side must decide now, if any. It runs after every order, so it lists no choices.
    pub question: ReadOnly<(), Option<PendingDecision>>,
    /// What the side that is asked may do as a whole.
    pub side_choices: ReadOnly<In<SideId>, Vec<Choice>>,
    /// What one of its units may do.
    pub unit_choices: ReadOnly<In<UnitId>, Vec<Choice>>,
    /// What it may do with a token that it knows of.
    pub token_choices: Option<ReadOnly<In<TokenId>, Vec<Choice>>>,
    /// Gives a decision its prompt, and each choice its label and help.
    pub word_decision: ReadOnly<InMut<'static, Decision>, ()>,
    pub orders: OrderRules,
    /// Where a unit could get to with the options of an order to move.
    pub reach: ReadOnly<InRef<'static, Order>, Vec<Reach>>,
    /// Who could fire on a unit if it stood on some bases.
    pub threats: ReadOnly<(In<UnitId>, InRef<'static, [Base]>), Vec<Threat>>,
    pub scene: ReadOnly<(), Scene>,
    /// Fills in the units' summaries and sheets, which the scene leaves empty.
    pub describe: ReadOnly<InMut<'static, [UnitView]>, ()>,
    /// Makes up a side's secrets for playing ahead, where a snapshot lacks them.
    pub guess_secrets: Option<fn(&mut World, SideId)>,
    pub umpire: &'static dyn UmpireRules,
}

/// Binds one game to a world, under a scenario and its charts.
pub(crate) type Bind = fn(&Scenario, &serde_json::Value, &mut World) -> Result<Box<dyn RuleRunner>, String>;

pub(crate) struct Runner {
    systems: Systems,
    special: SpecialSystems,
    umpire: UmpireSystems,
    bind: Bind,
    subjects: ReadOnly<In<SideId>, Vec<Subject>>,
    /// Kept until the world next changes.
    question: OnceLock<Option<PendingDecision>>,
}

impl Runner {
    pub fn new(world: &mut World, mut systems: Systems, charts: ChartAmender, bind: Bind) -> Self {
        let special = SpecialSystems::new(world, &mut systems.orders);
        let umpire = UmpireSystems::new(world, charts);
        Self { systems, special, umpire, bind, subjects: ReadOnly::new(world, subjects), question: OnceLock::new() }
    }

    /// Applies the special rules to where units now stand, and returns whether that changed any.
    fn settle(&mut self, world: &mut World) -> bool {
        if !has_special_rules(world) {
            return false;
        }
        let before = world.resource::<UnitIndex>().revision();
        self.special.settle.run(world);
        world.resource::<UnitIndex>().revision() != before
    }

    /// In the opening of a turn there are none. Nor are there ever for baggage.
    fn games_own_choices(&self, world: &World, side: SideId, subject: Subject) -> Vec<Choice> {
        match (subject, &self.systems.token_choices) {
            _ if world.contains_resource::<Opening>() => Vec::new(),
            (Subject::Side, _) => self.systems.side_choices.run(world, side),
            (Subject::Unit(unit), _) if is_own(world, side, unit) && !is_baggage(world, unit) => {
                self.systems.unit_choices.run(world, unit)
            }
            (Subject::Token(token), Some(choices)) if Viewer::Side(side).knows(token.audience) => {
                choices.run(world, token)
            }
            _ => Vec::new(),
        }
    }

    fn special_choices(&self, world: &World, side: SideId, subject: Subject) -> Vec<Choice> {
        match subject {
            Subject::Side if world.contains_resource::<Opening>() => offers::side_choices(),
            Subject::Unit(unit) if has_special_rules(world) && is_own(world, side, unit) => {
                self.special.unit_choices.run(world, unit)
            }
            _ => Vec::new(),
        }
    }
}

fn has_special_rules(world: &World) -> bool {
    world.resource::<ScenarioFacts>().has_special_rules
}

fn is_own(world: &World, side: SideId, unit: UnitId) -> bool {
    world.resource::<UnitIndex>().unit(unit).is_some_and(|unit| unit.side == side)
}

fn is_baggage(world: &World, unit: UnitId) -> bool {
    world.resource::<ScenarioFacts>().baggage.contains(&unit)
}

/// All that a side might give an order to.
fn subjects(In(side): In<SideId>, table: Table, tokens: Query<&Token>) -> Vec<Subject> {
    let mut tokens: Vec<TokenId> = tokens.iter().map(|token| token.id).collect();
    tokens.sort();
    let units = table.units_and_baggage().filter(|unit| unit.side == side).map(Body::subject);
    units.chain([Subject::Side]).chain(tokens.into_iter().map(Subject::Token)).collect()
}

impl RuleRunner for Runner {
    fn for_another_world(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn RuleRunner>, String> {
        (self.bind)(scenario, charts, world)
    }

    fn muster(&mut self, scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
        (self.systems.muster)(scenario, world)?;
        SpecialSystems::muster(world);
        Ok(())
    }

    fn run(&mut self, world: &mut World) -> Option<SideId> {
        let mut runs_this_turn = 0;
        self.settle(world);
        loop {
            let turn = world.resource::<Clock>().turn;
            self.systems.sequence.run(world);
            let is_unsettled = self.settle(world);
            self.clear_caches();
            runs_this_turn += 1;
            if world.resource::<Clock>().turn != turn {
                runs_this_turn = 0;
            }
            // Only a save that has been tampered with comes to this.
            if runs_this_turn > MAX_SCHEDULE_RUNS {
                let reason = "The battle has come to a state from which its rules cannot go on.".into();
                world.insert_resource(Outcome { winner: None, grade: "Abandoned".into(), reason });
            }
            // The sequence must see any unit that has just appeared or gone, before anybody is asked.
            let waiting_on = if is_unsettled { None } else { self.waiting_on(world) };
            if waiting_on.is_some() || world.contains_resource::<Outcome>() {
                return waiting_on;
            }
        }
    }

    fn waiting_on(&self, world: &World) -> Option<SideId> {
        self.question(world).map(|question| question.side)
    }

    fn question(&self, world: &World) -> Option<PendingDecision> {
        if world.contains_resource::<Outcome>() {
            return None;
        }
        let question =
            if world.contains_resource::<Opening>() { &self.special.question } else { &self.systems.question };
        *self.question.get_or_init(|| question.run(world, ()))
    }

    fn decision(&self, world: &World) -> Option<Decision> {
        let PendingDecision { side, is_set_up, is_private } = self.question(world)?;
        let subjects = self.subjects.run(world, side);
        let choices = subjects.iter().flat_map(|subject| self.games_own_choices(world, side, *subject)).collect();
        let mut decision = Decision { side, prompt: String::new(), is_set_up, is_private, choices };
        if !world.contains_resource::<Opening>() {
            self.systems.word_decision.run(world, &mut decision);
        }
        decision.choices.extend(subjects.iter().flat_map(|subject| self.special_choices(world, side, *subject)));
        self.special.word_decision.run(world, &mut decision);
        Some(decision)
    }

    fn choices(&self, world: &World, subject: Subject) -> Vec<Choice> {
        let Some(side) = self.waiting_on(world) else { return Vec::new() };
        let mut choices = self.games_own_choices(world, side, subject);
        choices.extend(self.special_choices(world, side, subject));
        choices
    }

    fn preview(&self, world: &World, order: &Order) -> Result<Preview, Refusal> {
        let mut preview = self.systems.orders.preview(world, order)?;
        let exit_line = self.special.exit_line.run(world, (order, &preview));
        preview.lines.extend(exit_line);
        Ok(preview)
    }

    fn measure(&self, world: &World, order: &Order) -> Option<Box<dyn Any>> {
        self.systems.orders.measure(world, order)
    }

    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal> {
        self.systems.orders.carry_out(world, order)?;
        self.clear_caches();
        Ok(())
    }

    fn reach(&self, world: &World, order: &Order) -> Vec<Reach> {
        if order.actor().is_err() || order.path().is_err() {
            return Vec::new();
        }
        let is_special = SpecialAction::from_key(&order.action).is_some();
        if is_special { &self.special.reach } else { &self.systems.reach }.run(world, order)
    }

    fn threats(&self, world: &World, unit: UnitId, bases: &[Base]) -> Vec<Threat> {
        if bases.is_empty() || world.resource::<UnitIndex>().unit(unit).is_none() || is_baggage(world, unit) {
            return Vec::new();
        }
        self.systems.threats.run(world, (unit, bases))
    }

    fn scene(&self, world: &World) -> Scene {
        let mut scene = self.systems.scene.run(world, ());
        self.special.add_to_scene.run(world, &mut scene);
        scene
    }

    fn describe(&self, world: &World, units: &mut [UnitView]) {
        for troops in units.split_mut(|unit| is_baggage(world, unit.id)) {
            self.systems.describe.run(world, troops);
        }
        self.special.describe.run(world, units);
    }

    fn acts(&self, world: &World, scenario: &Scenario) -> Vec<Choice> {
        self.umpire.choices(world, self.systems.umpire, scenario)
    }

    fn act(&mut self, world: &mut World, scenario: &Scenario, order: &Order) -> Result<Preview, Refusal> {
        self.clear_caches();
        self.umpire.carry_out(world, self.systems.umpire, scenario, order)
    }

    fn follow_amendments(&mut self, world: &mut World) -> Result<(), String> {
        self.umpire.charts.follow(world)
    }

    fn write_armies(&self, world: &World, scenario: &mut Scenario) {
        self.umpire.write_armies(world, self.systems.umpire, scenario);
    }

    fn clear_caches(&mut self) {
        self.question.take();
    }

    fn share_caches(&self, umpire_world: &World, viewer_world: &mut World) {
        *viewer_world.resource_mut::<NavGraphs>() = umpire_world.resource::<NavGraphs>().clone();
    }

    fn guess_secrets(&mut self, world: &mut World, owner: SideId) {
        if let Some(guess_secrets) = self.systems.guess_secrets {
            guess_secrets(world, owner);
            world.flush();
        }
    }
}
