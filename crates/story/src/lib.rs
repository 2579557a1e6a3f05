//! What mattered in a battle: its incidents, its turning points and its luck, and the words for them.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no scenario, and reads only
//! what is typed in events. The log, the captions, the report and the animation all tell the story from here.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod chronicle;
mod fortunes;
mod highlights;
mod incident;
mod journey;
mod luck;
mod names;
mod narrator;
mod provenance;
mod stretch;

pub use chronicle::{Chronicle, DamagedHistory, SET_UP, Turn};
pub use fortunes::{Fortunes, Judge, Moment, Swing, TurningPoint};
pub use highlights::{Importance, importance, last_turn_in_brief, scene_of};
pub use incident::Incident;
pub use journey::{Journey, firer_in};
pub use luck::{Luck, Verdict};
pub use names::Names;
pub use narrator::Narrator;
pub use provenance::provenance;
pub use stretch::Stretch;
