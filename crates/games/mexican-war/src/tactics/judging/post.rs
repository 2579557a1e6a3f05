//! Where and how a unit stands, or might stand.

use adelante_geometry::centroid;

use crate::tactics::prelude::*;

/// From the middles of two stands to their nearest edges.
const TWO_HALF_STANDS: Inches = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Shelter {
    Open,
    /// With the way that it runs.
    Ravine(Heading),
    Thicket,
    Village,
}

#[derive(Clone, Copy)]
pub struct Post {
    pub at: Point,
    pub facing: Heading,
    /// A garrison counts as a square, since it fires all round and has no flanks.
    pub formation: Formation,
    /// From the middle of its first stand to the middle of its last.
    pub front: Segment,
    pub shelter: Shelter,
    /// On a hill, from which it sees and is seen over troops below.
    pub is_high: bool,
}

impl Post {
    pub fn pose(&self) -> Pose {
        Pose::new(self.at, self.facing)
    }

    /// About the gap between two units' nearest bases.
    pub fn gap_to(&self, other: &Self) -> Inches {
        (self.front.distance_to(other.front) - TWO_HALF_STANDS).max(0.0)
    }

    pub fn faces(&self, point: Point, degrees: f64) -> bool {
        Heading::between(self.at, point).is_none_or(|bearing| self.facing.is_within(degrees, bearing))
    }
}

/// The point that stands for a unit's bases: a battery is where its gun is.
pub fn middle(role: Role, bases: impl IntoIterator<Item = Base>) -> Option<Point> {
    let mut points = bases.into_iter().map(|base| base.at());
    if role == Role::Guns { points.next() } else { centroid(points) }
}
