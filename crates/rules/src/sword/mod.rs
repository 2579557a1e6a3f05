//! The `sword` rule set, for The Sword in Mexico and Agua Nada: cards for movement and fire, D20 volleys and duels.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/sword.md` is the manual.

mod capture;
mod casualties;
mod charts;
mod explosives;
mod fire;
mod kept;
mod keys;
mod markers;
mod melee;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
mod referee;
mod reserves;
mod scene;
mod sequence;
mod set_up;
mod sheet;
mod table;
mod troop;
mod victory;

use adelante_engine::odds::OddsTable;
use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
use bevy_ecs::prelude::World;

use crate::tabletop::charts::Charted;
pub use crate::tabletop::formation::Formation;
use charts::Charts;
pub use keys::{Action, Haul, Marker, Rule, Trigger};

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use super::keys::{Action, Rule};
    pub(super) use super::markers::*;
    pub(super) use super::sequence::GoUsed;
    pub(super) use super::table::{Table, Umpire};
    pub(super) use super::troop::Troop;
    pub(super) use crate::tabletop::prelude::*;
    pub(super) use adelante_engine::words::signed;
}

/// The rule set, with its charts.
#[derive(Clone)]
pub struct Sword {
    charts: Charts,
}

impl Sword {
    /// Its id in scenario files.
    pub const ID: &'static str = "sword";

    /// The rule set with the charts in this RON text.
    pub fn new(charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self { charts: Charts::read(charts)? })
    }
}

impl RuleSet for Sword {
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
        odds::tables(&self.charts)
    }
}
