//! The state that a save keeps, by names that never change. What is private to one rule is named in its plugin.

use super::explosives::{Crater, bomb::HumanBomb, mines::Mine, molotov::Blaze};
use super::movement::Rolled;
use super::prelude::*;
use super::reserves::Replacements;
use super::sequence::{Go, Stage};
use super::set_up::SetUp;
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.audit_by(audit);
    world.keep::<Profile>("profile");
    world.keep::<Acted>("acted");
    world.keep::<Moved>("moved");
    world.keep::<Rolled>("rolled");
    world.keep::<Charging>("charging");
    world.keep::<Pinned>("pinned");
    world.keep::<Routed>("routed");
    world.keep::<MajorMoraleTested>("major-morale-tested");
    world.keep::<CriticalMoraleTested>("critical-morale-tested");
    world.keep::<Breaks>("breaks");
    world.keep::<Rallied>("rallied");
    world.keep::<Immobile>("immobile");
    world.keep::<ForwardOnly>("forward-only");
    world.keep::<Disarmed>("disarmed");
    world.keep::<Burning>("burning");
    world.keep::<Molotov>("molotov");
    world.keep::<HasCharged>("has-charged");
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
