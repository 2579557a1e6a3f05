//! Save files. `docs/saves.md` describes the format.

mod envelope;
mod error;
mod format_1;

use std::io::Read;

pub use error::SaveError;
use serde::{Deserialize, Serialize};

use crate::{Happening, Record};

/// The version of the format that this program writes. It goes up whenever a save can hold something new, so that an
/// older program asks to be upgraded and does not take the file for damaged.
pub const FORMAT: u32 = 2;

/// What a save's name ends in.
pub const EXTENSION: &str = "adelante";

/// A battle and its players, complete in itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// Who commands each side.
    pub players: [SavedPlayer; 2],
    /// The battle.
    pub record: Record,
}

/// Whoever commands one side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPlayer {
    /// `human`, or a computer player's name on the command line.
    pub who: String,
    /// A computer's plan and random stream, or a human's standing answers.
    pub memory: serde_json::Value,
}

/// What a list of saves says of one. It comes first in the file, so the rest need not be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The scenario's title.
    pub title: String,
    /// The turn that it has reached.
    pub turn: u32,
    /// What the log calls that turn: "Bound 3". Empty during set-up.
    #[serde(default)]
    pub turn_title: String,
    /// Its last turn.
    pub turns: u32,
    /// Whether it has been fought to the end.
    pub is_over: bool,
    /// Who commands each side.
    pub players: [String; 2],
}

impl Summary {
    /// Reads the start of a save.
    pub fn from_bytes(bytes: impl Read) -> Result<Self, SaveError> {
        envelope::summary(bytes)
    }
}

impl Save {
    /// Whether some bytes begin as a save does.
    pub fn begins(bytes: impl Read) -> bool {
        envelope::is_one(bytes)
    }

    /// Reads a file's bytes, and checks that they are whole.
    pub fn from_bytes(bytes: impl Read) -> Result<Self, SaveError> {
        // Each format is read as it was written, and an older one is brought up to date here.
        let save: Self = match envelope::open(bytes)? {
            (1, body) => format_1::migrate(&body).map_err(SaveError::damaged)?,
            (FORMAT, body) => serde_json::from_slice(&body).map_err(SaveError::damaged)?,
            (format, _) => return Err(SaveError::damaged(format!("there is no format {format}"))),
        };
        save.record.scenario.check().map_err(|problems| SaveError::damaged(&problems[0]))?;
        if save.record.is_excerpt() {
            return Err(SaveError::damaged("it is only one player's view of a battle"));
        }
        if save.record.steps.is_empty() { Err(SaveError::damaged("it has no history")) } else { Ok(save) }
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        let record = &self.record;
        let players = self.players.clone().map(|player| player.who);
        let title = record.scenario.title.clone();
        let turns = record.last_turn();
        let mut events = record.steps.iter().flat_map(|step| &step.events);
        let heading = events.rfind(|event| event.happening == Happening::TurnBegan);
        let turn = record.turn();
        let turn_title = heading.map(|event| event.text.clone()).unwrap_or_default();
        let summary = Summary { title, turn, turn_title, turns, is_over: record.outcome.is_some(), players };
        envelope::seal(summary, self).map_err(SaveError::Unwritable)
    }
}
