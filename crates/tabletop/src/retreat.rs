//! The one search for where a beaten unit goes: away from what beat it, clear of every steady enemy, and towards home.

use adelante_engine::SideId;
use adelante_geometry::{Base, Bounds, Heading, Inches, Path, Point, Segment, within};

use crate::components::Formation;
use crate::movement::UnitMoved;
use crate::movement::journey::{EDGE_MARGIN, Facing, Journey, PAST_FRIENDS};
use crate::movement::pathfinder::{Pathfinder, starting_point};
use crate::movement::route::{Route, SlowedBy};
use crate::placing::{Nearness, Placing};
use crate::table::{Body, Table};

/// Lines of retreat are tried this many degrees apart, all the way round.
const HEADING_STEP: f64 = 15.0;
/// How many blocked lines are given a way round. Routes are slow to find.
const MAX_DETOURS: usize = 8;
/// A unit that cannot get this far has not got away.
const MIN_RETREAT: Inches = 3.0;
/// Nor has one that ends this near to the enemy, if it was stopped or has gone towards him.
pub const AT_CLOSE_QUARTERS: Inches = 2.0;
/// A unit with less than this to go to the table's edge is at it.
const AT_THE_EDGE: Inches = 1.0;
/// A garrison leaves by the door that is nearest to a point this far away.
const WELL_CLEAR: Inches = 12.0;
/// An enemy further off than this puts no pressure on a retreat.
const PRESSURE_REACH: Inches = 18.0;
/// A unit that ends less than this much nearer to the enemy is no nearer.
const NO_NEARER: Inches = 0.25;

// What each thing is worth to a way out, where going straight away from the danger is worth 1.
const TOWARDS_HOME: f64 = 0.1;
const AWAY_FROM_HOME: f64 = -1.2;
const PRESSURE: f64 = -2.0;
const CLIMBING: f64 = -0.5;
const CUT_SHORT: f64 = -3.0;
/// For a way that ends nearer the enemy, or that goes less than half of the distance.
const LAST_RESORT: f64 = -20.0;
/// A way that could be worth no more than this above the best so far is not tried.
const NEGLIGIBLE: f64 = 0.01;

/// What a rule set asks of a forced move.
pub struct Retreat<'a> {
    /// Straight away from what caused it; `None` if the unit only makes for home.
    pub away: Option<Heading>,
    pub distance: Inches,
    /// A way that is blocked before this is no way out.
    pub min_distance: Inches,
    pub formation: Formation,
    pub facing: Facing,
    /// Whether the rules forbid it to turn more than a right angle from `away`.
    pub must_keep_away: bool,
    /// Whether it can get over a tall wall that nobody defends.
    pub can_climb: bool,
    /// Whether it may run off the table, if it is at the edge already.
    pub can_leave: bool,
    /// How far along a route it gets, if the going slows it.
    pub pace: Option<&'a dyn Fn(&Route) -> Inches>,
    /// The rule set's own objections to where it ends.
    pub can_end: &'a dyn Fn(&Placing) -> bool,
}

pub enum WayOut {
    Runs(Box<Run>),
    LeavesTable,
}

