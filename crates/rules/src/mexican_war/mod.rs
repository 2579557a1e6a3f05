//! The `mexican-war` rule set: stands and brigades, a card for each brigade, and fire by both sides at once.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/mexican-war.md` is the manual.

mod brigades;
mod casualties;
mod charts;
mod combat;
mod command;
mod fire;
mod kept;
mod keys;
mod markers;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
mod profile;
mod referee;
mod scene;
mod sequence;
mod table;
mod victory;

use adelante_engine::odds::OddsTable;
use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
use bevy_ecs::prelude::World;

use charts::Charts;
pub use keys::{Action, Marker, Rule};

use crate::tabletop::charts::Charted;
pub use crate::tabletop::formation::Formation;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::UnitId;

    pub(super) use super::keys::{Action, Kind, Nation, Rule};
    pub(super) use super::markers::*;
    pub(super) use super::table::{Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

/// The rule set, with its charts.
#[derive(Clone)]
pub struct MexicanWar {
    charts: Charts,
}

impl MexicanWar {
    /// Its id in scenario files.
    pub const ID: &'static str = "mexican-war";

    /// The rule set with the charts in this RON text.
    pub fn new(charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self { charts: Charts::read(charts)? })
    }
}

impl RuleSet for MexicanWar {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn charts(&self, scenario: &Scenario) -> Result<serde_json::Value, String> {
        self.charts.for_scenario(scenario)
    }

    fn referee(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn Referee>, String> {
        referee::new(Charts::kept(charts)?, scenario, world)
    }

    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>> {
        vec![Box::new(odds::FireOdds(&self.charts)), Box::new(odds::MeleeOdds(&self.charts))]
    }
}
