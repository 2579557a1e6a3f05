//! The window: the scenario picker, the battle's screen, the editor's place among them, and the dialogs.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no scenario:
//! all that it shows comes from a battle's view and events, and all that it offers from its decision.

mod battle;
mod choosers;
mod departure;
mod desktop;
mod dialogs;
mod editor_screen;
mod error;
mod input;
mod launch;
mod link;
mod navigation;
mod network;
mod page;
mod picker;
mod probe;
mod rule_book;
mod storage;
#[cfg(test)]
mod tests;
mod worker;

pub use error::LaunchError;
pub use launch::{Launch, edit, run};
pub use rule_book::SHARED_MANUAL;
pub use worker::Worker;
