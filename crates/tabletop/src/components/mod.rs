//! The components that units and figures have under any rules.

mod formation;
mod special;

use adelante_engine::RegisterSaved;
use adelante_engine::{FeatureId, UnitId};
use adelante_geometry::{Inches, Path, Point};
use bevy_ecs::prelude::*;
pub use formation::{Formation, Post};
use serde::{Deserialize, Serialize};
pub use special::{Approach, Baggage, Concealed, Due, Hiding, JustArrived, Waiting, Working};

pub fn plugin(world: &mut World) {
    world.register_saved::<Arm>("arm");
    world.register_saved::<MovementClass>("gait");
    world.register_saved::<Formation>("formation");
    world.register_saved::<Post>("post");
    world.register_saved::<Frontage>("frontage");
    world.register_saved::<Queued>("queued");
    world.register_saved::<Gone>("gone");
    world.register_saved::<Trail>("trail");
    world.register_saved::<Garrison>("garrison");
    world.register_saved::<AtWall>("at-wall");
    world.register_saved::<Limbered>("limbered");
    world.register_saved::<Wrecked>("wrecked");
    world.register_saved::<Origin>("origin");
    world.register_saved::<Blaze>("blaze");
    world.register_saved::<AddedByUmpire>("added-by-umpire");
    world.register_saved::<SetUpByUmpire>("set-up-by-umpire");
    special::plugin(world);
}

/// What a unit is, as far as the ground is concerned.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Arm {
    Foot,
    Horse,
    MachineGun,
    Gun,
    Vehicle,
}

/// Waiting off the table, at this place in the order of march.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Queued(pub usize);

/// Out of the battle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Gone {
    /// Wiped out, or fled.
    Lost,
    /// Driven off the table at this point, or merged there into another unit.
    Left(Point),
    /// Safely off the table, or delivered, as a goal asks.
    Exited,
}

/// The ground that a column or a towed gun has just come over, which its tail still follows.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Trail(pub Path);

/// In a house.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Garrison(pub FeatureId);

/// A gun, and the vehicle that tows it and carries its crew.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Limbered(pub UnitId);

/// A destroyed gun or vehicle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Wrecked;

/// How a mover treats the ground, which is all that a remembered route depends on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, strum::EnumCount)]
#[component(immutable)]
pub enum MovementClass {
    #[default]
    Legs,
    Wheels,
    /// A vehicle that is no faster on a road.
    Tracks,
    /// Baggage that cannot leave the roads.
    RoadBound,
    /// It goes where men can, but over no wall.
    Wagon,
}

/// How many a unit has been told to keep abreast, in the formation that it is in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Frontage(pub u32);

/// A unit stands at a wall, and came to it after those with lower numbers came to theirs.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[component(immutable)]
pub struct AtWall(pub(crate) u32);

/// The unit that a man began the battle in, once he has gone to another. His loss is counted against it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Origin(pub UnitId);

/// A unit that the umpire has put into the battle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct AddedByUmpire {
    /// Its own id, since a state may be restored in any order.
    pub id: UnitId,
    /// The scenario's unit that it is a copy of.
    pub like: UnitId,
}

/// The umpire placed it before the first turn, so its side's set-up leaves it there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct SetUpByUmpire;

/// Burning ground round a token, which nobody crosses.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Blaze {
    pub radius: Inches,
    pub last_turn: u32,
}
