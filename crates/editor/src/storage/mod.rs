//! Where a document comes from, and the copy that is kept of it.

mod opening;
mod recovery;

pub use recovery::{AbandonedWork, Recovery};
