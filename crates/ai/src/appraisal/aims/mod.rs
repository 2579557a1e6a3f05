//! What a scored battle's goals come to on the table: errands for some units, and places for the rest to attack or guard.

mod journeys;
mod quarries;
mod work;

use adelante_engine::{FeatureId, GoalStanding, UnitId};
use adelante_geometry::{Heading, Inches, Point};
use adelante_tabletop::goals::Goals;
use adelante_tabletop::special::hidden::Suspects;
use adelante_tabletop::table::{Aim, Body, Goal};

use super::{Appraisal, Force, Role};

/// How far in front of the enemy's exit it is blocked.
const BEFORE_THE_EXIT: Inches = 10.0;
/// An enemy within so many of his moves of an exit is about to leave by it.
const NEARLY_OFF: f64 = 2.0;

/// A unit goes straight to a point, whatever else is going on.
#[derive(Clone, Copy)]
pub struct Errand {
    pub unit: UnitId,
    pub to: Point,
    pub purpose: Purpose,
    /// Whether there is time to spare, and other work to be done first.
    pub is_early: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Off the table, this way.
    Leave(Heading),
    Reach(FeatureId),
    Work(FeatureId),
    Take(UnitId),
    Search,
}

#[derive(Default)]
pub struct Aims {
    pub errands: Vec<Errand>,
    /// Where to attack, besides the places that are being fought for.
    pub targets: Vec<Point>,
    /// Where to stand in the enemy's way.
    pub posts: Vec<Point>,
    /// Its own baggage that must be kept.
    pub escorted: Vec<UnitId>,
    /// The enemy's guns, vehicles and baggage that it is to capture.
    pub prizes: Vec<UnitId>,
    /// The enemies who are about to score a goal, and those that a goal of its own names.
    pub quarries: Vec<UnitId>,
    /// What it means to destroy, and so keeps out of.
    pub doomed: Vec<FeatureId>,
}

impl Aims {
    pub fn errand_of(&self, unit: UnitId) -> Option<&Errand> {
        self.errands.iter().find(|errand| errand.unit == unit)
    }

    pub(super) fn of(field: &Appraisal, goals: &Goals, suspects: Option<&Suspects>) -> Self {
        let mut planner = Planner { field, goals, suspects, aims: Self::default() };
        let mut open: Vec<(usize, &Goal)> = Vec::new();
        for (place, goal, standing) in goals.standings(field.table) {
            match (goal.side == field.side, standing) {
                (true, GoalStanding::Open) => open.push((place, goal)),
                (true, GoalStanding::Held) => planner.keep(goal),
                (false, GoalStanding::Open | GoalStanding::Held) => planner.thwart(goal),
                _ => {}
            }
        }
        // Troops who have left can do nothing else, so journeys come last.
        open.sort_by_key(|(_, goal)| matches!(goal.aim, Aim::Exit(..) | Aim::Deliver(..)));
        let has_other_work = open.iter().any(|(_, goal)| matches!(goal.aim, Aim::Raze(_) | Aim::Capture(_)));
        for (place, goal) in open {
            let first = planner.aims.errands.len();
            planner.pursue(place, goal);
            if has_other_work && !planner.would_win_by(goal) {
                planner.put_off_journeys(first);
            }
        }
        planner.aims
    }
}

struct Planner<'a> {
    field: &'a Appraisal<'a>,
    goals: &'a Goals<'a>,
    suspects: Option<&'a Suspects>,
    aims: Aims,
}

impl<'a> Planner<'a> {
    fn pursue(&mut self, index: usize, goal: &Goal) {
        let table = self.field.table;
        match &goal.aim {
            Aim::Hold(_) => {}
            Aim::Exit(way, quota) => self.leave_by(index, way, quota),
            Aim::Deliver(place, quota) => self.deliver_to(index, table.ground.feature(*place), quota),
            Aim::Raze(places) => places.iter().for_each(|place| self.raze(table.ground.feature(*place))),
            Aim::Destroy(unit) => self.go_for(table.unit(*unit)),
            Aim::Capture(unit) => {
                self.aims.prizes.push(*unit);
                self.go_for(table.unit(*unit));
            }
            Aim::Break(units) => {
                let standing = units.iter().map(|unit| table.unit(*unit)).filter(|unit| unit.is_in_play());
                standing.for_each(|unit| self.go_for(unit));
            }
            Aim::Losses { .. } => {
                self.aims.targets.extend(self.field.nearest_enemy(self.field.main_body()).map(|it| it.at))
            }
        }
    }

    fn would_win_by(&self, goal: &Goal) -> bool {
        let table = self.field.table;
        let points = self.goals.points(table)[goal.side.index()] + goal.points;
        let mut results = table.scenario.scoring.iter().flat_map(|scoring| &scoring.results);
        results.any(|result| result.side == goal.side && result.points <= points)
    }

    fn keep(&mut self, goal: &Goal) {
        if let Aim::Capture(prize) = goal.aim {
            self.aims.escorted.push(prize);
        }
    }

    fn thwart(&mut self, goal: &Goal) {
        let table = self.field.table;
        let own_side = self.field.side;
        match &goal.aim {
            Aim::Exit(way, quota) => {
                let exit = way.line.nearest(self.field.enemy_source());
                self.aims.posts.push(exit + way.inwards.vector() * BEFORE_THE_EXIT);
                let is_nearly_off = |enemy: &&Force| {
                    quota.admits(enemy.unit)
                        && way.line.distance_to_point(enemy.at) < self.field.stride * enemy.speed() * NEARLY_OFF
                };
                self.aims.quarries.extend(self.field.enemies.iter().filter(is_nearly_off).map(|enemy| enemy.unit.id));
                self.waylay(quota);
            }
            Aim::Deliver(place, quota) => {
                self.aims.posts.push(table.ground.feature(*place).outline.centre());
                self.waylay(quota);
            }
            Aim::Raze(places) => {
                let standing = places.iter().map(|place| table.ground.feature(*place)).filter(|place| !place.ruined);
                for place in standing {
                    let at = place.outline.centre();
                    self.add_quarries_at(place);
                    let is_beset =
                        self.field.nearest_enemy(at).is_some_and(|it| it.at.distance(at) < self.field.stride * 2.0);
                    if is_beset { self.aims.targets.push(at) } else { self.aims.posts.push(at) }
                }
            }
            Aim::Capture(unit) | Aim::Destroy(unit) => match table.unit(*unit) {
                unit if unit.side != own_side => self.go_for(unit),
                unit if unit.is_present() => self.aims.escorted.push(unit.id),
                unit => {
                    self.aims.posts.extend(self.goals.abandoned_guns().find(|it| it.gun == unit.id).map(|it| it.at))
                }
            },
            Aim::Hold(_) | Aim::Break(_) | Aim::Losses { .. } => {}
        }
    }

    /// Steady troops that can march, and have no errand yet.
    fn free(&self) -> impl Iterator<Item = &'a Force<'a>> {
        let can_march = |it: &&Force| it.is_fighter() && !it.unit.takes_no_orders && it.role != Role::Guns;
        let is_unconfined = |it: &&Force| self.field.table.bounds_of(it.unit).is_none();
        self.field
            .friends
            .iter()
            .filter(can_march)
            .filter(is_unconfined)
            .filter(|it| self.aims.errand_of(it.unit.id).is_none())
    }

    fn give(&mut self, unit: &Body, to: Point, purpose: Purpose) {
        if self.aims.errand_of(unit.id).is_none() {
            self.aims.errands.push(Errand { unit: unit.id, to, purpose, is_early: false });
        }
    }
}
