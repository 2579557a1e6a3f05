//! From a file to a scenario.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use super::check::check_format;
use super::limits::MAX_NESTING;
use super::text::Source;
use super::{Part, Problem, Scenario, ScenarioError};

/// Each mends one kind of key or name throughout the file, and the format has far fewer kinds.
const MAX_RESPELLINGS: usize = 200;

impl Scenario {
    /// Parses a file's text, and makes the checks that hold under any rule set.
    pub fn parse(text: &str) -> Result<Self, ScenarioError> {
        let scenario = Self::parse_unchecked(text)?;
        scenario.check().map_err(|problems| ScenarioError::in_text(text, problems))?;
        Ok(scenario)
    }

    /// Parses a file's text. The engine's `Library::problems` says whether it can be played.
    pub fn parse_unchecked(text: &str) -> Result<Self, ScenarioError> {
        // An accent may be typed as part of its letter, or after it.
        let text = &text.nfc().collect::<String>();
        let source = Source::new(text);
        if source.is_empty() {
            return Err(Problem::new("it is empty").suggest("`adelante new` writes a scenario to start from").into());
        }
        // Read alone and first, so that a newer file is refused for that and not for its new keys.
        let format = source.value_of(&Part::Battle, "format").and_then(|format| format.parse().ok());
        format.map_or(Ok(()), check_format).map_err(|problem| ScenarioError::in_text(text, vec![problem]))?;
        let mut scenario: Self = parse_source(text, &source)?;
        scenario.fill_in_sides(|side, key| source.value_of(&Part::Side(side), key).is_some());
        scenario.respell_references();
        Ok(scenario)
    }
}

/// Parses RON in which optional values need no `Some`. An error gives its line.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, ScenarioError> {
    parse_source(text, &Source::new(text))
}

/// RON with no `Some` round an optional value, and one pair of brackets after a variant's name.
pub(super) fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

fn parse_source<T: DeserializeOwned>(text: &str, source: &Source) -> Result<T, ScenarioError> {
    let refusal = |(span, problem)| ScenarioError::at(text, span, problem);
    if let Some(span) = source.deeper_than(MAX_NESTING) {
        return Err(refusal((span, Problem::new(format!("brackets may be nested at most {MAX_NESTING} deep")))));
    }
    let value = parse_respelling(text, source)?;
    match source.repeated_key() {
        Some(key) => {
            let problem = Problem::new(format!("{} is given twice", &text[key.clone()])).suggest("keep one of them");
            Err(refusal((key, problem)))
        }
        None => Ok(value),
    }
}

/// Parses a text, mending each spelling that can mean only one thing. An error shows the text as it was typed.
fn parse_respelling<T: DeserializeOwned>(text: &str, typed: &Source) -> Result<T, ScenarioError> {
    let mut mended = typed.with_plain_booleans().unwrap_or_else(|| text.to_owned());
    let mut respellings = 0;
    loop {
        let error = match dialect().from_str(&mended) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let source = Source::new(&mended);
        match source.respelt(&error) {
            Some(respelt) if respellings < MAX_RESPELLINGS => mended = respelt,
            _ => {
                let (span, problem) = source.explain(&error);
                return Err(ScenarioError::at(text, source.span_in(typed, span), problem));
            }
        }
        respellings += 1;
    }
}
