//! Goals that are met by getting somewhere: off the table, or into a place.

use adelante_engine::scenario::Gateway;
use adelante_engine::{Feature, TerrainKind};
use adelante_geometry::{Inches, Path, Point, Segment, min_by_score};
use adelante_tabletop::goals::is_at;
use adelante_tabletop::table::{Body, Quota};
use adelante_tabletop::terrain::doors::door;
use adelante_tabletop::terrain::going::surface_at;

use super::{Planner, Purpose};
use crate::appraisal::Appraisal;

/// How far inside the edge a unit makes for, to leave the table.
const INSIDE_THE_EDGE: Inches = 0.8;
/// An enemy this near the way to an exit or a destination blocks it.
const BLOCKS_WITHIN: Inches = 8.0;
/// The turns that a march may take, beyond its length.
const TURNS_FOR_DELAYS: f64 = 1.5;

impl Planner<'_> {
    pub(super) fn leave_by(&mut self, goal: usize, way: &Gateway, quota: &Quota) {
        self.clear_the_way(quota);
        let spots = self.spots_at(way);
        let exit_for = |from: Point| min_by_score(spots.iter().copied(), |at| at.distance(from));
        self.send(goal, quota, Purpose::Leave(way.inwards.reversed()), &|unit| exit_for(unit.centre()));
    }

    pub(super) fn deliver_to(&mut self, goal: usize, place: &Feature, quota: &Quota) {
        let field = self.field;
        self.clear_the_way(quota);
        self.clear_the_place(place);
        self.send(goal, quota, Purpose::Reach(place.id), &|unit| Some(way_to(field, place, unit)));
    }

    /// Of the errands from `first` on. Troops stay to fight for as long as they could still get there afterwards.
    pub(super) fn put_off_journeys(&mut self, first: usize) {
        let field = self.field;
        for errand in &mut self.aims.errands[first..] {
            if let (Purpose::Leave(_) | Purpose::Reach(_), Some(force)) = (errand.purpose, field.friend(errand.unit)) {
                let march = force.at.distance(errand.to) / (field.stride * force.speed());
                errand.is_early = field.turns_to_go() > march + TURNS_FOR_DELAYS;
            }
        }
    }

    /// Goes for the baggage that the enemy must get through, or guards it once it has been taken.
    pub(super) fn waylay(&mut self, quota: &Quota) {
        let table = self.field.table;
        for baggage in quota.units.iter().map(|unit| table.unit(*unit)).filter(|it| it.is_baggage && it.is_present()) {
            if baggage.side == self.field.side {
                self.aims.escorted.push(baggage.id);
            } else {
                self.go_for(baggage);
            }
        }
    }

    /// Sets troops to work on any wall across a road, if there are wagons to get through.
    fn clear_the_way(&mut self, quota: &Quota) {
        let table = self.field.table;
        if !quota.units.iter().any(|unit| table.unit(*unit).is_baggage) {
            return;
        }
        for wall in table.ground.all(TerrainKind::WallLine).filter(|wall| table.scenario.task_at(wall.id).is_some()) {
            let bars_a_road = table.ground.all(TerrainKind::Road).any(|road| road.outline.overlaps(&wall.outline));
            if bars_a_road && !self.aims.doomed.contains(&wall.id) {
                self.raze(wall);
            }
        }
    }

    /// Nothing is delivered to a place until the enemy has been driven out of it.
    fn clear_the_place(&mut self, place: &Feature) {
        let table = self.field.table;
        for enemy in self.field.enemies.iter().filter(|it| it.unit.is_fighting_force() && is_at(table, it.unit, place))
        {
            self.aims.targets.push(enemy.at);
            self.aims.quarries.push(enemy.unit.id);
        }
    }

    /// Sends every unit that a goal names, or else the nearest troops and one to spare.
    fn send(&mut self, goal: usize, quota: &Quota, purpose: Purpose, way_for: &dyn Fn(&Body) -> Option<Point>) {
        let table = self.field.table;
        let mut goers: Vec<&Body> = quota.units.iter().map(|unit| table.unit(*unit)).collect();
        if goers.is_empty() {
            let distance = |unit: &Body| way_for(unit).map_or(0.0, |to| to.distance(unit.centre()));
            goers.extend(self.free().map(|force| force.unit).filter(|unit| !self.goals.has_counted(goal, unit.id)));
            goers.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
            goers.truncate(quota.count + 1);
        }
        for unit in goers.into_iter().filter(|unit| unit.is_in_play() && !self.goals.has_counted(goal, unit.id)) {
            if unit.side != self.field.side {
                self.go_for(unit);
            } else if let Some(to) = way_for(unit) {
                self.give(unit, to, purpose);
                self.aims.escorted.extend(unit.is_baggage.then_some(unit.id));
                self.clear_the_road(unit, to);
            }
        }
    }

    /// The rest attack the first enemy who stands in the way of a unit that must get through.
    fn clear_the_road(&mut self, unit: &Body, to: Point) {
        let Some(pose) = unit.pose else { return };
        let road = Segment::new(pose.at, to);
        let in_the_way =
            self.field.enemies.iter().filter(|it| it.is_fighter() && road.distance_to_point(it.at) < BLOCKS_WITHIN);
        if let Some(enemy) = min_by_score(in_the_way, |enemy| enemy.at.distance(road.from))
            && !self.aims.quarries.contains(&enemy.unit.id)
        {
            self.aims.targets.push(enemy.at);
            self.aims.quarries.push(enemy.unit.id);
        }
    }

    /// The open ground at a way off the table.
    fn spots_at(&self, way: &Gateway) -> Vec<Point> {
        if let Some(road) = &way.road {
            return vec![road.pose_at(INSIDE_THE_EDGE).at];
        }
        let edge = Path::new(way.line.from, [way.line.to]);
        let inland = self.field.ground.bounds().grown(-INSIDE_THE_EDGE / 2.0);
        let spots = edge.stations(2.0).map(|pose| pose.at + way.inwards.vector() * INSIDE_THE_EDGE);
        spots.filter(|at| inland.contains(*at) && !surface_at(self.field.ground, *at).is_closed()).collect()
    }
}

/// Into the middle of open ground, and up to anything that is built.
fn way_to(field: &Appraisal, place: &Feature, unit: &Body) -> Point {
    match place.kind {
        TerrainKind::House | TerrainKind::Tower => door(field.ground, place, unit.centre()),
        _ => place.outline.centre(),
    }
}
