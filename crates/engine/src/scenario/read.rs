//! From a file's bytes to a checked scenario.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, WINDOWS_1252};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{FORMAT, Scenario, ScenarioError};
use crate::words;

const MOST_BYTES: u64 = 4 << 20;

impl Scenario {
    /// Reads and checks a file.
    pub fn read(path: &Path) -> Result<Self, ScenarioError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| format!("cannot read it: {error}"))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(format!("it is larger than the {} MB that a scenario may be", MOST_BYTES >> 20).into());
        }
        Self::parse(&decode(&bytes))
    }

    /// Parses and checks a file's text.
    pub fn parse(text: &str) -> Result<Self, ScenarioError> {
        if text.trim().is_empty() {
            return Err("it is empty".to_owned().into());
        }
        // Read alone and first, so that a newer file is refused for that and not for its new keys.
        #[derive(Deserialize)]
        #[serde(rename = "Scenario")]
        struct Versioned {
            format: u32,
        }
        if let Ok(Versioned { format }) = parse_ron(text)
            && format != FORMAT
        {
            return Err(format!("it is in format {format}, and this Adelante reads format {FORMAT}").into());
        }
        let scenario: Self = parse_ron(text)?;
        scenario.check()?;
        Ok(scenario)
    }
}

/// Text as editors save it: by its byte-order mark, else UTF-8, else Windows-1252.
fn decode(bytes: &[u8]) -> String {
    match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (None, Ok(text)) => text.to_owned(),
        // `decode` heeds a byte-order mark before its own encoding.
        _ => WINDOWS_1252.decode(bytes).0.into_owned(),
    }
}

/// Parses RON in which optional values need no `Some`. An error gives its line.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, ScenarioError> {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .from_str(text)
        .map_err(|error| {
            let problem = match &error.code {
                ron::Error::NoSuchStructField { expected, found, .. } => words::unknown("key", found, *expected),
                ron::Error::NoSuchEnumVariant { expected, found, .. } => words::unknown("name", found, *expected),
                other => other.to_string(),
            };
            ScenarioError::at_line(text, error.span.end.line, problem)
        })
}
