//! From a file's bytes to its text, however an editor saved it.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::scenario::limits::MAX_BYTES;
use crate::{Problem, ScenarioError};

/// Where the detector is to assume that a file comes from. A word or two cannot tell one Latin code page from another,
/// and a file with a lone "Château" in Windows-1252 must go on being read so.
const WESTERN: &[u8] = b"uk";

/// A scenario file's text, with its comments, and with `\n` between its lines.
pub fn read_text(file: impl Read) -> Result<String, ScenarioError> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is larger than the {} MB that a scenario may be", MAX_BYTES >> 20).into());
    }
    let text = decode(&bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        let advice = "save it as plain text in UTF-8, and not as a word processor's document or as UTF-16 with no mark";
        return Err(Problem::new("it is not a plain text file").suggest(advice).into());
    }
    // The ends of lines matter inside a briefing that runs over several.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Text in UTF-8, in UTF-16 with its mark, or in a Windows code page.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0.into_owned()
}
