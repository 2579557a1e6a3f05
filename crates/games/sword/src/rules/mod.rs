//! The rules, a file for each.
//!
//! A rule that takes an order has three parts. `offer` says who may give it. `check` measures it into a plan, and
//! changes nothing. An observer carries that plan out. Nothing here makes a sentence: `text` words plans and events.

mod audit;
pub mod capture;
pub mod casualties;
mod commanders;
pub mod explosives;
pub mod fire;
pub mod melee;
pub mod morale;
pub mod movement;
pub mod muster;
pub mod offers;
pub mod readiness;
pub mod reserves;
pub mod sequence;
pub mod set_up;
pub mod troop;
pub mod umpire;
pub mod victory;

use bevy_ecs::prelude::World;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_engine::components::Unit;
    pub(super) use adelante_geometry::Bounds;
    pub(super) use adelante_tabletop::prelude::*;
    pub(super) use adelante_tabletop::table::BOX_SLACK;

    pub(super) use super::sequence::{GoUsed, Stage};
    pub(super) use super::troop::{Carriers, Profiles, Troop};
    pub(super) use crate::charts::{Charts, D6};
    pub(super) use crate::components::*;
    pub(super) use crate::keys::{Action, Rule};
}

pub fn plugin(world: &mut World) {
    sequence::plugin(world);
    set_up::plugin(world);
    reserves::plugin(world);
    movement::plugin(world);
    fire::plugin(world);
    explosives::plugin(world);
    casualties::plugin(world);
    melee::plugin(world);
    morale::plugin(world);
    capture::plugin(world);
    victory::plugin(world);
    offers::plugin(world);
    audit::plugin(world);
}
