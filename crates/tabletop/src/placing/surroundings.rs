//! What lies round the place where a unit would stand, and what that forbids to one base or to the whole body.

use adelante_engine::{Feature, UnitId, Wall};
use adelante_geometry::{Base, Bounds, Inches, Point, Pose, Segment, TOLERANCE, min_by_score, within};
use bevy_ecs::prelude::*;

use super::{Nearness, Obstacle, Stance};
use crate::components::Arm;
use crate::table::{Body, Fire, Table, box_round, hull_round};
use crate::terrain::doors::is_walled_off;
use crate::terrain::going::surface_at;
use crate::terrain::movement_class::{closed_ground_across, solids_near};

/// The room that a charger leaves to the enemies that it has not charged.
const NOT_TOUCHING: Inches = 0.5;

/// Another unit's base.
#[derive(Clone, Copy)]
struct Neighbour {
    base: Base,
    /// The space to leave it.
    room: Inches,
    obstacle: Obstacle,
}

pub struct Surroundings<'a> {
    table: &'a Table<'a, 'a>,
    unit: &'a Body,
    neighbours: Vec<Neighbour>,
    /// The houses that it must keep off, and the enemy in each.
    enemy_houses: Vec<(&'a Feature, UnitId)>,
    fires: Vec<Fire>,
    walls: Vec<&'a Wall>,
    /// The walls that nobody may be across from his comrades, or he would cross them for nothing.
    dividing_walls: Vec<&'a Wall>,
}

/// What would keep a unit's foremost base from a spot, if anything would.
pub fn obstacle_at(table: &Table, unit: &Body, stance: &Stance) -> Option<Obstacle> {
    let lead = Base::new(stance.front, unit.piece.or(unit.men.first().copied())?.size);
    Surroundings::new(table, unit, stance, box_round(std::iter::once(lead))).obstacle_to(&lead)
}

impl<'a> Surroundings<'a> {
    /// For bases that stay inside `area`.
    pub fn new(table: &'a Table<'a, 'a>, unit: &'a Body, stance: &Stance, area: Bounds) -> Self {
        let mut neighbours = Vec::new();
        let within_sight = area.grown(table.rules.keep_off);
        for other in others(table, unit, within_sight).filter(|other| other.bounds.meets(within_sight)) {
            let room = match stance.nearness {
                _ if other.side == unit.side || !other.is_present() => 0.0,
                Nearness::KeepsOff => table.rules.keep_off,
                Nearness::Charges(target) if target != other.id => NOT_TOUCHING,
                Nearness::Charges(_) | Nearness::Desperate => 0.0,
            };
            let obstacle = if room > 0.0 { Obstacle::Enemy(other.id) } else { Obstacle::Troops(other.id) };
            let near = other.bases().filter(|base| area.grown(base.size.reach() + room).contains(base.at()));
            neighbours.extend(near.map(|base| Neighbour { base, room, obstacle }));
        }
        let keeps_off = stance.nearness == Nearness::KeepsOff;
        let mut enemy_houses = Vec::new();
        for enemy in table.enemies_near(unit.side, within_sight).filter(|enemy| keeps_off && enemy.is_fighting_force())
        {
            let house = enemy.house.map(|house| table.ground.feature(house));
            enemy_houses.extend(house.filter(|it| it.outline.bounds().meets(within_sight)).map(|it| (it, enemy.id)));
        }
        let touching = area.grown(Wall::THICKNESS);
        let walls: Vec<&Wall> =
            table.ground.walls.near(touching).filter(|wall| touching.is_crossed_by(wall.line)).collect();
        let dividing_walls = walls.iter().copied().filter(|wall| !is_crossing(unit, stance, wall)).collect();
        Self { table, unit, neighbours, enemy_houses, fires: table.fires(), walls, dividing_walls }
    }

