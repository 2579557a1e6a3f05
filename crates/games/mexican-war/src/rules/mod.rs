//! The rules, a file for each.
//!
//! A rule that takes an order has three parts. `offer` says who may give it. `check` measures it into a plan, and changes
//! nothing. An observer carries that plan out. Nothing here makes a sentence: `text` words the plans and the events.

mod audit;
pub mod brigades;
pub mod casualties;
pub mod combat;
pub mod command;
pub mod fire;
pub mod morale;
pub mod movement;
pub mod muster;
pub mod offers;
pub mod officers;
pub mod sequence;
pub mod umpire;
pub mod victory;
pub mod villages;

use bevy_ecs::prelude::World;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_tabletop::prelude::*;

    pub(super) use super::sequence::Stage;
    pub(super) use crate::charts::{Charts, D6};
    pub(super) use crate::components::*;
    pub(super) use crate::keys::Action;
    pub(super) use crate::profile::{Profile, Profiles};
}

pub fn plugin(world: &mut World) {
    sequence::plugin(world);
    brigades::plugin(world);
    command::plugin(world);
    movement::plugin(world);
    fire::plugin(world);
    casualties::plugin(world);
    morale::plugin(world);
    combat::plugin(world);
    audit::plugin(world);
}
