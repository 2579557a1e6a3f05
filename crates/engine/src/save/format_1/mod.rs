//! Bringing a save of format 1 up to date. Nothing else knows of that format.
//!
//! Its state is today's. Its events lack their kinds, actors, targets and causes, which are read once from their words.

mod events;
mod names;

use std::collections::BTreeMap;

use events::{Migration, OldEvent};
use serde::de::{DeserializeOwned, Error as _};
use serde_json::Error;
use serde_json::value::{RawValue, to_raw_value};

use super::Save;
use crate::Scenario;
use crate::components::Unit;
use crate::state::Change;

/// A JSON object whose values are left exactly as they were written.
type Object = BTreeMap<String, Box<RawValue>>;

pub fn migrate(body: &[u8]) -> Result<Save, Error> {
    let mut save: Object = serde_json::from_slice(body)?;
    let mut record: Object = field(&save, "record")?;
    let scenario: Scenario = field(&record, "scenario")?;
    scenario.check().map_err(|problems| Error::custom(&problems[0]))?;
    let mut migration = Migration::new(&scenario);
    let mut steps: Vec<Object> = field(&record, "steps")?;
    for step in &mut steps {
        let changes: Vec<Change> = field(step, "changes")?;
        for (_, fact) in changes.iter().filter(|change| change.name == "unit").flat_map(Change::facts) {
            migration.names.learn(fact.read::<Unit>().map_err(Error::custom)?);
        }
        let old: Vec<OldEvent> = field(step, "events")?;
        let events: Vec<_> = old.into_iter().map(|event| migration.event(event)).collect();
        step.insert("events".into(), to_raw_value(&events)?);
    }
    record.insert("steps".into(), to_raw_value(&steps)?);
    save.insert("record".into(), to_raw_value(&record)?);
    serde_json::from_slice(&serde_json::to_vec(&save)?)
}

fn field<T: DeserializeOwned>(object: &Object, name: &'static str) -> Result<T, Error> {
    serde_json::from_str(object.get(name).ok_or_else(|| Error::missing_field(name))?.get())
}