impl WayOut {
    /// For a retreat that cannot leave the table, and so is always a run.
    pub fn run(self) -> Option<Box<Run>> {
        match self {
            Self::Runs(run) => Some(run),
            Self::LeavesTable => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub journey: Journey,
    /// The part of the journey that is made.
    pub path: Path,
    pub placing: Placing,
    pub meets_edge: bool,
    /// Whether something stopped it before its distance.
    pub is_cut_short: bool,
    pub climbs: bool,
    pub slowed_by: Option<SlowedBy>,
}

impl Run {
    /// The move that makes it.
    pub fn to_move(&self) -> UnitMoved {
        UnitMoved { unit: self.journey.unit, path: self.path.clone(), placing: self.placing.clone() }
    }
}

/// Straight away from a danger.
pub fn away_from(danger: Point, unit: &Body) -> Option<Heading> {
    Heading::between(danger, unit.centre())
}

/// Where a unit's flight along some heading begins: at its front, or at a door of its house.
pub fn start_of_flight(table: &Table, unit: &Body, heading: Heading) -> Point {
    starting_point(table, unit, unit.centre() + heading.vector() * WELL_CLEAR)
}

/// From some bases to the nearest steady enemy; infinite if there is none.
pub fn gap_to_enemy(table: &Table, side: SideId, bases: &[Base]) -> Inches {
    let mut gap = f64::INFINITY;
    for theirs in table.enemies_of(side).filter(|enemy| enemy.is_fighting_force()).flat_map(|enemy| enemy.bases()) {
        gap = bases.iter().fold(gap, |gap, mine| mine.gap_under(gap, &theirs));
    }
    gap
}

/// Whether a unit would be nearer to a steady enemy than it now is to any.
pub fn ends_nearer_the_enemy(table: &Table, unit: &Body, placing: &Placing) -> bool {
    let now = gap_to_enemy(table, unit.side, &Vec::from_iter(unit.bases()));
    gap_to_enemy(table, unit.side, &placing.bases()) < now - NO_NEARER
}

impl Retreat<'_> {
    /// A retreat of so far, whatever the going, by troops who neither climb nor leave the table.
    pub fn new(away: Option<Heading>, distance: Inches, formation: Formation, facing: Facing) -> Self {
        Self {
            away,
            distance,
            min_distance: distance.min(MIN_RETREAT),
            formation,
            facing,
            must_keep_away: false,
            can_climb: false,
            can_leave: false,
            pace: None,
            can_end: &|_| true,
        }
    }

    /// The best way out, if the unit has any.
    pub fn search(&self, table: &Table, unit: &Body) -> Option<WayOut> {
        let mut search = Search::new(table, unit, self);
        if self.away.is_none()
            && let Some(route) = search.way_home()
        {
            search.weigh(route, Some(1.0));
        }
        let mut lines: Vec<Line> = search.headings().into_iter().map(|heading| search.line(heading)).collect();
        lines.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        for line in lines {
            if search.best.as_ref().is_some_and(|(worth, _)| worth + NEGLIGIBLE >= line.promise) {
                break;
            }
            search.follow(&line);
        }
        search.best.map(|(_, way)| way)
    }
}

/// A straight line of retreat, as far as it is wanted or to the table's edge.
struct Line {
    leg: Segment,
    /// What it is worth if nothing is in the way.
    promise: f64,
}

struct Search<'a> {
    table: &'a Table<'a, 'a>,
    unit: &'a Body,
    retreat: &'a Retreat<'a>,
    finder: Pathfinder<'a>,
    /// The nearest part of its own edge, or the road that it came by.
    home: Point,
    homeward: Heading,
    detours_left: usize,
    best: Option<(f64, WayOut)>,
}

impl<'a> Search<'a> {
    fn new(table: &'a Table<'a, 'a>, unit: &'a Body, retreat: &'a Retreat<'a>) -> Self {
        let own_side = table.scenario.side(unit.side);
        let start = start_of_flight(table, unit, retreat.away.unwrap_or(own_side.home));
        let inland = table.ground.bounds().grown(-EDGE_MARGIN);
        let own_edge = (start + own_side.home.vector() * table.ground.size.length()).clamp(inland.min, inland.max);
        let road = own_side.entry.as_ref().map(|road| road.pose_at(EDGE_MARGIN).at);
        let to_road = road.filter(|road| road.distance(start) > AT_THE_EDGE).and_then(|it| Heading::between(start, it));
        Self {
            table,
            unit,
            retreat,
            finder: Pathfinder::new(table, unit, start, None),
            home: road.unwrap_or(own_edge),
            homeward: to_road.unwrap_or(own_side.home),
            detours_left: MAX_DETOURS,
            best: None,
        }
    }

    /// From straight away, turning more and more to either side.
    fn headings(&self) -> Vec<Heading> {
        let straight = self.retreat.away.unwrap_or(self.homeward);
        let widest_turn = if self.retreat.must_keep_away { 90.0 } else { 180.0 };
        let mut headings = vec![straight];
        for step in 1..=(widest_turn / HEADING_STEP) as u32 {
            let turn = f64::from(step) * HEADING_STEP;
            headings.extend([straight.turned(-turn), straight.turned(turn)]);
        }
        headings
    }

