//! The cheapest ways from one point to everywhere near it, found once and followed many times.

use crate::{Inches, Network, Path, Point, Segment, min_by_score, within};

/// What a turn adds to a route's cost, so that of two equal routes the straighter wins.
const TURN_COST: f64 = 2e-4;

/// The turns of a network that lie within some length of route from a start, each with the best way to it.
#[derive(Debug)]
pub struct Fan {
    /// The start comes first.
    stops: Vec<Stop>,
    limit: Inches,
}

#[derive(Clone, Copy, Debug)]
struct Stop {
    at: Point,
    cost: f64,
    length: Inches,
    came_from: usize,
}

impl Network {
    /// The routes from `start` that are no longer than `limit`, priced as [`Network::route`] prices them.
    /// Its legs may be of any length, so one of its longer routes can be a little cheaper than that one's.
    pub fn fan(
        &self,
        (start, limit): (Point, Inches),
        detours: &[Point],
        ground: impl Fn(Segment) -> Option<f64>,
        is_clear: impl Fn(Segment) -> bool,
    ) -> Fan {
        let near = self.landmarks().iter().chain(detours).filter(|at| at.distance(start) < limit);
        let mut open: Vec<Stop> = near.map(|&at| Stop { at, cost: f64::INFINITY, length: 0.0, came_from: 0 }).collect();
        let mut stops = vec![Stop { at: start, cost: 0.0, length: 0.0, came_from: 0 }];
        loop {
            let came_from = stops.len() - 1;
            let from = stops[stops.len() - 1];
            for to in &mut open {
                let leg = Segment::new(from.at, to.at);
                let length = from.length + leg.length();
                let known = to.cost;
                let is_better = |price: &f64| from.cost + price + TURN_COST < known;
                if length < limit
                    && is_better(&leg.length())
                    && is_clear(leg)
                    && let Some(price) = ground(leg).filter(is_better)
                {
                    *to = Stop { cost: from.cost + price + TURN_COST, length, came_from, ..*to };
                }
            }
            match min_by_score(0..open.len(), |place| open[*place].cost).filter(|next| open[*next].cost.is_finite()) {
                Some(next) => stops.push(open.swap_remove(next)),
                None => return Fan { stops, limit },
            }
        }
    }
}

impl Fan {
    /// Where its routes begin.
    pub fn start(&self) -> Point {
        self.stops[0].at
    }

    /// The cheapest route along a trip that begins at its start, or beside it.
    pub fn route(
        &self,
        trip: Segment,
        ground: impl Fn(Segment) -> Option<f64>,
        is_clear: impl Fn(Segment) -> bool,
    ) -> Option<Path> {
        let price = |leg| is_clear(leg).then(|| ground(leg)).flatten().unwrap_or(f64::INFINITY);
        let mut cost = price(trip);
        let mut last = 0;
        if !within(cost, trip.length()) {
            let leads = self.stops.iter().enumerate().skip(1).filter_map(|(place, stop)| {
                let left = stop.at.distance(trip.to);
                (stop.length + left < self.limit && stop.cost + left < cost).then_some((stop.cost + left, place))
            });
            let mut leads: Vec<(f64, usize)> = leads.collect();
            leads.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (at_least, place) in leads {
                if at_least >= cost {
                    break;
                }
                let by_it = self.stops[place].cost + price(Segment::new(self.stops[place].at, trip.to));
                if by_it < cost {
                    (cost, last) = (by_it, place);
                }
            }
        }
        let back = std::iter::successors(Some(last), |place| Some(self.stops[*place].came_from));
        let turns = back.take_while(|place| *place != 0).map(|place| self.stops[place].at);
        cost.is_finite().then(|| Path::new(trip.to, turns.chain([trip.from])).reversed())
    }
}
