//! The values in a rule set's charts, each of which a house rule may change.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Catalogue;

/// A number, a word, a yes or no, or a row of numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartValue<'a> {
    /// Its dotted path, as a house rule names it.
    pub path: String,
    /// What the charts give.
    pub printed: &'a Value,
}

impl Catalogue {
    /// Every value in the charts.
    pub fn chart_values(&self) -> Vec<ChartValue<'_>> {
        let mut found = Vec::new();
        gather(&self.charts, "", &mut found);
        found
    }

    /// What the charts give at a dotted path, which may name a whole table.
    pub fn printed(&self, path: &str) -> Option<&Value> {
        self.charts.pointer(&format!("/{}", path.replace('.', "/")))
    }

    /// The words that the charts use as they use this one: the other rows of a table that it names, or else the other
    /// entries of its row and its column.
    pub fn words_like(&self, word: &str) -> Vec<&str> {
        let values = self.chart_values();
        let words = || values.iter().filter_map(|value| Some((value.path.rsplit_once('.')?, value.printed.as_str()?)));
        let uses: Vec<_> = words().filter(|(_, other)| *other == word).map(|(place, _)| place).collect();
        let is_kin = |place: &(&str, &str)| uses.iter().any(|own| own.0 == place.0 || own.1 == place.1);
        let tables = self.tables().filter(|table| table.contains_key(word));
        let mut kin: BTreeSet<&str> = tables.flat_map(|table| table.keys()).map(String::as_str).collect();
        if kin.is_empty() {
            kin.extend(words().filter(|(place, _)| is_kin(place)).map(|(_, other)| other));
        }
        kin.into_iter().collect()
    }

    /// The charts, and the parts of charts, that have a named row for each thing of a kind.
    fn tables(&self) -> impl Iterator<Item = &serde_json::Map<String, Value>> {
        fn inside(value: &Value) -> impl Iterator<Item = &Value> {
            value.as_object().into_iter().flat_map(|table| table.values())
        }
        let tables = inside(&self.charts).chain(inside(&self.charts).flat_map(inside)).filter_map(Value::as_object);
        tables.filter(|table| table.values().all(Value::is_object))
    }
}

fn gather<'a>(value: &'a Value, path: &str, found: &mut Vec<ChartValue<'a>>) {
    let inside = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    match value {
        Value::Null => {}
        Value::Object(fields) => fields.iter().for_each(|(name, field)| gather(field, &inside(name), found)),
        Value::Array(items) if !items.iter().all(|item| item.is_number() || item.is_null()) => {
            items.iter().enumerate().for_each(|(place, item)| gather(item, &inside(&place.to_string()), found));
        }
        printed => found.push(ChartValue { path: path.into(), printed }),
    }
}
