//! Changing any value of a rule set's charts from a scenario.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Problem;
use crate::words;

/// A copy of `charts` with the value at a dotted path replaced.
pub fn with_house_rule<T: Serialize + DeserializeOwned>(charts: &T, path: &str, value: &Value) -> Result<T, Problem> {
    let mut tree = serde_json::to_value(charts).map_err(|error| error.to_string())?;
    let printed = std::mem::replace(path.split('.').try_fold(&mut tree, child)?, value.clone());
    serde_json::from_value(tree).map_err(|error| {
        let text = match value {
            // All that a bare name, `NaN` or `inf` leaves.
            Value::Null => "its value must be a number, true or false, text in quotes, or a list".into(),
            _ => in_plain_words(&error.to_string()),
        };
        Problem::new(text).suggest(format!("the charts have {}", words::printable(&printed.to_string(), 200)))
    })
}

fn in_plain_words(error: &str) -> String {
    let plain = [
        ("invalid type: ", "it cannot be "),
        ("invalid value: ", "it cannot be "),
        ("integer `", "`"),
        ("floating point `", "`"),
        ("expected u8", "but must be a whole number from 0 to 255"),
        ("expected i8", "but must be a small whole number"),
        ("expected u16", "but must be a whole number, 0 or more"),
        ("expected i16", "but must be a whole number"),
        ("expected u32", "but must be a whole number, 0 or more"),
        ("expected f64", "but must be a number"),
        ("expected a string", "but must be in quotes"),
        ("expected a sequence", "but must be a list"),
    ];
    plain.into_iter().fold(error.to_owned(), |text, (jargon, plain)| text.replace(jargon, plain))
}

fn child<'a>(parent: &'a mut Value, name: &str) -> Result<&'a mut Value, Problem> {
    match parent {
        Value::Object(fields) => match fields.keys().find(|key| key.eq_ignore_ascii_case(name)).cloned() {
            Some(key) => Ok(&mut fields[&key]),
            None => Err(Problem::unknown("chart value", name, fields.keys())),
        },
        Value::Array(items) => {
            let unknown = format!("\"{name}\" is not a place in a list of {}, counting from 0", items.len());
            Ok(name.parse().ok().and_then(|index: usize| items.get_mut(index)).ok_or(unknown)?)
        }
        _ => Err(Problem::new(format!("there is no \"{name}\" inside a single value"))),
    }
}
