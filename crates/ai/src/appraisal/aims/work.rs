//! Goals that are met by work on terrain.

use adelante_engine::{Feature, Form, TerrainKind};
use adelante_geometry::{Inches, Point, min_by_score};
use adelante_tabletop::special::work::{is_at_work, is_for};
use adelante_tabletop::terrain::doors::door;

use super::{Planner, Purpose};
use crate::appraisal::Appraisal;

/// How far from a wall, or from the end of a bridge, a unit stands to work on it.
const WORKING_ROOM: Inches = 0.7;
/// An enemy whose middle is this near a place is at any work on it.
const AT_THE_WORK: Inches = 4.5;
/// How far out of a house a unit comes, to have room to form up.
const CLEAR_OF_THE_DOOR: Inches = 3.0;
/// How many strides beyond a place that is being destroyed its workers are screened.
const SCREEN_AHEAD: f64 = 0.7;

impl Planner<'_> {
    pub(super) fn raze(&mut self, place: &Feature) {
        let table = self.field.table;
        if place.ruined {
            return;
        }
        let at = place.outline.centre();
        self.aims.doomed.push(place.id);
        self.turn_out_of(place);
        self.add_quarries_at(place);
        let is_held = self.field.enemies.iter().any(|enemy| place.outline.is_near_point(self.field.stride, enemy.at));
        let Some(task) = table.scenario.task_at(place.id) else { return self.aims.targets.push(at) };
        let at_work = self.field.friends.iter().find(|it| {
            is_for(task, it.unit) && is_at_work(table, task, it.unit) && self.aims.errand_of(it.unit.id).is_none()
        });
        // Where a town has room for one unit, nobody else can get at its houses.
        let is_round_it = |town| table.ground.feature(town).outline.contains(at);
        let garrison = || self.free().find(|it| is_for(task, it.unit) && it.unit.town.is_some_and(is_round_it));
        let nearest = || min_by_score(self.free().filter(|it| is_for(task, it.unit)), |it| it.at.distance(at));
        let confined = || {
            self.field.friends.iter().find(|it| {
                let can_get_there = table.bounds_of(it.unit).is_some_and(|bounds| bounds.overlaps(&place.outline));
                can_get_there && is_for(task, it.unit) && self.aims.errand_of(it.unit.id).is_none()
            })
        };
        let is_shut_out = self.field.enemies.iter().any(|enemy| enemy.unit.town.is_some_and(is_round_it));
        if let Some(worker) = at_work.or_else(garrison).or_else(nearest).or_else(confined).filter(|_| !is_shut_out) {
            self.give(worker.unit, way_to_work(self.field, place, worker.at), Purpose::Work(place.id));
        }
        let is_ours = self.field.friends.iter().any(|friend| place.outline.is_near_point(self.field.stride, friend.at));
        let danger = self.field.enemy_source();
        let screen = place.outline.nearest_on_edge(danger).move_towards(danger, self.field.stride * SCREEN_AHEAD);
        if is_held || !is_ours { self.aims.targets.push(at) } else { self.aims.posts.push(screen) }
    }

    /// Whoever stands at a place may work on it, or hold up the work.
    pub(super) fn add_quarries_at(&mut self, place: &Feature) {
        let near = self.field.enemies.iter().filter(|enemy| place.outline.is_near_point(AT_THE_WORK, enemy.at));
        self.aims.quarries.extend(near.map(|enemy| enemy.unit.id));
    }

    /// No work is done on a house with anybody in it.
    fn turn_out_of(&mut self, house: &Feature) {
        for friend in self.field.friends.iter().filter(|friend| friend.unit.house == Some(house.id)) {
            let way_out = door(self.field.ground, house, self.field.ground.size / 2.0);
            let outside = way_out.move_towards(house.outline.centre(), -CLEAR_OF_THE_DOOR);
            self.give(friend.unit, outside, Purpose::Work(house.id));
        }
    }
}

fn way_to_work(field: &Appraisal, place: &Feature, from: Point) -> Point {
    match (place.kind, &place.form) {
        (TerrainKind::House, _) => door(field.ground, place, from),
        (_, &Form::Block { centre, length, .. }) => {
            let ends = [-1.0, 1.0].map(|way| centre.offset(way * (length / 2.0 + WORKING_ROOM), 0.0));
            min_by_score(ends, |end| end.distance(from)).unwrap_or(centre.at)
        }
        _ => place.outline.nearest_on_edge(from).move_towards(from, WORKING_ROOM),
    }
}