    fn line(&self, heading: Heading) -> Line {
        let start = start_of_flight(self.table, self.unit, heading);
        let inland = self.table.ground.bounds().grown(-EDGE_MARGIN / 2.0);
        let mut length = self.retreat.distance + PAST_FRIENDS;
        for axis in 0..2 {
            let step = heading.vector()[axis];
            let edge = if step > 0.0 { inland.max[axis] } else { inland.min[axis] };
            if step.abs() > 1e-6 {
                length = length.min(((edge - start[axis]) / step).max(0.0));
            }
        }
        let leg = Segment::new(start, start + heading.vector() * length);
        let wanted = Path::new(leg.from, [leg.to]).truncated(self.retreat.distance);
        Line { leg, promise: self.worth_of_heading(heading) + self.pressure_on(&wanted) }
    }

    fn way_home(&self) -> Option<Path> {
        let start = start_of_flight(self.table, self.unit, self.homeward);
        let stops = Path::new(start, [self.finder.stop_short(start, self.home)]);
        Some(self.finder.route(&stops, |route| route.path.length())?.path)
    }

    /// Tries a line as it is or, if it is blocked, over the wall, round the obstacle and up to it.
    fn follow(&mut self, line: &Line) {
        let whole = Path::new(line.leg.from, [line.leg.to]);
        if line.leg.length() < AT_THE_EDGE {
            if self.retreat.can_leave && whole.legs().all(|leg| self.finder.can_go_straight(leg)) {
                self.keep_if_best(line.promise, WayOut::LeavesTable);
            }
            return;
        }
        let open = self.open_part(line.leg, |leg| self.finder.can_go_straight(leg));
        let is_blocked = !within(self.retreat.distance.min(line.leg.length()), open.length());
        self.weigh(open.clone(), None);
        if !is_blocked {
            return;
        }
        if self.retreat.can_climb {
            let climbed = self.open_part(line.leg, |leg| self.can_climb_along(leg));
            if climbed.length() > open.length() + AT_THE_EDGE {
                self.weigh(climbed, None);
            }
        }
        let goal = self.finder.stop_short(line.leg.from, line.leg.to);
        if self.detours_left > 0 && goal.distance(line.leg.from) > open.length() + AT_THE_EDGE {
            self.detours_left -= 1;
            if let Some(route) = self.finder.route(&Path::new(line.leg.from, [goal]), |route| route.path.length()) {
                self.weigh(route.path, None);
            }
        }
    }

