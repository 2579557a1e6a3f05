//! What a scored battle's goals come to on the table: errands for some units, and places for the rest to attack or guard.

use adelante_engine::scenario::Gateway;
use adelante_engine::{Feature, FeatureId, Form, GoalStanding, TerrainKind, UnitId};
use adelante_geometry::{Heading, Inches, Path, Point, Segment, min_by_score};
use adelante_tabletop::goals::{AbandonedGun, Goals, is_at};
use adelante_tabletop::special::hidden::Suspects;
use adelante_tabletop::special::work::{is_at_work, is_for};
use adelante_tabletop::table::{Aim, Body, Goal, Quota};
use adelante_tabletop::terrain::doors::door;
use adelante_tabletop::terrain::going::surface_at;

use super::{Appraisal, Force, Role};

/// How far inside the edge a unit makes for, to leave the table.
const INSIDE_THE_EDGE: Inches = 0.8;
/// How far in front of the enemy's exit it is blocked.
const BEFORE_THE_EXIT: Inches = 10.0;
/// An enemy this near the way to an exit or a destination blocks it.
const BLOCKS_WITHIN: Inches = 8.0;
/// How far from a wall, or from the end of a bridge, a unit stands to work on it.
const WORKING_ROOM: Inches = 0.7;
/// An enemy whose middle is this near a place is at any work on it.
const AT_THE_WORK: Inches = 4.5;
/// How far out of a house a unit comes, to have room to form up.
const CLEAR_OF_THE_DOOR: Inches = 3.0;
/// An enemy within so many of his moves of an exit is about to leave by it.
const NEARLY_OFF: f64 = 2.0;
/// Troops within so many strides of a prize are its escort.
const ESCORTED_WITHIN: f64 = 1.3;
/// The turns that a march may take, beyond its length.
const TURNS_FOR_DELAYS: f64 = 1.5;
/// How many strides beyond a place that is being destroyed its workers are screened.
const SCREEN_AHEAD: f64 = 0.7;
/// With fewer turns than this in hand, troops wait for nothing.
const TURNS_TO_SPARE: f64 = 3.0;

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
            Aim::Exit(way, quota) => {
                self.clear_the_way(quota);
                let spots = self.spots_at(way);
                let exit_for = |from: Point| min_by_score(spots.iter().copied(), |at| at.distance(from));
                self.send(index, quota, Purpose::Leave(way.inwards.reversed()), &|unit| exit_for(unit.centre()));
            }
            Aim::Deliver(place, quota) => {
                let feature = table.ground.feature(*place);
                let field = self.field;
                self.clear_the_way(quota);
                self.clear_the_place(feature);
                self.send(index, quota, Purpose::Reach(*place), &|unit| Some(way_to(field, feature, unit)));
            }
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

    /// Of the errands from `first` on. Troops stay to fight for as long as they could still get there afterwards.
    fn put_off_journeys(&mut self, first: usize) {
        let field = self.field;
        for errand in &mut self.aims.errands[first..] {
            if let (Purpose::Leave(_) | Purpose::Reach(_), Some(force)) = (errand.purpose, field.friend(errand.unit)) {
                let march = force.at.distance(errand.to) / (field.stride * force.speed());
                errand.is_early = field.turns_to_go() > march + TURNS_FOR_DELAYS;
            }
        }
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

    /// Goes for the baggage that the enemy must get through, or guards it once it has been taken.
    fn waylay(&mut self, quota: &Quota) {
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

    fn raze(&mut self, place: &Feature) {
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
    fn add_quarries_at(&mut self, place: &Feature) {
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

    /// Attacks a unit, walks up to it if it has nobody to fight for it, or looks for it if it is hidden.
    fn go_for(&mut self, quarry: &Body) {
        if quarry.is_concealed {
            return self.search_for(quarry);
        }
        if let Some(gun) = self.goals.abandoned_guns().find(|abandoned| abandoned.gun == quarry.id) {
            return self.fetch(gun);
        }
        let Some(pose) = quarry.pose else { return };
        if quarry.side != self.field.side {
            self.aims.targets.push(pose.at);
            self.aims.quarries.push(quarry.id);
        }
        let has_a_taker = self.aims.errands.iter().any(|errand| errand.purpose == Purpose::Take(quarry.id));
        if (quarry.is_baggage || quarry.is_abandoned())
            && !has_a_taker
            && let Some(taker) = min_by_score(self.free(), |force| force.at.distance(pose.at))
        {
            let ground = self.field.ground;
            let nearest_base = min_by_score(quarry.bases().map(|base| base.at()), |at| at.distance(taker.at));
            let to = quarry.house.map(|house| door(ground, ground.feature(house), taker.at)).or(nearest_base);
            self.give(taker.unit, to.unwrap_or(pose.at), Purpose::Take(quarry.id));
            // One unit that dashes in among the escort is only shot down, and the prize taken back.
            let reach = self.field.stride * ESCORTED_WITHIN;
            let is_escorted = self.field.enemy_weight_within(reach, pose.at)
                > self.field.own_weight_within(reach, pose.at).max(taker.weight);
            if let Some(errand) = self.aims.errands.last_mut() {
                errand.is_early = is_escorted && self.field.turns_to_go() > TURNS_TO_SPARE;
            }
        }
    }

    fn fetch(&mut self, AbandonedGun { gun, at }: AbandonedGun) {
        self.aims.targets.push(at);
        if let Some(taker) = min_by_score(self.free(), |force| force.at.distance(at)) {
            self.give(taker.unit, at, Purpose::Take(gun));
        }
    }

    /// Up to half of the army looks in the places where it may be. With none to go by, it looks through the cover in turn.
    fn search_for(&mut self, quarry: &Body) {
        let suspects = self.suspects.iter().flat_map(|suspects| &suspects.0).filter(|it| it.unit == quarry.id);
        let mut places: Vec<Point> = suspects.map(|suspect| suspect.at).collect();
        if places.is_empty() {
            let is_cover = |it: &&Feature| {
                matches!(it.kind, TerrainKind::Wood | TerrainKind::House | TerrainKind::Rough | TerrainKind::Crops)
            };
            let cover: Vec<Point> =
                self.field.ground.features.iter().filter(is_cover).map(|it| it.outline.centre()).collect();
            let next = self.field.turn() as usize / TURNS_TO_SPARE as usize % cover.len().max(1);
            return self.aims.targets.push(cover.get(next).copied().unwrap_or_else(|| self.field.enemy_source()));
        }
        let from = self.field.main_body();
        places.sort_by(|one, other| one.distance(from).total_cmp(&other.distance(from)));
        self.aims.targets.extend(places.first());
        for at in places.into_iter().take(self.field.friends.len().div_ceil(2)) {
            if let Some(scout) = min_by_score(self.free(), |force| force.at.distance(at)) {
                let house = self.field.ground.find(TerrainKind::House, at);
                self.give(
                    scout.unit,
                    house.map_or(at, |house| door(self.field.ground, house, scout.at)),
                    Purpose::Search,
                );
            }
        }
    }
}

/// Into the middle of open ground, and up to anything that is built.
fn way_to(field: &Appraisal, place: &Feature, unit: &Body) -> Point {
    match place.kind {
        TerrainKind::House | TerrainKind::Tower => door(field.ground, place, unit.centre()),
        _ => place.outline.centre(),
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
