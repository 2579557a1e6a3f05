//! A line through several points: a road, a riverbed, a move.

use serde::{Deserialize, Serialize};

use crate::{Heading, Inches, Point, Pose, Segment, min_by_score};

/// A line through at least one point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Point>")]
pub struct Path(Vec<Point>);

impl TryFrom<Vec<Point>> for Path {
    type Error = &'static str;

    fn try_from(points: Vec<Point>) -> Result<Self, Self::Error> {
        if points.is_empty() { Err("it has an empty path") } else { Ok(Self(points)) }
    }
}

impl Path {
    /// The line from `start` through the rest. Repeated points are dropped.
    pub fn new(start: Point, rest: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = std::iter::once(start).chain(rest).collect();
        points.dedup_by(|a, b| a.distance_squared(*b) < 1e-12);
        Self(points)
    }

    /// Its points, in order.
    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// Its first point.
    pub fn start(&self) -> Point {
        self.0[0]
    }

    /// Its last point.
    pub fn end(&self) -> Point {
        self.0[self.0.len() - 1]
    }

    /// Its straight parts, in order.
    pub fn legs(&self) -> impl Iterator<Item = Segment> + '_ {
        self.0.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
    }

    /// Its whole length.
    pub fn length(&self) -> Inches {
        self.legs().map(Segment::length).sum()
    }

    /// This line, continued by another.
    pub fn then(&self, next: &Self) -> Self {
        Self::new(self.start(), self.0.iter().chain(&next.0).copied())
    }

    /// The same line, walked the other way.
    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().copied().collect())
    }

    /// The place and direction so far along. Beyond either end the line runs straight on.
    pub fn pose_at(&self, distance: Inches) -> Pose {
        let mut left = distance;
        let mut legs = self.legs().peekable();
        while let Some(leg) = legs.next() {
            if left <= leg.length() || legs.peek().is_none() {
                return Pose::new(leg.from + leg.heading().vector() * left, leg.heading());
            }
            left -= leg.length();
        }
        Pose::new(self.start(), Heading::EAST)
    }

    /// The first `distance` inches.
    pub fn truncated(&self, distance: Inches) -> Self {
        let mut points = Vec::new();
        let mut left = distance.max(0.0);
        for leg in self.legs() {
            if left < leg.length() {
                points.push(leg.at(left / leg.length()));
                break;
            }
            points.push(leg.to);
            left -= leg.length();
        }
        Self::new(self.start(), points)
    }

    /// Each leg, with how far along the line it starts.
    fn measured_legs(&self) -> impl Iterator<Item = (Inches, Segment)> + '_ {
        self.legs().scan(0.0, |so_far, leg| Some((std::mem::replace(so_far, *so_far + leg.length()), leg)))
    }

    /// How far along the line its closest point to `point` lies.
    pub fn distance_along(&self, point: Point) -> Inches {
        min_by_score(self.measured_legs(), |(_, leg)| leg.distance_to_point(point))
            .map_or(0.0, |(start, leg)| start + leg.from.distance(leg.nearest(point)))
    }

    /// The place and direction where the line comes closest to `point`.
    pub fn nearest(&self, point: Point) -> Pose {
        self.pose_at(self.distance_along(point))
    }

    /// How far along the line it first crosses `other`.
    pub fn first_crossing(&self, other: Segment) -> Option<Inches> {
        self.measured_legs().find_map(|(start, leg)| Some(start + leg.crossing(other)? * leg.length()))
    }

    /// Evenly spaced poses from end to end, at most `spacing` apart.
    pub fn stations(&self, spacing: Inches) -> impl Iterator<Item = Pose> + '_ {
        let length = self.length();
        let steps = (length / spacing).ceil().max(1.0);
        (0..=steps as usize).map(move |step| self.pose_at(length * step as f64 / steps))
    }

    /// A Catmull-Rom curve through the same points, with a point about every `spacing` inches.
    pub fn smoothed(&self, spacing: Inches) -> Self {
        if self.0.len() < 3 {
            return self.clone();
        }
        let point = |index: usize| self.0[index.min(self.0.len() - 1)];
        let curve = self.legs().enumerate().flat_map(|(index, leg)| {
            let leaving = (leg.to - point(index.saturating_sub(1))) / 2.0;
            let arriving = (point(index + 2) - leg.from) / 2.0;
            let steps = (leg.length() / spacing).ceil();
            (1..=steps as usize).map(move |step| {
                let t = step as f64 / steps;
                leg.at(t * t * (3.0 - 2.0 * t)) + leaving * t * (1.0 - t) * (1.0 - t) - arriving * t * t * (1.0 - t)
            })
        });
        Self::new(self.start(), curve)
    }

    /// The parallel line so far to the left.
    pub fn shifted_left(&self, distance: Inches) -> Self {
        let shifted = |index: usize| {
            let before = self.0[index.saturating_sub(1)];
            let after = self.0[(index + 1).min(self.0.len() - 1)];
            self.0[index] + Segment::new(before, after).heading().left().vector() * distance
        };
        Self::new(shifted(0), (1..self.0.len()).map(shifted))
    }
}
