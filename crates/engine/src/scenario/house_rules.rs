//! Changing any value of a rule set's charts from a scenario.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::words;

/// A copy of `charts` with each value named by a dotted path replaced.
pub fn with_house_rules<T: Serialize + DeserializeOwned + Clone>(
    charts: &T,
    house_rules: &BTreeMap<String, Value>,
) -> Result<T, String> {
    house_rules.iter().try_fold(charts.clone(), |charts, (path, value)| {
        replace(&charts, path, value).map_err(|problem| format!("house rule \"{path}\": {problem}"))
    })
}

fn replace<T: Serialize + DeserializeOwned>(charts: &T, path: &str, value: &Value) -> Result<T, String> {
    let mut tree = serde_json::to_value(charts).map_err(|error| error.to_string())?;
    *path.split('.').try_fold(&mut tree, child)? = value.clone();
    serde_json::from_value(tree).map_err(|error| error.to_string())
}

fn child<'a>(parent: &'a mut Value, name: &str) -> Result<&'a mut Value, String> {
    match parent {
        Value::Object(fields) => {
            let unknown = words::unknown("chart value", name, fields.keys());
            fields.get_mut(name).ok_or(unknown)
        }
        Value::Array(items) => {
            let unknown = format!("\"{name}\" is not a place in a list of {}, counting from 0", items.len());
            name.parse().ok().and_then(|index: usize| items.get_mut(index)).ok_or(unknown)
        }
        _ => Err(format!("there is no \"{name}\" inside a single value")),
    }
}
