//! The `brigade` rule set: action dice, big Ds and little ds, and losses that fall on the brigade.
//!
//! Each rule's file has up to three parts: `offer` lists its choices, `check` measures an order
//! against a surveyed [`table::Table`], and an observer system carries it out. `sequence` runs the
//! half-bound. `docs/rules/brigade.md` is the manual.

mod assessment;
mod catalogue;
mod charge;
mod charts;
mod contact;
mod dice;
mod fire;
mod kept;
mod keys;
mod limits;
mod losses;
mod markers;
mod melee;
mod morale;
mod movement;
mod muster;
mod odds;
mod offers;
mod pools;
mod referee;
mod retreat;
mod scene;
mod score;
mod sequence;
mod table;
mod top_ups;
mod towns;
mod vetting;
mod victory;

pub use keys::{Action, Marker, Rule};

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::{Modifier, UnitId};

    pub(super) use super::charts::{Charts, PERCENTILE};
    pub(super) use super::keys::{Action, Rule};
    pub(super) use super::losses::{Losses, Suffered};
    pub(super) use super::markers::*;
    pub(super) use super::pools::{Drawn, Points};
    pub(super) use super::sequence::{Answered, Phase, Stage};
    pub(super) use super::table::{Sheet, Table, Troop, Umpire};
    pub(super) use crate::tabletop::prelude::*;
}

crate::tabletop::rule_set::rule_set!(Brigade, id: "brigade");
