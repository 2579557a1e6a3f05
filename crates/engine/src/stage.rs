//! A world with a rule set's systems bound to it: what a battle is fought on and a replay is shown on.

use std::sync::Arc;

use adelante_geometry::Point;
use bevy_ecs::prelude::World;

use crate::{Clock, Dice, Log, Problem, Record, Referee, RuleSet, Scenario, SideId, Terrain, View, Viewer, state};

pub(crate) struct Stage {
    pub world: World,
    pub referee: Box<dyn Referee>,
}

impl Stage {
    /// A table with its terrain, and no troops yet.
    pub fn empty(
        rules: &dyn RuleSet,
        scenario: &Scenario,
        charts: &serde_json::Value,
        dice: Dice,
    ) -> Result<Self, String> {
        let mut world = World::new();
        world.insert_resource(Terrain(Arc::new(scenario.ground())));
        world.insert_resource(dice);
        world.init_resource::<Clock>();
        world.init_resource::<Log>();
        state::plugin(&mut world);
        let referee = rules.referee(scenario, charts, &mut world)?;
        state::require_present_resources(&mut world);
        Ok(Self { world, referee })
    }

    /// A table with a scenario's armies on it, and the charts that they will fight under.
    pub fn set_out(
        rules: &dyn RuleSet,
        scenario: &Scenario,
        dice: Dice,
    ) -> Result<(Self, serde_json::Value), Vec<Problem>> {
        let problems = rules.problems(scenario);
        if !problems.is_empty() {
            return Err(problems);
        }
        let charts = rules.charts(scenario).map_err(|text| vec![text.into()])?;
        let mut stage = Self::empty(rules, scenario, &charts, dice).map_err(|text| vec![text.into()])?;
        stage.referee.muster(scenario, &mut stage.world)?;
        Ok((stage, charts))
    }

    /// A table as it stood at the end of a record.
    pub fn at_end_of(rules: &dyn RuleSet, record: &Record) -> Result<Self, String> {
        rules.check_charts(&record.charts)?;
        let mut stage = Self::empty(rules, &record.scenario, &record.charts, Dice::seeded(record.seed()))?;
        state::check_history(&stage.world, record)?;
        stage.restore(record, record.steps.len())?;
        Ok(stage)
    }

    /// Puts everything back as it was after `count` steps.
    pub fn restore(&mut self, record: &Record, count: usize) -> Result<(), String> {
        state::restore(&mut self.world, record.state_after(count))?;
        state::audit(&mut self.world, record.scenario.turns)?;
        self.referee.survey(&self.world);
        Ok(())
    }

    /// What a viewer sees, less the decision and the result.
    pub fn view(&self, scenario: &Arc<Scenario>, viewer: Viewer, fallen: Vec<(SideId, Point)>) -> View {
        let mut view = View { fallen, ..self.bare_view(scenario, viewer) };
        view.scene.units.iter_mut().for_each(|unit| self.referee.describe(unit));
        view
    }

    /// The same, without the fallen or any unit's summary and sheet.
    pub fn bare_view(&self, scenario: &Arc<Scenario>, viewer: Viewer) -> View {
        View {
            viewer,
            scenario: scenario.clone(),
            ground: self.world.resource::<Terrain>().0.clone(),
            turn: self.world.resource::<Clock>().turn,
            scene: self.referee.scene().seen_by(viewer),
            fallen: Vec::new(),
            waiting_on: None,
            decision: None,
            outcome: None,
        }
    }
}
