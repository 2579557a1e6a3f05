//! Reading and checking a rule set's charts.

use std::collections::BTreeMap;

use adelante_engine::scenario::{parse_ron, with_house_rules};
use adelante_engine::{Scenario, ScenarioError, words};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A rule set's charts.
pub trait Charted: Clone + Serialize + DeserializeOwned {
    /// Refuses values that would stall or break a game.
    fn check(&self) -> Result<(), String>;

    fn read(text: &str) -> Result<Self, ScenarioError> {
        let charts: Self = parse_ron(text)?;
        charts.check()?;
        Ok(charts)
    }

    /// These charts with a scenario's house rules, as a battle keeps them.
    fn for_scenario(&self, scenario: &Scenario) -> Result<serde_json::Value, String> {
        let charts = with_house_rules(self, &scenario.house_rules)?;
        charts.check().map_err(|problem| format!("house rules: {problem}"))?;
        serde_json::to_value(charts).map_err(|error| error.to_string())
    }

    /// The charts that a battle has kept.
    fn kept(charts: &serde_json::Value) -> Result<Self, String> {
        Self::deserialize(charts).map_err(|error| format!("charts: {error}"))
    }
}

/// Declares chart tables, which all read from RON and refuse misspelt keys.
macro_rules! tables {
    ($($table:item)*) => {
        $(#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)] #[serde(deny_unknown_fields)] $table)*
    };
}

pub(crate) use tables;

/// Looks a name up in one of the charts, in any letter case.
pub fn look_up<'a, T>(what: &str, chart: &'a BTreeMap<String, T>, name: &str) -> Result<(&'a str, &'a T), String> {
    let found = chart.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(key, row)| (key.as_str(), row)).ok_or_else(|| words::unknown(what, name, chart.keys()))
}

/// Every fractional value in a chart is a length, an angle or a cost, and none may be zero or huge.
pub fn check_lengths(charts: &impl Serialize) -> Result<(), String> {
    check_value(&serde_json::to_value(charts).map_err(|error| error.to_string())?, "")
}

fn check_value(value: &serde_json::Value, path: &str) -> Result<(), String> {
    let inside = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    match value {
        serde_json::Value::Object(fields) => fields.iter().try_for_each(|(name, v)| check_value(v, &inside(name))),
        serde_json::Value::Array(items) => items.iter().try_for_each(|item| check_value(item, path)),
        serde_json::Value::Number(n) if n.is_f64() && !n.as_f64().is_some_and(|n| (0.1..=600.0).contains(&n)) => {
            Err(format!("{path} must be from 0.1 to 600"))
        }
        _ => Ok(()),
    }
}
