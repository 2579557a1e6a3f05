//! A way between two points, turning only at corners and landmarks. It is the cheapest, or within a few percent of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use crate::{Inches, Path, Point, Segment, within};

/// Costs are searched as whole numbers of this many to the inch.
const STEPS_PER_INCH: f64 = 1e4;
/// A search that has settled this many points looks to see whether its goal is shut in, or it might try the whole table.
const SETTLED_BEFORE_DOUBT: usize = 24;
/// The most points that it will count as shut in with the goal.
const LARGEST_POCKET: usize = 32;

/// Places where a route may turn, and the remembered cost of the legs between neighbours.
///
/// A network serves one kind of mover on one state of the ground: every call must price legs alike.
#[derive(Debug)]
pub struct Network {
    /// The landmarks, and then the stepping stones.
    turns: Vec<Point>,
    landmarks: usize,
    /// The legs out of each turn, in the order of the turns that they lead to.
    legs: Vec<OnceLock<Box<[Leg]>>>,
}

/// Costs are in steps.
#[derive(Debug)]
struct Leg {
    to: u32,
    at_least: u32,
    /// `None` if the leg is closed.
    cost: OnceLock<Option<u32>>,
}

impl Network {
    /// A search joins only turns that are this near, so that its work grows with the table's area and not with the
    /// square of it. The route is pulled straight afterwards.
    pub const LONGEST_LEG: Inches = 18.0;

    /// A network that turns at `landmarks`, and crosses the open ground between them by `stepping_stones`.
    pub fn new(landmarks: Vec<Point>, stepping_stones: Vec<Point>) -> Self {
        let turns = [landmarks.as_slice(), &stepping_stones].concat();
        Self { legs: turns.iter().map(|_| OnceLock::new()).collect(), turns, landmarks: landmarks.len() }
    }

    pub(crate) fn landmarks(&self) -> &[Point] {
        &self.turns[..self.landmarks]
    }

    /// A route along `trip`, if there is one.
    ///
    /// `ground` prices a leg at no less than its length, or closes it. `is_clear` closes legs for
    /// passing reasons, such as troops in the way, and `detours` are the turns that go round those.
    pub fn route<'a>(
        &self,
        trip: Segment,
        detours: impl FnOnce() -> &'a [Point],
        ground: impl Fn(Segment) -> Option<f64>,
        is_clear: impl Fn(Segment) -> bool,
    ) -> Option<Path> {
        let price = |leg| is_clear(leg).then(|| ground(leg)).flatten();
        let direct = price(trip);
        if direct.is_some_and(|cost| within(cost, trip.length())) {
            return Some(Path::new(trip.from, [trip.to]));
        }
        let points: Vec<Point> = self.turns.iter().chain(detours()).copied().chain([trip.from, trip.to]).collect();
        let stops = Search::new(self, &points, direct).run(&ground, &is_clear)?;
        Some(pulled_straight(&stops, price))
    }

    fn legs_from(&self, from: usize) -> &[Leg] {
        self.legs[from].get_or_init(|| {
            let near = (0..self.turns.len()).filter(|to| *to != from && are_near(self.turns[from], self.turns[*to]));
            let length = |to: usize| steps(self.turns[from].distance(self.turns[to])) as u32;
            near.map(|to| Leg { to: to as u32, at_least: length(to), cost: OnceLock::new() }).collect()
        })
    }

    /// A leg is always priced from its earlier end, so its cost does not depend on which end was reached first.
    fn cost(&self, from: usize, leg: &Leg, ground: &impl Fn(Segment) -> Option<f64>) -> Option<u32> {
        let to = leg.to as usize;
        *leg.cost.get_or_init(|| {
            if from < to {
                let price = ground(Segment::new(self.turns[from], self.turns[to]))?;
                return Some(u32::try_from(steps(price)).ok()?.max(leg.at_least));
            }
            let back = self.legs_from(to);
            self.cost(to, &back[back.binary_search_by_key(&from, |leg| leg.to as usize).ok()?], ground)
        })
    }
}

fn are_near(a: Point, b: Point) -> bool {
    a.distance_squared(b) <= Network::LONGEST_LEG * Network::LONGEST_LEG
}

/// Two steps more for each leg, so that of two equal routes the straighter wins.
fn steps(inches: f64) -> u64 {
    (inches * STEPS_PER_INCH) as u64 + 2
}

/// A* that prices a leg only when its bare length shows that it could be part of the best route.
/// Pricing is most of the work, and a library's search would price every leg out of every turn.
struct Search<'a> {
    network: &'a Network,
    /// The network's turns, the detours, the start and the goal.
    points: &'a [Point],
    ways: Vec<Way>,
    queue: BinaryHeap<Reverse<(u64, Lead)>>,
}

/// The best way found so far to one point.
#[derive(Clone, Copy)]
struct Way {
    cost: u64,
    /// As the crow flies, to the goal.
    left: u64,
    came_from: usize,
    is_settled: bool,
}

/// What the search has yet to follow up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Reached(usize),
    Unpriced(usize, usize),
}

impl<'a> Search<'a> {
    fn new(network: &'a Network, points: &'a [Point], direct: Option<f64>) -> Self {
        let start = points.len() - 2;
        let goal = points.len() - 1;
        let left = |point: &Point| (point.distance(points[goal]) * STEPS_PER_INCH) as u64;
        let unreached = |point| Way { cost: u64::MAX, left: left(point), came_from: start, is_settled: false };
        let mut search =
            Self { network, points, ways: points.iter().map(unreached).collect(), queue: BinaryHeap::new() };
        search.reach(start, start, 0);
        direct.into_iter().for_each(|cost| search.reach(start, goal, steps(cost)));
        search
    }

