//! The rule sets and built-in scenarios that the program offers.

use std::path::Path;
use std::sync::Arc;

use crate::{Battle, Record, Replay, RuleSet, SaveError, Scenario, ScenarioError, words};

/// A scenario that ships with the program.
#[derive(Clone, Debug)]
pub struct BuiltIn {
    /// The name that the command line knows it by.
    pub id: String,
    /// The scenario.
    pub scenario: Arc<Scenario>,
}

/// Everything that can be played.
pub struct Library {
    /// The games.
    pub rule_sets: Vec<Box<dyn RuleSet>>,
    /// The battles.
    pub scenarios: Vec<BuiltIn>,
}

impl Library {
    /// The rule set with this id.
    pub fn rule_set(&self, id: &str) -> Result<&dyn RuleSet, String> {
        let found = self.rule_sets.iter().find(|rules| rules.id() == id).map(Box::as_ref);
        found.ok_or_else(|| words::unknown("rule set", id, self.rule_sets.iter().map(|rules| rules.id())))
    }

    /// The built-in scenario with this id, or else the file at this path, checked by setting it out.
    pub fn open(&self, id_or_path: &Path) -> Result<Arc<Scenario>, ScenarioError> {
        if let Some(built_in) = self.scenarios.iter().find(|built_in| Path::new(&built_in.id) == id_or_path) {
            return Ok(built_in.scenario.clone());
        }
        let name = id_or_path.display().to_string();
        if !id_or_path.exists() && id_or_path.extension().is_none() {
            let ids = self.scenarios.iter().map(|built_in| &built_in.id);
            return Err(words::unknown("scenario", &name, ids).into());
        }
        let checked = Scenario::read(id_or_path).map(Arc::new).and_then(|scenario| {
            self.start(scenario.clone(), 0)?;
            Ok(scenario)
        });
        checked.map_err(|error| error.in_file(name))
    }

    /// Starts a battle under its scenario's rules.
    pub fn start(&self, scenario: Arc<Scenario>, seed: u64) -> Result<Battle, ScenarioError> {
        Battle::new(self.rule_set(&scenario.rules)?, scenario, seed)
    }

    /// Takes up a battle where its record ends.
    pub fn resume(&self, record: Record) -> Result<Battle, SaveError> {
        Battle::resume(self.rule_set(&record.scenario.rules).map_err(SaveError::Damaged)?, record)
            .map_err(SaveError::Damaged)
    }

    /// Opens a record to look back over.
    pub fn replay(&self, record: Record) -> Result<Replay, SaveError> {
        self.rule_set(&record.scenario.rules).and_then(|rules| Replay::new(rules, record)).map_err(SaveError::Damaged)
    }
}
