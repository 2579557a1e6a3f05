//! A straight line between two points.

use serde::{Deserialize, Serialize};

use crate::{Heading, Inches, Point};

/// A straight line between two points, which may coincide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    /// One end.
    pub from: Point,
    /// The other.
    pub to: Point,
}

impl Segment {
    /// The shortest line from it to another.
    pub(crate) fn link_to(self, other: Self) -> Self {
        if let Some(fraction) = self.crossing(other) {
            return Self::new(self.at(fraction), self.at(fraction));
        }
        let from_mine = [self.from, self.to].map(|end| Self::new(end, other.nearest(end)));
        let from_theirs = [other.from, other.to].map(|end| Self::new(self.nearest(end), end));
        crate::min_by_score(from_mine.into_iter().chain(from_theirs), |link| link.length()).unwrap_or(self)
    }

    /// The line between two points.
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// The line of a given length centred on a point.
    pub fn centred(centre: Point, along: Heading, length: Inches) -> Self {
        let half = along.vector() * length / 2.0;
        Self::new(centre - half, centre + half)
    }

    /// End to end.
    pub fn length(self) -> Inches {
        self.from.distance(self.to)
    }

    /// From `from` towards `to`; east if they coincide.
    pub fn heading(self) -> Heading {
        Heading::between(self.from, self.to).unwrap_or(Heading::EAST)
    }

    /// The point a fraction of the way along.
    pub fn at(self, fraction: f64) -> Point {
        self.from + (self.to - self.from) * fraction
    }

    /// Half way along.
    pub fn middle(self) -> Point {
        self.at(0.5)
    }

    /// The point of this line closest to `point`.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let step = self.to - self.from;
        let square = step.length_squared();
        if square == 0.0 { self.from } else { self.at(((point - self.from).dot(step) / square).clamp(0.0, 1.0)) }
    }

    /// The shortest distance to a point.
    #[inline]
    pub fn distance_to_point(self, point: Point) -> Inches {
        self.nearest(point).distance(point)
    }

    /// How far along this line, as a fraction, `other` crosses it.
    #[inline]
    pub fn crossing(self, other: Self) -> Option<f64> {
        let mine = self.to - self.from;
        let theirs = other.to - other.from;
        let turn = mine.perp_dot(theirs);
        if turn.abs() < 1e-12 {
            return None;
        }
        let offset = other.from - self.from;
        let along_mine = offset.perp_dot(theirs);
        let along_theirs = offset.perp_dot(mine);
        // Most lines miss by more than a hundredth of their length, which shows without dividing.
        let is_far_off = |along: f64| (along - turn / 2.0).abs() > turn.abs() * 0.51;
        if is_far_off(along_theirs) || is_far_off(along_mine) {
            return None;
        }
        let along_mine = along_mine / turn;
        let along_theirs = along_theirs / turn;
        // A hair of slack, so that a line through a corner meets its edges whichever way it is drawn.
        let span = -1e-9..=1.0 + 1e-9;
        (span.contains(&along_mine) && span.contains(&along_theirs)).then(|| along_mine.clamp(0.0, 1.0))
    }

    /// The shortest distance to another line; zero if they cross.
    #[inline]
    pub fn distance_to(self, other: Self) -> Inches {
        if self.crossing(other).is_some() {
            return 0.0;
        }
        let square = |line: Self, end: Point| line.nearest(end).distance_squared(end);
        (square(self, other.from).min(square(self, other.to)))
            .min(square(other, self.from).min(square(other, self.to)))
            .sqrt()
    }

    /// The part inside a circle, and the parts left outside it. `None` if the circle misses.
    pub fn cut_by_circle(self, centre: Point, radius: Inches) -> Option<(Self, Vec<Self>)> {
        let length = self.length();
        let direction = self.heading().vector();
        let along = (centre - self.from).dot(direction);
        let aside = direction.perp_dot(centre - self.from);
        let half_chord = (radius * radius - aside * aside).max(0.0).sqrt();
        let start = (along - half_chord).max(0.0);
        let end = (along + half_chord).min(length);
        let part = |a: Inches, b: Inches| Self::new(self.from + direction * a, self.from + direction * b);
        let rest = [(0.0, start), (end, length)].into_iter().filter(|(a, b)| b - a > crate::TOLERANCE);
        (end > start).then(|| (part(start, end), rest.map(|(a, b)| part(a, b)).collect()))
    }
}
