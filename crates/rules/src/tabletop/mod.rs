//! What rule sets share: bodies of troops on real ground, and how they are moved, placed, seen and sheltered.
//!
//! Nothing here knows any rule set's charts. A rule set surveys its world into a [`board::Board`]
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
pub mod closing_up;
mod contact;
pub mod cover;
pub mod deploy;
pub mod field;
pub mod figures;
pub mod formation;
pub mod frontage;
pub mod gait;
pub mod going;
pub mod hand;
pub mod hindrance;
pub mod journey;
pub mod lessons;
pub mod macros;
pub mod manning;
pub mod marks;
mod men;
pub mod objectives;
pub mod odds;
pub mod placing;
pub mod quarry;
pub mod reach;
pub mod referee;
pub mod retreat;
mod roster;
pub mod routing;
pub mod rule_set;
pub mod sequence;
mod shots;
pub mod sight;
pub mod slots;
mod spreading;
pub mod vetting;
pub mod walls;
mod ways;
pub mod went;

use std::sync::Arc;

use adelante_engine::{Scenario, Terrain};
use bevy_ecs::prelude::World;

/// What nearly every file here and in a rule set needs.
pub mod prelude {
    pub(crate) use adelante_engine::words::{counted, inches, percent};
    pub(crate) use adelante_engine::{
        Choice, FieldKind, Gesture, Happening, Mark, Numbered, Odds, Order, Preview, Refusal, RegisterSaved, Roll,
        SideId, Subject, TerrainKind, Tone,
    };
    pub(crate) use adelante_geometry::{Base, Heading, Inches, Path, Point, Pose, Segment, min_by_score, within};
    pub(crate) use bevy_ecs::prelude::*;
    pub(crate) use serde::{Deserialize, Serialize};

    pub(crate) use super::board::{Board, Mustered};
    pub(crate) use super::body::{Arm, Body, Garrison, Gone, Limbered, Man, Queued, Trail, Wrecked};
    pub(crate) use super::checked::{Checked, Ruling};
    pub(crate) use super::formation::{Formation, Post};
    pub(crate) use super::hand::{Hand, Told};
    pub(crate) use super::those_that_hold;
}

/// Gives a world its charts, what its scenario fixes, and the shared systems.
pub fn begin<C: vetting::Vetted, T: board::Mustered>(
    charts: C,
    scenario: &Scenario,
    world: &mut World,
) -> Result<(), String> {
    let field = field::Field::new(scenario, &world.resource::<Terrain>().0, C::DIALECT.vocabulary)?;
    world.insert_resource(field);
    world.insert_resource(charts::Book(Arc::new(charts)));
    let plugins = [
        body::plugin,
        board::plugin::<T>,
        figures::plugin,
        ways::plugin,
        hand::plugin,
        placing::plugin,
        objectives::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));
    Ok(())
}

/// The items whose conditions hold, in order.
pub fn those_that_hold<T>(rows: impl IntoIterator<Item = (bool, T)>) -> impl Iterator<Item = T> {
    rows.into_iter().filter_map(|(holds, item)| holds.then_some(item))
}
