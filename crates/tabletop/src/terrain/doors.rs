//! Where a house is entered, and whether a wall shuts it off.

use adelante_engine::{Feature, Ground, Wall};
use adelante_geometry::{Path, Point, Segment, min_by_score};

use crate::components::MovementClass;

/// The spot just outside a house that is nearest to `towards`, and clear of its neighbours and of any tall wall.
pub fn door(ground: &Ground, house: &Feature, towards: Point) -> Point {
    let outside = |face: Segment| {
        let sill = Segment::centred(face.middle(), face.heading(), (face.length() - 1.0).max(0.0));
        sill.nearest(towards) + face.heading().right().vector() * 0.45
    };
    let is_blocked =
        |door: &Point| !MovementClass::Legs.is_free(ground, *door, 0.2) || is_walled_off(ground, house, *door);
    let doors = house.outline.edges().map(outside);
    min_by_score(doors, |door| door.distance(towards) + if is_blocked(door) { 1e3 } else { 0.0 }).unwrap_or(towards)
}

/// Whether a tall wall stands between a point and the nearest part of a place, or along that part's edge.
pub fn is_walled_off(ground: &Ground, place: &Feature, from: Point) -> bool {
    if place.outline.contains(from) {
        return false;
    }
    let edge = place.outline.nearest_on_edge(from);
    let just_inside = edge.move_towards(place.outline.centre(), Wall::THICKNESS);
    Path::new(from, [edge, just_inside]).legs().any(|leg| ground.tall_wall_across(leg).is_some())
}
