//! The rules, a file for each.
//!
//! A rule that takes an order has three parts. `offer` says who may give it. `check` measures it into a plan, and changes
//! nothing. An observer carries that plan out. Nothing here makes a sentence: `text` words the plans and the events.

pub mod assessment;
mod audit;
pub mod brigades;
pub mod charge;
pub mod dice;
pub mod fire;
pub mod melee;
pub mod morale;
pub mod movement;
pub mod muster;
pub mod offers;
pub mod pools;
pub mod profiles;
pub mod retreat;
pub mod sequence;
pub mod top_ups;
pub mod towns;
pub mod umpire;
pub mod victory;

use bevy_ecs::prelude::World;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_tabletop::prelude::*;

    pub(super) use super::brigades::{Brigades, Sheet, Suffered};
    pub(super) use super::sequence::{Active, Answered, Phase, Stage};
    pub(super) use crate::charts::{Charts, Losses, PERCENTILE};
    pub(super) use crate::components::*;
    pub(super) use crate::keys::Action;
}

pub fn plugin(world: &mut World) {
    sequence::plugin(world);
    brigades::plugin(world);
    pools::plugin(world);
    dice::plugin(world);
    movement::plugin(world);
    fire::plugin(world);
    morale::plugin(world);
    retreat::plugin(world);
    charge::plugin(world);
    melee::plugin(world);
    top_ups::plugin(world);
    victory::plugin(world);
    offers::plugin(world);
    audit::plugin(world);
}
