//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::explosives::{Crater, bomb::HumanBomb, mines::Mine, molotov::Blaze};
use super::movement::Rolled;
use super::prelude::*;
use super::reserves::Replacements;
use super::sequence::{Go, Stage};
use super::set_up::SetUp;

pub fn plugin(world: &mut World) {
    world.keep::<Profile>("profile");
    world.keep::<Acted>("acted");
    world.keep::<Moved>("moved");
    world.keep::<Rolled>("rolled");
    world.keep::<Charging>("charging");
    world.keep::<Pinned>("pinned");
    world.keep::<Routed>("routed");
    world.keep::<MajorMoraleTested>("major-morale-tested");
    world.keep::<Immobile>("immobile");
    world.keep::<ForwardOnly>("forward-only");
    world.keep::<Disarmed>("disarmed");
    world.keep::<Burning>("burning");
    world.keep::<Molotov>("molotov");
    world.keep::<Charged>("charged");
    world.keep::<AtopWall>("atop-wall");
    world.keep::<Hauled>("hauled");
    world.keep::<Due>("due");
    world.keep::<Hitching>("hitching");
    world.keep::<Revealed>("revealed");
    world.keep::<GunJammed>("gun-jammed");
    world.keep::<Stalled>("stalled");
    world.keep::<Reversing>("reversing");
    world.keep::<Backed>("backed");
    world.keep::<Stunned>("stunned");
    world.keep::<Mine>("mine");
    world.keep::<HumanBomb>("human-bomb");
    world.keep::<Blaze>("blaze");
    world.keep::<Crater>("crater");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Replacements>("replacements");
    world.keep_resource::<Go>("go");
    world.keep_resource::<SetUp>("set-up");
}
