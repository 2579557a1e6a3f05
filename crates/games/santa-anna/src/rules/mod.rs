//! The rules, a file for each.
//!
//! A rule that takes an order has three parts. `offer` says who may give it. `check` measures it into a plan, and changes
//! nothing. An observer carries that plan out. Nothing here makes a sentence: `text` words the plans and the events.

pub mod areas;
mod audit;
pub mod casualties;
pub mod command;
pub mod fire;
pub mod melee;
mod merged;
pub mod morale;
pub mod movement;
pub mod muster;
pub mod offers;
pub mod pool;
pub mod profiles;
pub mod queries;
pub mod sequence;
pub mod umpire;

use bevy_ecs::prelude::World;

/// What nearly every rule's file needs.
mod prelude {
    pub(super) use adelante_tabletop::components::Post;
    pub(super) use adelante_tabletop::prelude::*;
    pub(super) use adelante_tabletop::table::BOX_SLACK;

    pub(super) use super::command::leaders::Leaders;
    pub(super) use super::morale::nerve::Nerves;
    pub(super) use super::profiles::{Profiles, is_only_leaders, rank_and_file};
    pub(super) use super::queries::{Marked, PerUnit};
    pub(super) use super::sequence::Spent;
    pub(super) use super::those_that_hold;
    pub(super) use crate::charts::{Charts, D6};
    pub(super) use crate::components::*;
    pub(super) use crate::keys::{Action, Trait};
}

pub fn plugin(world: &mut World) {
    sequence::plugin(world);
    command::plugin(world);
    movement::plugin(world);
    fire::plugin(world);
    casualties::plugin(world);
    morale::plugin(world);
    melee::plugin(world);
    audit::plugin(world);
}

/// The rows of a chart whose conditions hold, in order.
fn those_that_hold<T>(rows: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    rows.into_iter().filter(|(holds, _)| *holds).map(|(_, row)| row).collect()
}
