//! The `mexican-war` rule set, which cannot be played yet.

use adelante_engine::odds::OddsTable;
use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
use bevy_ecs::prelude::World;

use crate::keyed::keyed_enum;

keyed_enum! {
    /// What a player may do.
    pub enum Action {}
}

keyed_enum! {
    /// The sections of the manual.
    pub enum Rule {}
}

/// The rule set, with its charts.
pub struct MexicanWar;

impl MexicanWar {
    /// Its id in scenario files.
    pub const ID: &'static str = "mexican-war";

    /// The rule set with the charts in this RON text.
    pub fn new(_charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self)
    }
}

impl RuleSet for MexicanWar {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn charts(&self, _: &Scenario) -> Result<serde_json::Value, String> {
        Ok(serde_json::Value::Null)
    }

    fn referee(&self, _: &Scenario, _: &serde_json::Value, _: &mut World) -> Result<Box<dyn Referee>, String> {
        Err("these rules cannot be played yet".into())
    }

    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>> {
        Vec::new()
    }
}
