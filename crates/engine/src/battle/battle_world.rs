//! A world with a rule set's systems bound to it: what a battle is fought on, and what replays and lookaheads use.

use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::World;

use crate::components::Unit;
use crate::history::Keyframes;
use crate::{
    Amendments, Choice, Clock, Decision, Dice, Event, Happening, IdBounds, Key, Log, Order, Outcome, Preview, Problem,
    Record, Refusal, RuleRunner, RuleSet, Scenario, SideId, Terrain, UmpireAct, View, Viewer, state,
};

pub(crate) struct BattleWorld {
    pub world: World,
    pub runner: Box<dyn RuleRunner>,
    pub(super) keyframes: Keyframes,
    /// As much of it as this world's viewer may know.
    pub scenario: Arc<Scenario>,
    /// The ground as the scenario has it, which is what rules are bound to.
    untouched: Terrain,
}

impl BattleWorld {
    /// A table with its terrain, and no troops yet.
    pub(super) fn empty(
        rules: &dyn RuleSet,
        scenario: &Arc<Scenario>,
        charts: &serde_json::Value,
        dice: Option<Dice>,
    ) -> Result<Self, String> {
        let untouched = Terrain(Arc::new(scenario.ground()));
        let mut world = world_on(untouched.clone());
        if let Some(dice) = dice {
            world.insert_resource(dice);
        }
        world.init_resource::<Log>();
        let runner = rules.runner(scenario, charts, &mut world)?;
        state::require_present_resources(&mut world);
        Ok(Self { world, runner, keyframes: Keyframes::default(), scenario: scenario.clone(), untouched })
    }

    /// Another table with the same scenario and rules, and no troops, dice or log.
    pub(super) fn empty_copy(&self, record: &Record, viewer: Viewer) -> Self {
        let scenario = viewer.reading_of(&record.scenario);
        let mut world = world_on(self.untouched.clone());
        let runner = self.runner.for_another_world(&scenario, &record.charts, &mut world);
        let runner = runner.expect("these rules have been bound to this battle before");
        Self { world, runner, keyframes: Keyframes::default(), scenario, untouched: self.untouched.clone() }
    }

    /// A table with a scenario's armies on it, and the charts that they will fight under.
    pub fn set_out(
        rules: &dyn RuleSet,
        scenario: &Arc<Scenario>,
        dice: Dice,
    ) -> Result<(Self, serde_json::Value), Vec<Problem>> {
        let problems = rules.problems(scenario);
        if !problems.is_empty() {
            return Err(problems);
        }
        let charts = rules.charts(scenario).map_err(|text| vec![text.into()])?;
        let mut table = Self::empty(rules, scenario, &charts, Some(dice)).map_err(|text| vec![text.into()])?;
        table.runner.muster(scenario, &mut table.world)?;
        Ok((table, charts))
    }

    /// A table as it stood at the end of a record.
    pub(super) fn at_end_of(rules: &dyn RuleSet, record: &Record) -> Result<Self, String> {
        rules.check_charts(&record.charts)?;
        let dice = (!record.is_excerpt()).then(|| Dice::seeded(record.seed()));
        let mut table = Self::empty(rules, &record.scenario, &record.charts, dice)?;
        record.validate(&table.world, 0)?;
        table.restore(record, record.steps.len())?;
        Ok(table)
    }

    /// Puts everything back as it was after `count` steps.
    pub(super) fn restore(&mut self, record: &Record, count: usize) -> Result<(), String> {
        self.runner.clear_caches();
        state::restore(&mut self.world, self.keyframes.state_after(&record.steps[..count]))?;
        self.runner.follow_amendments(&mut self.world)?;
        state::audit(&mut self.world, record.scenario.turns)
    }

    /// The same, after a step that is not to be kept.
    pub(super) fn roll_back(&mut self, record: &Record, count: usize) -> Result<(), String> {
        self.take_events();
        // Restoring changes only what differs from the state that was last taken down.
        state::take_changes(&mut self.world);
        self.restore(record, count)
    }

