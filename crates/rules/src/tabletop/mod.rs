//! What rule sets share: bodies of troops on real ground, and how they are moved, placed, seen and sheltered.
//!
//! Nothing here rolls a die or reads a chart. A rule set surveys its world into a [`board::Board`]
//! of its own troops, each of which dereferences to a [`body::Body`], and measures with these.

pub mod access;
pub mod aim;
pub mod approach;
pub mod audit;
pub mod board;
pub mod body;
pub mod catalogue;
pub mod chart_limits;
pub mod charts;
pub mod checked;
pub mod cover;
pub mod deploy;
pub mod field;
pub mod formation;
pub mod gait;
pub mod going;
pub mod hand;
pub mod journey;
pub mod lessons;
pub mod objectives;
pub mod placing;
pub mod quarry;
pub mod reach;
pub mod referee;
mod roster;
pub mod routing;
pub mod rule_set;
pub mod slots;
pub mod vetting;
pub mod walls;
mod ways;

use bevy_ecs::prelude::World;

/// What nearly every file here and in a rule set needs.
pub mod prelude {
    pub(crate) use adelante_engine::words::{counted, inches, percent};
    pub(crate) use adelante_engine::{
        Choice, FieldKind, Gesture, Happening, Keep, Mark, Numbered, Odds, Order, Preview, Refusal, Roll, SideId,
        Subject, TerrainKind, Tone,
    };
    pub(crate) use adelante_geometry::{Base, Heading, Inches, Path, Point, Pose, Segment, least, within};
    pub(crate) use bevy_ecs::prelude::*;
    pub(crate) use serde::{Deserialize, Serialize};

    pub(crate) use super::board::{Board, Mustered};
    pub(crate) use super::body::{Arm, Body, Garrison, Gone, Limbered, Man, Queued, Trail, Wrecked};
    pub(crate) use super::checked::{Checked, Ruling};
    pub(crate) use super::formation::{Formation, Post};
    pub(crate) use super::hand::{Hand, Told};
}

/// Adds the shared systems to a world that already holds its [`field::Field`].
pub fn plugin(world: &mut World) {
    [body::plugin, roster::plugin, ways::plugin, hand::plugin, placing::plugin, objectives::plugin]
        .into_iter()
        .for_each(|plugin| plugin(world));
}

/// Declares `Flags`, with a field for each marker whose presence is all that matters, and `FlagData` to query it.
macro_rules! flags {
    ($($field:ident: $marker:ty,)*) => {
        #[derive(bevy_ecs::query::QueryData)]
        pub struct FlagData { $($field: Has<$marker>,)* }

        #[derive(Clone, Copy, Debug)]
        pub struct Flags { $(pub $field: bool,)* }

        impl From<FlagDataItem<'_, '_>> for Flags {
            fn from(item: FlagDataItem) -> Self {
                Self { $($field: item.$field,)* }
            }
        }
    };
}

pub(crate) use flags;
