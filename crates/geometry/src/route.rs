//! The cheapest way between two points, turning only at corners and landmarks. There is no grid.

use std::sync::OnceLock;

use pathfinding::prelude::astar;

use crate::{Path, Point, Segment};

/// Costs are searched as whole numbers of this many to the inch.
const STEPS_PER_INCH: f64 = 1e4;

/// Places where a route may turn, and the remembered cost of the legs between them.
///
/// A network serves one kind of mover on one state of the ground: every call must price legs alike.
#[derive(Debug)]
pub struct Network {
    turns: Vec<Point>,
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
        // Most routes stay near the straight line, so look there before searching the whole table.
        let near = direct.unwrap_or(trip.length() * 1.5 + 8.0);
        let search = |limit| self.search(trip, detours, limit, &ground, &is_clear);
        match search(near) {
            Some((path, cost)) if crate::within(cost, near) => Some(path),
            found => search(found.map_or(f64::INFINITY, |(_, cost)| cost)).map(|(path, _)| path),
        }
    }

    /// A* over the turns that a route no longer than `limit` could visit.
    fn search(
        &self,
        trip: Segment,
        detours: &[Point],
        limit: f64,
        ground: &impl Fn(Segment) -> Option<f64>,
        is_clear: &impl Fn(Segment) -> bool,
    ) -> Option<(Path, f64)> {
        let points: Vec<Point> = self.turns.iter().chain(detours).copied().chain([trip.from, trip.to]).collect();
        let (start, goal) = (points.len() - 2, points.len() - 1);
        let in_reach = |&index: &usize| points[index].distance(trip.from) + points[index].distance(trip.to) <= limit;
        let usable: Vec<usize> = (0..start).filter(in_reach).chain([goal]).collect();
        let successors = |&from: &usize| {
            let points = &points;
            usable.iter().filter(move |&&to| to != from).filter_map(move |&to| {
                let leg = Segment::new(points[from], points[to]);
                let cost = self.remembered(from, to, || ground(leg))?;
                // One step for each turn, so that of two equal routes the straighter wins.
                is_clear(leg).then_some((to, (cost * STEPS_PER_INCH) as u64 + 2))
            })
        };
        let at_least = |&index: &usize| (points[index].distance(trip.to) * STEPS_PER_INCH) as u64;
        let (visited, cost) = astar(&start, successors, at_least, |&index| index == goal)?;
        Some((Path::new(trip.from, visited.into_iter().map(|index| points[index])), cost as f64 / STEPS_PER_INCH))
    }

    fn remembered(&self, from: usize, to: usize, price: impl FnOnce() -> Option<f64>) -> Option<f64> {
        if from.max(to) >= self.turns.len() {
            return price();
        }
        let row = self.costs[from].get_or_init(|| self.turns.iter().map(|_| OnceLock::new()).collect());
        row[to].get_or_init(|| price().map(|cost| cost as f32)).map(f64::from)
    }
}
