//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::explosives::{Crater, bomb::HumanBomb, mines::Mine, molotov::Blaze};
use super::movement::Rolled;
use super::prelude::*;
use super::reserves::Replacements;
use super::sequence::{Go, Stage};
use super::set_up::SetUp;
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.register_audit(audit);
    world.register_saved::<Profile>("profile");
    world.register_saved::<Acted>("acted");
    world.register_saved::<Moved>("moved");
    world.register_saved::<Rolled>("rolled");
    world.register_saved::<Charging>("charging");
    world.register_saved::<Pinned>("pinned");
    world.register_saved::<Routed>("routed");
    world.register_saved::<MajorMoraleTested>("major-morale-tested");
    world.register_saved::<CriticalMoraleTested>("critical-morale-tested");
    world.register_saved::<Breaks>("breaks");
    world.register_saved::<Rallied>("rallied");
    world.register_saved::<Immobile>("immobile");
    world.register_saved::<ForwardOnly>("forward-only");
    world.register_saved::<Disarmed>("disarmed");
    world.register_saved::<Burning>("burning");
    world.register_saved::<Molotov>("molotov");
    world.register_saved::<HasCharged>("has-charged");
    world.register_saved::<AtopWall>("atop-wall");
    world.register_saved::<Hauled>("hauled");
    world.register_saved::<Due>("due");
    world.register_saved::<Hitching>("hitching");
    world.register_saved::<Revealed>("revealed");
    world.register_saved::<GunJammed>("gun-jammed");
    world.register_saved::<Stalled>("stalled");
    world.register_saved::<Reversing>("reversing");
    world.register_saved::<Backed>("backed");
    world.register_saved::<Stunned>("stunned");
    world.register_saved::<Mine>("mine");
    world.register_saved::<HumanBomb>("human-bomb");
    world.register_saved::<Blaze>("blaze");
    world.register_saved::<Crater>("crater");
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Replacements>("replacements");
    world.register_saved_resource::<Go>("go");
    world.register_saved_resource::<SetUp>("set-up");
}

/// What these rules take for granted of their own state.
fn audit(world: &mut World) -> Result<(), String> {
    let table = surveyed::<Umpire, _, _>(world, |umpire| umpire.table())?;
    let charts = &table.charts;
    table.troops.iter().try_for_each(|troop| {
        let Profile { kind, class, .. } = &troop.profile;
        let is_charted = charts.troops.get(&kind.0) == Some(&kind.1)
            && charts.classes.get(&class.0) == Some(&class.1)
            && troop.weapon().is_none_or(|weapon| charts.weapons.values().any(|row| row == weapon));
        unless(is_charted, "a unit is of no kind that its charts have")?;
        unless(troop.arm() == kind.1.arm || troop.is_dismounted(), "a unit is not of its own arm")
    })
}
