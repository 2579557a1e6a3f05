//! What is drawn round a unit: its field of fire, or the ground that an officer commands.

use adelante_geometry::Outline;

use super::prelude::*;
use crate::profile::Profile;
use crate::rules::fire::Gunnery;

/// How many corners make an officer's reach look round.
const CORNERS_DRAWN: u32 = 72;

/// A unit's arc, with a gun's canister range inside it.
pub fn field_of_fire(table: &Table, gunnery: &Gunnery, unit: &Body, profile: &Profile) -> Vec<Mark> {
    if profile.weapon.is_none() {
        return Vec::new();
    }
    let arms = gunnery.arms(unit);
    let mut marks = Vec::new();
    if let Some(gun) = profile.gun() {
        marks.extend(arms.field_of_fire(&table.ground, unit, gun.canister.min(profile.range())));
    }
    marks.extend(arms.field_of_fire(&table.ground, unit, profile.range()));
    marks
}

/// It is measured from the edge of his base.
pub fn officers_reach(charts: &Charts, officer: &Body) -> Option<Mark> {
    let base = officer.bases().next()?;
    let spine = base.spine();
    let reach = charts.officers_reach + base.size.radius();
    Some(Mark::Area(Outline::hull([spine.from, spine.to], reach, CORNERS_DRAWN), Tone::Guide))
}