    /// Why a base cannot stand here, if it cannot.
    pub fn obstacle_to(&self, base: &Base) -> Option<Obstacle> {
        let ground = &self.table.ground;
        if !ground.holds(base) {
            return Some(Obstacle::TableEdge);
        }
        // An enemy at the foot of a tall wall does not keep its garrison from the other side.
        let is_too_near = |other: &&Neighbour| {
            base.crowds(&other.base, other.room)
                && (base.overlaps(&other.base)
                    || ground.tall_wall_across(Segment::new(base.at(), other.base.at())).is_none())
        };
        if let Some(other) = self.neighbours.iter().find(is_too_near) {
            return Some(other.obstacle);
        }
        for &(house, enemy) in &self.enemy_houses {
            if !within(self.table.rules.keep_off, house.outline.gap_to(base))
                && !is_walled_off(ground, house, base.at())
            {
                return Some(Obstacle::Enemy(enemy));
            }
        }
        let radius = base.size.radius() - TOLERANCE;
        let spine = base.spine();
        if let Some(solid) = solids_near(ground, spine, radius).find(|it| it.outline.is_nearer_than(radius, spine)) {
            return Some(Obstacle::Building(solid.id));
        }
        if let Some(wall) = self.walls.iter().find(|wall| wall.gap_to(base) < -TOLERANCE) {
            return Some(Obstacle::Wall(wall.kind));
        }
        if self.fires.iter().any(|fire| base.gap_to_point(fire.centre) < fire.radius) {
            return Some(Obstacle::Fire);
        }
        let surface = surface_at(ground, base.at());
        surface.is_closed_to(self.unit.arm).then_some(Obstacle::Ground(surface, self.unit.arm))
    }

    /// The wall, if there is one, that would part a figure at one end of a line from a comrade at the other.
    pub fn wall_across(&self, line: Segment) -> Option<Obstacle> {
        let wall = self.dividing_walls.iter().find(|wall| wall.line.crossing(line).is_some())?;
        Some(Obstacle::Wall(wall.kind))
    }

    /// Whatever would keep a figure from stepping along a line.
    pub fn barrier_across(&self, line: Segment) -> Option<Obstacle> {
        let ground = &self.table.ground;
        if let Some(solid) = solids_near(ground, line, 0.0).find(|solid| solid.outline.meets(line)) {
            return Some(Obstacle::Building(solid.id));
        }
        let closed = closed_ground_across(ground, line).map(|surface| Obstacle::Ground(surface, self.unit.arm));
        closed.or_else(|| self.wall_across(line))
    }

    /// Checks that every base is chained to the one nearest `front`, by steps of at most `max_gap` that cross nothing.
    pub fn check_connected(&self, front: Point, bases: &[Base], max_gap: Inches) -> Result<(), Obstacle> {
        let mut strays = bases.to_vec();
        let Some(nearest) = min_by_score(0..strays.len(), |place| strays[*place].at().distance(front)) else {
            return Ok(());
        };
        let first = strays.swap_remove(nearest);
        if let Some(barrier) = self.barrier_across(Segment::new(front, first.at())) {
            return Err(barrier);
        }
        let mut to_follow = vec![first];
        let mut parted_by = Obstacle::NoRoom;
        while let Some(joined) = to_follow.pop() {
            strays.retain(|stray| {
                if !joined.crowds(stray, max_gap) {
                    return true;
                }
                let barrier = self.barrier_across(Segment::new(joined.at(), stray.at()));
                match barrier {
                    Some(barrier) => parted_by = barrier,
                    None => to_follow.push(*stray),
                }
                barrier.is_some()
            });
        }
        if strays.is_empty() { Ok(()) } else { Err(parted_by) }
    }

    /// Checks that the ground which some bases span is no part of the ground that another unit spans.
    pub fn check_unmingled(&self, bases: &[Base]) -> Result<(), Obstacle> {
        let bounds = box_round(bases.iter().copied());
        let hull = std::cell::LazyCell::new(|| hull_round(bases.iter().copied()));
        for other in others(self.table, self.unit, bounds).filter(|other| other.house.is_none()) {
            let tow = self.table.tow_of(other).into_iter().flat_map(|gun| gun.bases());
            if other.bounds.meets(bounds) && hull.overlaps(&hull_round(other.bases().chain(tow))) {
                return Err(Obstacle::Troops(other.id));
            }
        }
        Ok(())
    }
}

/// Every unit near an area but this one and its tow.
fn others<'a>(table: &'a Table, unit: &'a Body, area: Bounds) -> impl Iterator<Item = &'a Body> {
    table.near(area).filter(|other| other.id != unit.id && other.towed_by != Some(unit.id))
}

/// Whether a unit is part of the way over a low wall: its head has crossed, and its rear need not have.
fn is_crossing(unit: &Body, stance: &Stance, wall: &Wall) -> bool {
    if wall.kind.is_tall() || unit.arm == Arm::Vehicle {
        return false;
    }
    let has_crossed = stance.trail.as_ref().is_some_and(|trail| trail.first_crossing(wall.line).is_some());
    let is_astride = |pose: Pose| unit.bases().any(|it| wall.line.crossing(Segment::new(pose.at, it.at())).is_some());
    has_crossed || unit.house.is_none() && unit.pose.is_some_and(is_astride)
}
