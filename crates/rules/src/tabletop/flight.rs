//! Which way a unit runs.

use super::prelude::*;
use super::routing::starting_point;

/// A garrison leaves by the door that is nearest to a point this far away.
const WELL_CLEAR: Inches = 12.0;

/// Where a unit's flight begins, facing straight away from a danger, or else towards home.
pub fn start_of_flight(table: &Board<impl Mustered>, troop: &Body, danger: Option<Point>) -> Pose {
    let away = danger.and_then(|danger| Heading::between(danger, troop.centre()));
    let away = away.unwrap_or(table.field.side(troop.side).home);
    Pose::new(starting_point(table, troop, troop.centre() + away.vector() * WELL_CLEAR), away)
}
