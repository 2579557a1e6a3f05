//! The components that this rule set puts on brigades and units.

use adelante_engine::{FeatureId, Numbered, SideId, UnitId};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::losses::Losses;
use crate::tabletop::macros::components;

/// A brigade. Brigades are numbered from 0 in the order of the scenario file, across both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BrigadeId(pub u32);

/// What the scenario says of a brigade.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct Brigadier {
    pub id: BrigadeId,
    pub side: SideId,
    pub name: String,
    pub starting_level: u32,
}

/// A brigade's Ds and ds since the last assessment.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[component(immutable)]
pub struct Unassessed(pub Losses);

/// The faces of the dice that a brigade has yet to give out in this phase, lowest first.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(immutable)]
pub struct DiceInHand(pub Vec<u8>);

components! {
    /// A brigade's efficiency level.
    pub struct Efficiency(pub u32);

    /// The brigade that a unit belongs to.
    pub struct Brigaded(pub BrigadeId);

    /// It may not be moved during set-up.
    pub struct Fixed;

    /// It has moved or charged in this phase.
    pub struct Moved;

    /// It has fired in this phase.
    pub struct Fired;
}

/// The shots that it has taken in this fire phase: who fired each, and what it cost.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(immutable)]
pub struct UnderFire(pub Vec<(UnitId, Losses)>);

/// It is in contact, and will fight in the melee phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Charging {
    Unit {
        target: UnitId,
        is_in_flank: bool,
    },
    /// Whoever holds the town when the melee comes.
    Town(FeatureId),
}