    fn goal(&self) -> usize {
        self.points.len() - 1
    }

    /// Whether getting to a point at this cost would be any use.
    fn improves(&self, to: usize, cost: u64) -> bool {
        let way = &self.ways[to];
        cost < way.cost && !way.is_settled && cost + way.left <= self.ways[self.goal()].cost
    }

    fn reach(&mut self, from: usize, to: usize, cost: u64) {
        self.ways[to] = Way { cost, came_from: from, ..self.ways[to] };
        self.queue.push(Reverse((cost + self.ways[to].left, Lead::Reached(to))));
    }

    /// The stops of the best route, each with the cost of getting there.
    fn run(
        mut self,
        ground: &impl Fn(Segment) -> Option<f64>,
        is_clear: &impl Fn(Segment) -> bool,
    ) -> Option<Vec<(Point, u64)>> {
        let mut settled = 0;
        loop {
            match self.queue.pop()?.0.1 {
                Lead::Reached(at) if at == self.goal() => return Some(self.stops()),
                Lead::Reached(at) if self.ways[at].is_settled => {}
                Lead::Reached(at) => {
                    self.settle(at, ground, is_clear);
                    settled += 1;
                    if settled == SETTLED_BEFORE_DOUBT && self.is_goal_shut_in(ground, is_clear) {
                        return None;
                    }
                }
                Lead::Unpriced(from, to) => {
                    let leg = Segment::new(self.points[from], self.points[to]);
                    let so_far = self.ways[from].cost;
                    if self.improves(to, so_far + steps(leg.length()))
                        && is_clear(leg)
                        && let Some(cost) = ground(leg).map(|price| so_far + steps(price.max(leg.length())))
                        && self.improves(to, cost)
                    {
                        self.reach(from, to, cost);
                    }
                }
            }
        }
    }

    fn settle(&mut self, from: usize, ground: &impl Fn(Segment) -> Option<f64>, is_clear: &impl Fn(Segment) -> bool) {
        self.ways[from].is_settled = true;
        let network = self.network;
        let points = self.points;
        let so_far = self.ways[from].cost;
        let is_in_network = from < network.turns.len();
        for leg in if is_in_network { network.legs_from(from) } else { &[] } {
            let to = leg.to as usize;
            if self.improves(to, so_far + u64::from(leg.at_least))
                && let Some(cost) = network.cost(from, leg, ground).map(|cost| so_far + u64::from(cost))
                && self.improves(to, cost)
                && is_clear(Segment::new(points[from], points[to]))
            {
                self.reach(from, to, cost);
            }
        }
        let first_unpriced = if is_in_network { network.turns.len() } else { 0 };
        for to in (first_unpriced..points.len()).filter(|to| are_near(points[from], points[*to])) {
            let at_least = so_far + steps(points[from].distance(points[to]));
            if self.improves(to, at_least) {
                self.queue.push(Reverse((at_least + self.ways[to].left, Lead::Unpriced(from, to))));
            }
        }
    }

    /// Whether only a few points have any way to the goal, and the search has reached none of them.
    fn is_goal_shut_in(&self, ground: &impl Fn(Segment) -> Option<f64>, is_clear: &impl Fn(Segment) -> bool) -> bool {
        let is_reached = |at: usize| self.ways[at].cost < u64::MAX;
        if is_reached(self.goal()) {
            return false;
        }
        let mut pocket = vec![self.goal()];
        let mut next = 0;
        while let Some(&to) = pocket.get(next) {
            for (from, point) in self.points.iter().enumerate().filter(|(_, point)| are_near(**point, self.points[to]))
            {
                let leg = Segment::new(*point, self.points[to]);
                // The network prices a leg from whichever end comes first in its list.
                let is_turned = to < from && from < self.network.turns.len();
                let priced = if is_turned { Segment::new(leg.to, leg.from) } else { leg };
                if !pocket.contains(&from) && is_clear(leg) && ground(priced).is_some() {
                    if is_reached(from) || pocket.len() == LARGEST_POCKET {
                        return false;
                    }
                    pocket.push(from);
                }
            }
            next += 1;
        }
        true
    }

    fn stops(&self) -> Vec<(Point, u64)> {
        let earlier = |&at: &usize| Some(self.ways[at].came_from).filter(|from| *from != at);
        let back = std::iter::successors(Some(self.goal()), earlier);
        let mut stops: Vec<_> = back.map(|at| (self.points[at], self.ways[at].cost)).collect();
        stops.reverse();
        stops
    }
}

/// Leaves out the stops that were made only because the straight leg past them was too long for the search.
fn pulled_straight(stops: &[(Point, u64)], price: impl Fn(Segment) -> Option<f64>) -> Path {
    /// How many stops a shortcut may skip at once. A longer straight is found a part at a time.
    const LOOK_AHEAD: usize = 4;
    // The route so far runs straight from the last stop kept to `at`, for `saved` less than the search paid.
    let mut kept = vec![0];
    let mut saved = 0;
    let mut at = 1;
    while at + 1 < stops.len() {
        let from = kept[kept.len() - 1];
        let saving = |to: usize| {
            let leg = Some(Segment::new(stops[from].0, stops[to].0)).filter(|leg| !are_near(leg.from, leg.to))?;
            Some((to, (stops[to].1 - stops[from].1 - saved).checked_sub(steps(price(leg)?))?))
        };
        match (at + 1..stops.len().min(at + 1 + LOOK_AHEAD)).rev().find_map(saving) {
            Some((to, more)) => (at, saved) = (to, saved + more),
            None => {
                kept.push(at);
                (at, saved) = (at + 1, 0);
            }
        }
    }
    Path::new(stops[0].0, kept.into_iter().chain([at]).map(|stop| stops[stop].0))
}
