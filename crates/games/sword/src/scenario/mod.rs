//! What a scenario may choose under these rules, and what they object to.

mod catalogue;
mod checks;

pub use catalogue::catalogue;
