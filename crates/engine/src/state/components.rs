//! The components that every rule set builds its armies from. Markers are each rule set's own.

use adelante_geometry::{Base, BaseSize, Point, Pose};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Dress, Model, Numbered, SideId, TokenId, UnitId};

/// A body of troops, a gun or a vehicle.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct Unit {
    /// Its id, which orders use and ties are broken by.
    pub id: UnitId,
    /// Who commands it now. A captured gun changes sides.
    pub side: SideId,
    /// What the scenario calls it.
    pub name: String,
    /// Its uniform.
    pub dress: Dress,
}

impl std::fmt::Display for Unit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// The point that a unit's moves are measured for, and its facing. Absent while it is off the table.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Position(pub Pose);

/// One miniature: a man, or the gun or vehicle that men serve.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct Figure {
    /// Its place in its unit. Lower numbers stand further forward.
    pub number: u32,
    /// What it looks like.
    pub model: Model,
    /// The size of its base.
    pub size: BaseSize,
}

/// The unit that a figure belongs to.
#[derive(Component, Debug)]
#[relationship(relationship_target = Members)]
pub struct MemberOf(pub Entity);

/// A unit's figures.
#[derive(Component, Debug, Default)]
#[relationship_target(relationship = MemberOf, linked_spawn)]
pub struct Members(Vec<Entity>);

/// Where a figure stands. Absent while it is off the table or riding in a vehicle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct FigurePosition {
    /// Its base.
    pub base: Base,
    /// Its rank; the front is 0.
    pub rank: u8,
}

/// The figure that leads its unit.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Leader;

/// A gun or a vehicle, as against the men who serve it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Piece;

/// Something on the table that is neither troops nor terrain.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct Token {
    /// Its id, which also says who knows of it.
    pub id: TokenId,
    /// Where it lies.
    pub at: Point,
}