    /// As much of a leg as is open, found by halving.
    fn open_part(&self, leg: Segment, is_open: impl Fn(Segment) -> bool) -> Path {
        const HALVINGS: u32 = 8;
        if is_open(leg) {
            return Path::new(leg.from, [leg.to]);
        }
        let mut open = 0.0;
        let mut blocked = 1.0;
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(open, blocked);
            if is_open(Segment::new(leg.from, leg.at(middle))) { open = middle } else { blocked = middle }
        }
        Path::new(leg.from, [leg.at(open)])
    }

    /// Beaten men climb out of an enclosure, and never into one.
    fn can_climb_along(&self, leg: Segment) -> bool {
        let ground = &self.table.ground;
        let mut crossed = ground.walls_across(leg).filter(|wall| wall.kind.is_tall());
        self.finder.can_go_straight_over_walls(leg) && !crossed.any(|wall| ground.is_outside(wall, leg.from))
    }

    /// Makes the run along a path, and keeps it if it is the best so far. Its direction's worth may be given.
    fn weigh(&mut self, path: Path, direction_worth: Option<f64>) {
        let Some(run) = self.run_along(path) else { return };
        let Some(heading) = Heading::between(run.path.start(), run.path.end()) else { return };
        let turns_back = self.retreat.away.is_some_and(|away| !away.is_within(90.0, heading));
        let is_nearer = ends_nearer_the_enemy(self.table, self.unit, &run.placing);
        let is_into_their_arms = || gap_to_enemy(self.table, self.unit.side, &run.placing.bases()) < AT_CLOSE_QUARTERS;
        if turns_back && (self.retreat.must_keep_away || is_nearer) {
            return;
        }
        if (is_nearer || run.is_cut_short) && is_into_their_arms() {
            return;
        }
        // A unit that is shut in does not pace up and down.
        let is_feeble = run.is_cut_short && run.path.length() < self.retreat.distance / 2.0;
        if is_feeble && self.retreat.away.is_none() && !self.homeward.is_within(45.0, heading) {
            return;
        }
        let mut worth = direction_worth.unwrap_or(self.worth_of_heading(heading)) + self.pressure_on(&run.path);
        if run.is_cut_short {
            worth += CUT_SHORT * (1.0 - run.path.length() / self.retreat.distance);
        }
        if run.climbs {
            worth += CLIMBING;
        }
        if is_nearer || is_feeble {
            worth += LAST_RESORT;
        }
        self.keep_if_best(worth, WayOut::Runs(Box::new(run)));
    }

    fn run_along(&self, path: Path) -> Option<Run> {
        let retreat = self.retreat;
        if path.length() < retreat.min_distance.min(AT_THE_EDGE) {
            return None;
        }
        let route = Route::new(self.table, path);
        let whole_length = route.path.length();
        let reach = retreat.pace.map_or(retreat.distance, |pace| pace(&route)).min(whole_length);
        let journey = Journey {
            nearness: Nearness::Desperate,
            ..Journey::new(self.unit, route, retreat.formation, retreat.facing)
        };
        let stop = journey.run(self.table, reach)?;
        let placing = stop.placing.filter(retreat.can_end)?;

        let has_room = within(reach, stop.distance);
        let meets_edge = journey.meets_edge(self.table, reach) && reach - stop.distance < MIN_RETREAT;
        let is_blocked = within(whole_length, reach) && !within(retreat.distance, whole_length);
        let is_cut_short = !meets_edge && (is_blocked || !has_room);
        if is_cut_short && !within(retreat.min_distance, stop.distance) {
            return None;
        }
        let path = journey.route.path.truncated(stop.distance);
        let climbs = path.legs().any(|leg| self.table.ground.tall_wall_across(leg).is_some());
        let slowed_by = if within(retreat.distance, reach) { None } else { journey.route.slowed_by(reach) };
        Some(Run { journey, path, placing, meets_edge, is_cut_short, climbs, slowed_by })
    }

    fn keep_if_best(&mut self, worth: f64, way: WayOut) {
        if self.best.as_ref().is_none_or(|(best, _)| worth > *best) {
            self.best = Some((worth, way));
        }
    }

    fn worth_of_heading(&self, heading: Heading) -> f64 {
        let towards_home = heading.vector().dot(self.homeward.vector());
        let Some(away) = self.retreat.away else { return towards_home };
        let from_home = towards_home.min(0.0);
        heading.vector().dot(away.vector()) + TOWARDS_HOME * towards_home + AWAY_FROM_HOME * from_home * from_home
    }

    /// The cost of closing with steady enemies, on the way and at the end.
    fn pressure_on(&self, path: &Path) -> f64 {
        let felt_at = |gap: Inches| {
            let nearness = (1.0 - gap / PRESSURE_REACH).max(0.0);
            nearness * nearness
        };
        let mut added = 0.0;
        let in_reach = Bounds::of(path.points().iter().copied()).grown(PRESSURE_REACH);
        for enemy in self.table.enemies_near(self.unit.side, in_reach).filter(|enemy| enemy.is_fighting_force()) {
            let mut nearest = f64::INFINITY;
            for leg in path.legs().filter(|leg| enemy.bounds.grown(PRESSURE_REACH).is_crossed_by(*leg)) {
                nearest = enemy.bases().fold(nearest, |nearest, base| nearest.min(base.gap_to_segment(leg)));
            }
            if nearest < PRESSURE_REACH {
                let at_start = felt_at(enemy.gap_to_point(path.start()));
                added += (felt_at(nearest) - at_start).max(0.0);
                added += (felt_at(enemy.gap_to_point(path.end())) - at_start).max(0.0);
            }
        }
        PRESSURE * added
    }
}
