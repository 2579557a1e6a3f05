//! The `santa-anna` rule set: command dice, pools of sixes in exact fractions, and measured withdrawals.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/santa-anna.md` is the manual.

mod casualties;
mod catalogue;
mod charts;
mod command;
mod fire;
mod fraction;
mod kept;
mod keys;
mod limits;
mod markers;
mod melee;
mod merged;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
pub mod particulars;
mod pool;
mod referee;
mod scene;
mod sequence;
mod table;
mod vetting;

pub use keys::{Action, Marker, Rule};

pub use crate::tabletop::formation::{Formation, Post};

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::UnitId;

    pub(super) use super::keys::{Action, Rule, Trait};
    pub(super) use super::markers::*;
    pub(super) use super::sequence::Spent;
    pub(super) use super::table::{Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

crate::tabletop::rule_set::rule_set!(SantaAnna, id: "santa-anna");
