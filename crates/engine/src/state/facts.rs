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
        Self(Arc::new(serde_json::value::to_raw_value(value).expect("saved state has only text for its map keys")))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(self.0.get()).map_err(|error| error.to_string())
    }
}

impl PartialEq for Fact {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.get() == other.0.get()
    }
}

/// The facts of one kind, by whose they are.
pub type Held = BTreeMap<u32, Fact>;

/// Those whose fact of one kind may have changed, in order, and the fact if they have one now.
pub type Touched = Vec<(u32, Option<Fact>)>;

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

    /// Those whose fact it sets.
    pub(super) fn holders_set(&self) -> impl Iterator<Item = u32> {
        self.set.iter().map(|(holder, _)| *holder)
    }

    /// Those whose fact it removes.
    pub(super) fn holders_cleared(&self) -> &[u32] {
        &self.gone
    }

    /// How many facts it sets or removes.
    pub fn size(&self) -> usize {
        self.set.len() + self.gone.len()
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

    pub fn apply(&mut self, change: &Change) {
        if !self.0.contains_key(change.name.as_ref()) {
            self.0.insert(change.name.to_string(), Held::new());
        }
        if let Some(held) = self.0.get_mut(change.name.as_ref()) {
            held.extend(change.set.iter().cloned());
            change.gone.iter().for_each(|number| _ = held.remove(number));
        }
    }

    /// How many facts it has.
    pub fn size(&self) -> usize {
        self.0.values().map(Held::len).sum()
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

    /// Brings one kind up to date, and says what that changed.
    pub(super) fn update(&mut self, name: &'static str, touched: Touched) -> Option<Change> {
        let mut change = Change { name: name.into(), set: Vec::new(), gone: Vec::new() };
        for (number, fact) in touched.into_iter().filter(|(number, fact)| self.of(name).get(number) != fact.as_ref()) {
            match fact {
                Some(fact) => change.set.push((number, fact)),
                None => change.gone.push(number),
            }
        }
        if change.set.is_empty() && change.gone.is_empty() {
            return None;
        }
        self.apply(&change);
        Some(change)
    }
}
