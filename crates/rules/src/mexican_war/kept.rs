//! The state that a save keeps, by names that never change.

use super::command::Undrawn;
use super::prelude::*;
use super::profile::Profile;
use super::sequence::Stage;

pub fn plugin(world: &mut World) {
    world.keep::<Profile>("profile");
    world.keep::<Strength>("strength");
    world.keep::<Rating>("rating");
    world.keep::<Bonus>("bonus");
    world.keep::<Orders>("orders");
    world.keep::<Charging>("charging");
    world.keep::<Declared>("declared");
    world.keep::<FallingBack>("falling-back");
    world.keep::<StaysPut>("stays-put");
    world.keep::<HasMoved>("has-moved");
    world.keep::<HasCharged>("has-charged");
    world.keep::<Hitched>("hitched");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Undrawn>("undrawn");
}
