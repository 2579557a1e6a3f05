//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::prelude::*;
use super::sequence::{Go, Interrupt, Stage};

pub fn plugin(world: &mut World) {
    world.keep::<Profile>("profile");
    world.keep::<Company>("company");
    world.keep::<Officer>("officer");
    world.keep::<Corporals>("corporals");
    world.keep::<Points>("points");
    world.keep::<ThisTurn>("this-turn");
    world.keep::<Tally>("tally");
    world.keep::<AttackedBy>("attacked-by");
    world.keep::<Routed>("routed");
    world.keep::<Dismayed>("dismayed");
    world.keep::<Battered>("battered");
    world.keep::<Disordered>("disordered");
    world.keep::<Wavering>("wavering");
    world.keep::<Broken>("broken");
    world.keep::<DisorderedForGood>("disordered-for-good");
    world.keep::<RallyOrder>("rally-order");
    world.keep::<Unloaded>("unloaded");
    world.keep::<Aimed>("aimed");
    world.keep::<HasFired>("has-fired");
    world.keep::<HasBeenShelled>("has-been-shelled");
    world.keep::<Prone>("prone");
    world.keep::<Hitched>("hitched");
    world.keep::<Dismounted>("dismounted");
    world.keep::<Colours>("colours");
    world.keep::<WonMelee>("won-melee");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Go>("go");
    world.keep_resource::<Interrupt>("interrupt");
}
