//! The `brigade` rule set: action dice, big Ds and little ds, and losses that fall on the brigade.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! half-bound. `docs/rules/brigade.md` is the manual.

mod assessment;
mod charge;
mod charts;
mod contact;
mod dice;
mod fire;
mod kept;
mod keys;
mod losses;
mod markers;
mod melee;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
mod pools;
mod referee;
mod retreat;
mod scene;
mod score;
mod sequence;
mod table;
mod top_ups;
mod towns;
mod victory;

use adelante_engine::odds::OddsTable;
use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
use bevy_ecs::prelude::World;
use charts::Charts;
pub use keys::{Action, Marker, Rule};

use crate::tabletop::charts::Charted;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::{Modifier, UnitId};

    pub(super) use super::charts::{Charts, PERCENTILE};
    pub(super) use super::keys::{Action, Rule};
    pub(super) use super::losses::{Losses, Suffered};
    pub(super) use super::markers::*;
    pub(super) use super::pools::{Drawn, Points};
    pub(super) use super::sequence::{Answered, Phase, Stage};
    pub(super) use super::table::{Sheet, Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

/// The rule set, with its charts.
#[derive(Clone)]
pub struct Brigade {
    charts: Charts,
}

impl Brigade {
    /// Its id in scenario files.
    pub const ID: &'static str = "brigade";

    /// The rule set with the charts in this RON text.
    pub fn new(charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self { charts: Charts::read(charts)? })
    }
}

impl RuleSet for Brigade {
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
