//! Moving, and the other things that a point buys a unit on its feet.

pub mod capture;
pub mod detaching;
pub mod drill;
pub mod joining;
pub mod ladders;
pub mod march;
pub mod massing;
pub mod rate;

use bevy_ecs::prelude::World;

pub fn plugin(world: &mut World) {
    march::plugin(world);
    ladders::plugin(world);
    capture::plugin(world);
    drill::plugin(world);
    massing::plugin(world);
    detaching::plugin(world);
    joining::plugin(world);
}
