//! The state that a save keeps, by names that never change.

use super::melee::Fight;
use super::pools::Pools;
use super::prelude::*;
use super::sequence::Active;

pub fn plugin(world: &mut World) {
    world.keep::<Brigadier>("brigadier");
    world.keep::<Efficiency>("efficiency");
    world.keep::<Unassessed>("unassessed");
    world.keep::<DiceInHand>("dice-in-hand");
    world.keep::<Brigaded>("brigaded");
    world.keep::<Fixed>("fixed");
    world.keep::<Moved>("moved");
    world.keep::<Fired>("fired");
    world.keep::<UnderFire>("under-fire");
    world.keep::<Charging>("charging");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Active>("active");
    world.keep_resource::<Pools>("pools");
    world.keep_resource::<Fight>("fight");
}
