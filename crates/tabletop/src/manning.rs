//! Who mans a length of wall, and so has its cover and sees across it.
//!
//! Only the inside mans the wall of an enclosure. A free-standing length goes to whoever is there first. Horse mans nothing.

use adelante_engine::{Ground, Wall};
use adelante_geometry::{Base, Bounds, Inches, Point, within};

use crate::components::{Arm, AtWall};
use crate::table::{BOX_SLACK, Body, Table, box_round};

/// An enemy across a wall keeps a unit from manning it only if he is this near.
const RIVAL_REACH: Inches = 3.0;

/// The lengths that a unit mans where it stands. A garrison mans those at its loopholes.
pub fn manned_walls(table: &Table, unit: &Body) -> Vec<Wall> {
    if walls_near(table, unit.extent(&table.ground)).next().is_none() {
        return Vec::new();
    }
    let places: Vec<Base> = match unit.house {
        Some(house) => table.ground.feature(house).marks().map(Base::spot).collect(),
        None => unit.bases().collect(),
    };
    walls_manned_from(table, unit, &places)
}

/// The lengths that a unit would man from some places.
pub fn walls_manned_from(table: &Table, unit: &Body, places: &[Base]) -> Vec<Wall> {
    let near = walls_near(table, box_round(places.iter().copied()));
    near.filter(|wall| place_at(table, unit, wall, places.iter().copied()).is_some()).copied().collect()
}

/// Whether a wall, which his unit mans, shelters a figure. A tall one also hides those further back.
pub fn is_sheltered_by(ground: &Ground, wall: &Wall, figure: &Base, behind_wall: Inches) -> bool {
    (wall.kind.is_tall() || within(wall.gap_to(figure), behind_wall)) && !ground.is_outside(wall, figure.at())
}

/// A unit's place in the order of coming to walls, if it moved onto some bases. It keeps its place along one wall.
pub fn arrival_at_wall(table: &Table, unit: &Body, bases: &[Base]) -> Option<AtWall> {
    let mut is_at_wall = false;
    for wall in walls_near(table, box_round(bases.iter().copied())) {
        let Some(new) = bases.iter().find(|base| is_at(table, wall, base)) else { continue };
        is_at_wall = true;
        let stays = unit.bases().any(|old| is_at(table, wall, &old) && !are_across(wall, old.at(), new.at()));
        if stays && unit.house.is_none() {
            return unit.at_wall;
        }
    }
    if !is_at_wall {
        return None;
    }
    let latest = table.units().filter_map(|other| other.at_wall).max();
    Some(AtWall(latest.map_or(1, |latest| latest.0.saturating_add(1))))
}

/// The walls that something inside a box might be at.
pub fn walls_near<'a>(table: &'a Table, bounds: Bounds) -> impl Iterator<Item = &'a Wall> {
    let area = bounds.grown(reach(table) + Wall::THICKNESS);
    table.ground.walls.near(area).filter(move |wall| area.is_crossed_by(wall.line))
}

fn reach(table: &Table) -> Inches {
    table.rules.behind_wall.max(Wall::FIRING_STEP)
}

fn is_at(table: &Table, wall: &Wall, base: &Base) -> bool {
    within(wall.gap_to(base), reach(table))
}

fn are_across(wall: &Wall, one: Point, other: Point) -> bool {
    let side = |point: Point| wall.line.heading().vector().perp_dot(point - wall.line.from);
    side(one) * side(other) < 0.0
}

/// A vehicle can lie behind a low wall, but not use a firing step.
fn can_man(unit: &Body, wall: &Wall) -> bool {
    match unit.arm {
        Arm::Horse => false,
        Arm::Vehicle => !wall.kind.is_tall(),
        Arm::Foot | Arm::MachineGun | Arm::Gun => true,
    }
}

/// One of the places from which a unit mans a wall, if it does.
fn place_at(table: &Table, unit: &Body, wall: &Wall, mut places: impl Iterator<Item = Base>) -> Option<Point> {
    if !can_man(unit, wall) {
        return None;
    }
    let place = places.find(|place| is_at(table, wall, place) && !table.ground.is_outside(wall, place.at()))?.at();
    (unit.house.is_some() || !is_taken(table, unit, wall, place)).then_some(place)
}

/// Whether an enemy who came earlier mans the other side of a wall, opposite a unit.
fn is_taken(table: &Table, unit: &Body, wall: &Wall, place: Point) -> bool {
    let rivals = table.enemies_near(unit.side, unit.bounds.grown(RIVAL_REACH + BOX_SLACK));
    for rival in rivals.filter(|rival| rival.is_fighting_force() && rival.house.is_none()) {
        let came_first = (rival.at_wall, rival.id) < (unit.at_wall, unit.id);
        if !came_first || !rival.is_within(RIVAL_REACH, unit) {
            continue;
        }
        let opposite: Vec<Base> = rival.bases().filter(|base| are_across(wall, base.at(), place)).collect();
        if place_at(table, rival, wall, opposite.into_iter()).is_some() {
            return true;
        }
    }
    false
}
