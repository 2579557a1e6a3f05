//! State as text, and the difference between one moment's and the next.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The number under which resources are kept. Entities count from 1.
pub const NOBODY: u32 = 0;

/// One component or resource, as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fact(Arc<Box<RawValue>>);

impl Fact {
    pub fn of(value: &impl Serialize) -> Self {
        Self(Arc::new(serde_json::value::to_raw_value(value).expect("kept state has only text for its map keys")))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(self.0.get()).map_err(|error| error.to_string())
    }
}

impl PartialEq for Fact {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

/// The facts of one kind, by whose they are.
pub type Held = BTreeMap<u32, Fact>;

/// What one order did to one kind of state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub name: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    set: Vec<(u32, Fact)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gone: Vec<u32>,
}

impl Change {
    /// The values that it sets, by whose they are.
    pub fn facts(&self) -> &[(u32, Fact)] {
        &self.set
    }

    /// A new value for a resource.
    pub fn of_resource(name: &'static str, value: &impl Serialize) -> Self {
        Self { name: name.into(), set: vec![(NOBODY, Fact::of(value))], gone: Vec::new() }
    }
}

/// A whole state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts(BTreeMap<String, Held>);

impl Facts {
    /// The state that some changes add up to.
    pub fn after<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let mut facts = Self::default();
        changes.into_iter().for_each(|change| facts.apply(change));
        facts
    }

    fn apply(&mut self, change: &Change) {
        if !self.0.contains_key(change.name.as_ref()) {
            self.0.insert(change.name.to_string(), Held::new());
        }
        if let Some(held) = self.0.get_mut(change.name.as_ref()) {
            held.extend(change.set.iter().cloned());
            change.gone.iter().for_each(|number| _ = held.remove(number));
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn of(&self, name: &str) -> &Held {
        static NONE: Held = Held::new();
        self.0.get(name).unwrap_or(&NONE)
    }

    /// One resource.
    pub fn resource<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.of(name).get(&NOBODY)?.read().ok()
    }

    /// Brings one kind up to date from a list of all who hold it, with the facts that may have changed.
    pub(super) fn update(&mut self, name: &'static str, holders: Vec<(u32, Option<Fact>)>, changes: &mut Vec<Change>) {
        let held = self.of(name);
        if holders.len() == held.len() && holders.iter().all(|(_, fact)| fact.is_none()) {
            return;
        }
        let holders = BTreeMap::from_iter(holders);
        let gone: Vec<u32> = held.keys().copied().filter(|number| !holders.contains_key(number)).collect();
        let touched = holders.into_iter().filter_map(|(number, fact)| Some((number, fact?)));
        let set: Vec<(u32, Fact)> = touched.filter(|(number, fact)| held.get(number) != Some(fact)).collect();
        if !set.is_empty() || !gone.is_empty() {
            let change = Change { name: name.into(), set, gone };
            self.apply(&change);
            changes.push(change);
        }
    }
}
