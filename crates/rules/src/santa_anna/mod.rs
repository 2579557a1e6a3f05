//! The `santa-anna` rule set: command dice, pools of sixes in exact fractions, and measured withdrawals.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/santa-anna.md` is the manual.

mod casualties;
mod charts;
mod command;
mod fire;
mod fraction;
mod kept;
mod keys;
mod markers;
mod melee;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
mod pool;
mod referee;
mod scene;
mod sequence;
mod table;

use crate::tabletop::charts::Charted;
use adelante_engine::odds::OddsTable;
use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
use bevy_ecs::prelude::World;
use charts::Charts;
pub use keys::{Action, Marker, Rule};

pub use crate::tabletop::formation::{Formation, Post};

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::UnitId;

    pub(super) use super::keys::{Action, Rule, Trait};
    pub(super) use super::markers::*;
    pub(super) use super::sequence::Spent;
    pub(super) use super::table::{Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

/// The rule set, with its charts.
#[derive(Clone)]
pub struct SantaAnna {
    charts: Charts,
}

impl SantaAnna {
    /// Its id in scenario files.
    pub const ID: &'static str = "santa-anna";

    /// The rule set with the charts in this RON text.
    pub fn new(charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self { charts: Charts::read(charts)? })
    }
}

impl RuleSet for SantaAnna {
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
