//! From a file's bytes to its text, however an editor saved it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::scenario::limits::MOST_BYTES;
use crate::{Problem, ScenarioError};

/// A scenario file's text, with its comments, and with `\n` between its lines.
pub fn read_text(path: &Path) -> Result<String, ScenarioError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!("it is larger than the {} MB that a scenario may be", MOST_BYTES >> 20).into());
    }
    let text = decode(&bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        let advice = "a scenario must be saved as plain text, and not as a word processor's document";
        return Err(Problem::new("it is not a plain text file").suggest(advice).into());
    }
    Ok(text)
}

fn decode(bytes: &[u8]) -> String {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        // A scenario begins with a plain letter, which in UTF-16 has a zero beside it.
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // The ends of lines matter inside a briefing that runs over several.
    encoding.decode(bytes).0.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
