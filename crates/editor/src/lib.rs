//! The scenario editor: tools on the left, the painted table in the middle and an inspector on the right.
//!
//! This crate is internal to Adelante and has no stable API. All that it offers comes from a rule set's
//! catalogue. It has no systems, so it is tested with no display.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod checks;
mod chooser;
mod editor;
mod fields;
mod model;
mod pictures;
mod screen;
mod storage;
mod table;
#[cfg(test)]
mod tests;

pub use checks::{TrialJob, TrialTools};
pub use editor::{Editor, Exit};
pub use model::Document;
pub use screen::offer_abandoned_work;
pub use storage::AbandonedWork;
