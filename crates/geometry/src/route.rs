//! The cheapest way between two points, turning only at corners and landmarks. There is no grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use crate::{Path, Point, Segment};

/// Costs are searched as whole numbers of this many to the inch.
const STEPS_PER_INCH: f64 = 1e4;
/// A search that has looked at this many legs asks whether its goal can be reached at all.
const PATIENCE: usize = 300;

/// Places where a route may turn, and the remembered cost of the legs between them.
///
/// A network serves one kind of mover on one state of the ground: every call must price legs alike.
#[derive(Debug)]
pub struct Network {
    pub(crate) turns: Vec<Point>,
    costs: Vec<OnceLock<Box<[OnceLock<Option<f32>>]>>>,
}

impl Network {
    /// A network that turns at these points.
    pub fn new(turns: Vec<Point>) -> Self {
        Self { costs: turns.iter().map(|_| OnceLock::new()).collect(), turns }
    }

    /// The cheapest route along `trip`, if there is one.
    ///
    /// `ground` prices a leg at no less than its length, or closes it. `is_clear` closes legs for
    /// passing reasons, such as troops in the way, and `detours` are the turns that go round those.
    pub fn route(
        &self,
        trip: Segment,
        detours: &[Point],
        ground: impl Fn(Segment) -> Option<f64>,
        is_clear: impl Fn(Segment) -> bool,
    ) -> Option<Path> {
        let direct = is_clear(trip).then(|| ground(trip)).flatten();
        if direct.is_some_and(|cost| crate::within(cost, trip.length())) {
            return Some(Path::new(trip.from, [trip.to]));
        }
        self.search(trip, detours, &ground, &is_clear)
    }

    /// A* that prices a leg only when its bare length shows that it could be part of the best route.
    /// Pricing is most of the work, and a library's search would price every leg out of every turn.
    fn search(
        &self,
        trip: Segment,
        detours: &[Point],
        ground: &impl Fn(Segment) -> Option<f64>,
        is_clear: &impl Fn(Segment) -> bool,
    ) -> Option<Path> {
        let points: Vec<Point> = self.turns.iter().chain(detours).copied().chain([trip.from, trip.to]).collect();
        let (start, goal) = (points.len() - 2, points.len() - 1);
        // One step more for each turn, so that of two equal routes the straighter wins.
        let steps = |inches: f64| (inches * STEPS_PER_INCH) as u64 + 2;
        let left: Vec<u64> = points.iter().map(|point| steps(point.distance(trip.to)) - 2).collect();
        let mut turns = vec![Turn { cost: u64::MAX, came_from: start, is_settled: false }; points.len()];
        turns[start].cost = 0;
        let mut queue = BinaryHeap::from([Reverse((left[start], Lead::Reached(start)))]);
        let is_open = |from: usize, to: usize| {
            let leg = Segment::new(points[from], points[to]);
            is_clear(leg) && self.remembered(from, to, || ground(leg)).is_some()
        };
        let mut leads = 0;
        while let Some(Reverse((_, lead))) = queue.pop() {
            leads += 1;
            if leads == PATIENCE && is_shut_in(goal, &points, &turns, is_open) {
                return None;
            }
            match lead {
                Lead::Reached(at) if at == goal => {
                    let back = std::iter::successors(Some(goal), |&at| (at != start).then(|| turns[at].came_from));
                    return Some(Path::new(trip.to, back.map(|at| points[at])).reversed());
                }
                Lead::Reached(from) if !turns[from].is_settled => {
                    turns[from].is_settled = true;
                    for to in (0..points.len()).filter(|to| !turns[*to].is_settled) {
                        // A remembered price only rules a leg out. Were it to order the queue, it would
                        // decide between equal routes, and a preview could change a later move.
                        let length = points[from].distance(points[to]);
                        let Some(at_least) = self.known(from, to).unwrap_or(Some(length)) else { continue };
                        let cost = turns[from].cost + steps(at_least.max(length));
                        if cost < turns[to].cost && cost + left[to] <= turns[goal].cost {
                            queue
                                .push(Reverse((turns[from].cost + steps(length) + left[to], Lead::Unpriced(from, to))));
                        }
                    }
                }
                Lead::Unpriced(from, to) if !turns[to].is_settled => {
                    let leg = Segment::new(points[from], points[to]);
                    let is_better = |inches: &f64| turns[from].cost + steps(*inches) < turns[to].cost;
                    if is_better(&leg.length())
                        && is_clear(leg)
                        && let Some(price) =
                            self.remembered(from, to, || ground(leg)).map(|it| it.max(leg.length())).filter(is_better)
                    {
                        turns[to] = Turn { cost: turns[from].cost + steps(price), came_from: from, is_settled: false };
                        queue.push(Reverse((turns[to].cost + left[to], Lead::Reached(to))));
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn known(&self, from: usize, to: usize) -> Option<Option<f64>> {
        Some(self.costs.get(from)?.get()?.get(to)?.get()?.map(f64::from))
    }

    pub(crate) fn remembered(&self, from: usize, to: usize, price: impl FnOnce() -> Option<f64>) -> Option<f64> {
        if from.max(to) >= self.turns.len() {
            return price();
        }
        let row = self.costs[from].get_or_init(|| self.turns.iter().map(|_| OnceLock::new()).collect());
        row[to].get_or_init(|| price().map(|cost| cost as f32)).map(f64::from)
    }
}

/// Whether no chain of open legs leads to `goal` from any turn that has been reached. Working back from a goal that is
/// walled in takes a few legs, where searching on from the start would try every leg on the table.
fn is_shut_in(goal: usize, points: &[Point], turns: &[Turn], is_open: impl Fn(usize, usize) -> bool) -> bool {
    let is_reached = |at: usize| turns[at].cost < u64::MAX;
    let (reached, mut rest): (Vec<usize>, Vec<usize>) = (0..points.len()).partition(|at| is_reached(*at));
    rest.retain(|at| *at != goal);
    let mut leading_in = vec![goal];
    let way_out =
        |at: &usize| reached.iter().map(|from| points[*from].distance(points[*at])).fold(f64::INFINITY, f64::min);
    while let Some(to) = leading_in.pop() {
        if is_reached(to) || reached.iter().any(|from| is_open(*from, to)) {
            return false;
        }
        let mut nearer: Vec<(f64, usize)> =
            rest.extract_if(.., |from| is_open(*from, to)).map(|at| (way_out(&at), at)).collect();
        nearer.sort_by(|a, b| b.0.total_cmp(&a.0));
        leading_in.extend(nearer.into_iter().map(|(_, at)| at));
    }
    true
}

/// The best way found so far to one turn.
#[derive(Clone, Copy)]
struct Turn {
    cost: u64,
    came_from: usize,
    is_settled: bool,
}

/// What the search has yet to follow up.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Reached(usize),
    Unpriced(usize, usize),
}
