//! A battle being played: who commands each side, what they may see, undo, replay, and the orders that they draft.
//!
//! This crate is internal to Adelante and has no stable API. It has no renderer, files or threads, and knows no game.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod events;
mod game;
mod intents;
mod lobby;
mod measuring;
mod orders;
mod privacy_screen;
mod question;
pub mod revision;
mod start;
mod target;

pub use events::{is_drawn, tags_of};
pub use game::{ComputerAnswer, Consultation, Direction, Game, PackedConsultation, PlayerSlot, Review};
pub use intents::{Intents, LongMarch};
pub use lobby::{Commander, Computer, Factory, HUMAN, Lobby};
pub use measuring::{Anchor, Lookout, Measuring, Sighting, Tool, ToolReading};
pub use orders::{
    Briefing, Draft, March, MissionKind, Mode, Next, OrderInput, Picking, Proposal, TypedDice, goal_of, mission_marks,
    prompt,
};
pub use privacy_screen::{PrivacyReason, PrivacyScreen};
pub use question::{Question, table_fields};
pub use start::{Opening, Start, StartError, StartOptions};
pub use target::Target;
