//! A table that is being laid out, and the ground that is still free on it.

use std::ops::Range;

use adelante_geometry::{Heading, Point};

use super::lots::Lots;
use crate::common_sense::geometry::{Capsule, gap_between, place};

/// How many spots are tried for something before it is left out.
const TRIES: usize = 40;

pub struct Site {
    pub lots: Lots,
    pub size: Point,
    pub attacks_from_west: bool,
    /// The terrain entries, as a scenario file has them.
    pub entries: Vec<String>,
    /// Ground that nothing more may stand on.
    pub taken: Vec<Capsule>,
    /// Hills and streams, which only vehicles and buildings keep off.
    pub uneven: Vec<Capsule>,
    /// The middle of each house that has no garrison yet.
    pub empty_houses: Vec<Point>,
    pub has_road: bool,
}

impl Site {
    pub fn new(mut lots: Lots) -> Self {
        Self {
            size: Point::new(lots.between(38.0, 50.0), lots.between(28.0, 36.0)).round(),
            attacks_from_west: lots.chance(0.5),
            lots,
            entries: Vec::new(),
            taken: Vec::new(),
            uneven: Vec::new(),
            empty_houses: Vec::new(),
            has_road: false,
        }
    }

    /// The x that is some share of the way from the attacker's edge to the defender's.
    pub fn x_at(&self, share: f64) -> f64 {
        self.size.x * if self.attacks_from_west { share } else { 1.0 - share }
    }

    /// Any spot that is within these shares of the way across, and `margin` from the edges.
    pub fn any_spot(&mut self, across: Range<f64>, margin: f64) -> Point {
        let share = self.lots.between(across.start, across.end);
        let x = self.x_at(share).clamp(margin, self.size.x - margin);
        Point::new(x, self.lots.between(margin, self.size.y - margin))
    }

    pub fn is_free(&self, shape: Capsule) -> bool {
        gap_between(&[shape], &self.taken) > 0.0
    }

    /// The centre of a free circle.
    pub fn free_spot(&mut self, across: Range<f64>, radius: f64) -> Option<Point> {
        for _ in 0..TRIES {
            let spot = self.any_spot(across.clone(), radius);
            if self.is_free(Capsule::disc(spot, radius)) {
                return Some(spot);
            }
        }
        None
    }

    /// The same, off hills and streams.
    pub fn level_spot(&mut self, across: Range<f64>, radius: f64) -> Option<Point> {
        let count = self.taken.len();
        self.taken.extend(&self.uneven);
        let spot = self.free_spot(across, radius);
        self.taken.truncate(count);
        spot
    }
}

pub fn listed(points: &[Point]) -> String {
    let places: Vec<String> = points.iter().copied().map(place).collect();
    format!("[{}]", places.join(", "))
}

pub fn degrees_of(direction: Point) -> String {
    format!("{:.2}", Heading::along(direction).unwrap().degrees())
}
