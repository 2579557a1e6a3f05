//! The `mexican-war` rule set: stands and brigades, a card for each brigade, and fire by both sides at once.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/mexican-war.md` is the manual.

mod brigades;
mod casualties;
mod catalogue;
mod charts;
mod combat;
mod command;
mod fire;
mod kept;
mod keys;
mod limits;
mod markers;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
pub mod particulars;
mod profile;
mod referee;
mod scene;
mod sequence;
mod table;
mod vetting;
mod victory;

pub use keys::{Action, Marker, Rule};

pub use crate::tabletop::formation::Formation;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::UnitId;

    pub(super) use super::keys::{Action, Kind, Nation, Rule};
    pub(super) use super::markers::*;
    pub(super) use super::table::{Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

crate::tabletop::rule_set::rule_set!(MexicanWar, id: "mexican-war");
