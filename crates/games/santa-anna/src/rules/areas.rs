//! The areas that a scenario can name.

use super::prelude::*;

pub const FORT: &str = "fort";
pub const SMOKE: &str = "smoke";
pub const BURNING: &str = "burning";

/// Whether a unit is in an area of one name, whichever side lists it.
pub fn is_in_area(table: &Table, name: &str, unit: &Body) -> bool {
    let mut areas = SideId::BOTH.into_iter().filter_map(|side| table.scenario.side(side).areas.get(name));
    areas.any(|area| area.contains(unit.centre()))
}

/// In its own side's fort, which no enemy has got into.
pub fn is_in_secure_fort(table: &Table, unit: &Body) -> bool {
    let Some(fort) = table.scenario.side(unit.side).areas.get(FORT) else { return false };
    if !fort.contains(unit.centre()) {
        return false;
    }
    let mut enemies = table.enemies_near(unit.side, fort.bounds()).flat_map(Body::bases);
    !enemies.any(|base| fort.contains(base.at()))
}