    pub(super) fn id_bounds(&self) -> IdBounds {
        let units = self.world.try_query::<&Unit>().map_or(0, |mut units| units.iter(&self.world).len());
        IdBounds { units, features: self.world.resource::<Terrain>().features.len() }
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.world.resource_mut::<Log>().0)
    }

    /// Carries out any order, and runs the rules up to the next decision. Returns the side that must take it.
    pub(super) fn play(&mut self, order: Option<&(SideId, Order)>) -> Result<Option<SideId>, Refusal> {
        match order {
            Some((side, order)) if *order == Order::CONCESSION => self.concede(*side),
            Some((_, order)) if UmpireAct::of(order).is_some() => _ = self.act(order)?,
            Some((_, order)) => self.runner.carry_out(&mut self.world, order)?,
            None => {}
        }
        Ok(if self.world.contains_resource::<Outcome>() { None } else { self.runner.run(&mut self.world) })
    }

    fn concede(&mut self, loser: SideId) {
        let winner = loser.enemy();
        let reason = format!("{} has conceded.", self.scenario.side(loser).name);
        let text = format!("Victory for {}. {reason}", self.scenario.side(winner).name);
        let event = Event::new("conceded", Key::new("victory"), text).showing(Happening::Ended);
        self.world.resource_mut::<Log>().push(event);
        self.world.insert_resource(Outcome { winner: Some(winner), grade: "Victory".into(), reason });
    }

    /// One of the umpire's acts, held to all that is asked of a save. A refusal may leave it half done.
    pub(super) fn act(&mut self, order: &Order) -> Result<Preview, Refusal> {
        let acts = self.runner.acts(&self.world, &self.scenario);
        let is_its_choice = |choice: &&Choice| choice.action == order.action && choice.subject == order.subject;
        acts.iter().find(is_its_choice).ok_or("The umpire cannot do that now.")?.check_values(order)?;
        let preview = self.runner.act(&mut self.world, &self.scenario, order)?;
        let audit = state::audit(&mut self.world, self.scenario.turns);
        audit.map_err(|problem| format!("The battle could not go on from there: {problem}."))?;
        Ok(preview)
    }

    /// The scenario with any last turn that the umpire has set.
    fn amended_scenario(&self) -> Arc<Scenario> {
        match self.world.get_resource::<Amendments>().and_then(|amendments| amendments.last_turn) {
            Some(turns) => Arc::new(Scenario { turns, ..Scenario::clone(&self.scenario) }),
            None => self.scenario.clone(),
        }
    }

    /// Checks that an order fills in one of the choices that its subject has.
    pub(super) fn check_is_on_offer(&self, choices: &[Choice], order: &Order) -> Result<(), Refusal> {
        match choices.iter().find(|choice| choice.action == order.action && choice.subject == order.subject) {
            Some(choice) => choice.check_values(order),
            None => Err(self.why_not_offered(choices, order)),
        }
    }

    /// The same, by the whole decision if somebody has had that listed.
    pub(super) fn check_against(&self, decision: &OnceLock<Option<Decision>>, order: &Order) -> Result<(), Refusal> {
        match decision.get() {
            Some(Some(decision)) => self.check_is_on_offer(&decision.choices, order),
            _ => self.check_is_on_offer(&self.runner.choices(&self.world, order.subject), order),
        }
    }

    fn why_not_offered(&self, choices: &[Choice], order: &Order) -> Refusal {
        let viewer = self.runner.waiting_on(&self.world).map_or(Viewer::Public, Viewer::Side);
        let units = self.runner.scene(&self.world).seen_by(viewer).units;
        let Some(unit) = units.into_iter().find(|unit| Some(unit.id) == order.subject.unit()) else {
            return "That cannot be done now.".into();
        };
        let is_idle = choices.iter().all(|choice| choice.subject != order.subject);
        match unit.why_idle {
            Some(reason) if is_idle => reason.into(),
            _ => format!("{} cannot do that now.", unit.name).into(),
        }
    }

    /// What a viewer sees, less the decision, the result and the fallen.
    pub(super) fn view(&self, viewer: Viewer) -> View {
        let mut view = self.bare_view(viewer);
        self.runner.describe(&self.world, &mut view.scene.units);
        view
    }

    /// The same, without any unit's summary and sheet.
    pub(super) fn bare_view(&self, viewer: Viewer) -> View {
        View {
            viewer,
            scenario: self.amended_scenario(),
            ground: self.world.resource::<Terrain>().0.clone(),
            turn: self.world.resource::<Clock>().turn,
            scene: self.runner.scene(&self.world).seen_by(viewer),
            fallen: Vec::new(),
            waiting_on: None,
            decision: None,
            outcome: None,
        }
    }
}

fn world_on(terrain: Terrain) -> World {
    let mut world = World::new();
    world.insert_resource(terrain);
    world.init_resource::<Clock>();
    state::plugin(&mut world);
    world
}
