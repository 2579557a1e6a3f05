//! The `sword` rule set, for The Sword in Mexico and Agua Nada: cards for movement and fire, D20 volleys and duels.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! turn. `docs/rules/sword.md` is the manual.

mod capture;
mod casualties;
mod catalogue;
mod charts;
mod explosives;
mod fire;
mod kept;
mod keys;
mod limits;
mod markers;
mod melee;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
pub mod particulars;
mod referee;
mod reserves;
mod scene;
mod sequence;
mod set_up;
mod sheet;
mod table;
mod troop;
mod vetting;
mod victory;

pub use crate::tabletop::formation::Formation;
pub use keys::{Action, Haul, Marker, Rule, Trigger};

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use super::keys::{Action, Rule};
    pub(super) use super::markers::*;
    pub(super) use super::sequence::GoUsed;
    pub(super) use super::table::{Table, Umpire};
    pub(super) use super::troop::Troop;
    pub(super) use crate::tabletop::prelude::*;
    pub(super) use adelante_engine::words::signed;
}

crate::tabletop::rule_set::rule_set!(Sword, id: "sword");
