//! The base that a figure, gun or vehicle stands on.

use serde::{Deserialize, Serialize};

use crate::{Heading, Inches, Point, Pose, Segment, TOLERANCE};

/// The size of a base. Its ends are round, so equal sides make a disc.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BaseSize {
    /// From side to side.
    pub width: Inches,
    /// From front to back.
    pub depth: Inches,
}

impl BaseSize {
    /// A mere point, for measuring to a spot on the ground.
    pub const POINT: Self = Self { width: 0.0, depth: 0.0 };

    /// The radius of the round ends.
    pub fn radius(self) -> Inches {
        self.width.min(self.depth) / 2.0
    }

    /// From the centre to the farthest edge.
    pub fn reach(self) -> Inches {
        self.width.max(self.depth) / 2.0
    }
}

/// A base on the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    /// Its centre and facing.
    pub pose: Pose,
    /// Its size.
    pub size: BaseSize,
}

impl Base {
    /// A base of some size at a pose.
    pub fn new(pose: Pose, size: BaseSize) -> Self {
        Self { pose, size }
    }

    /// A spot on the ground.
    pub fn spot(at: Point) -> Self {
        Self::new(Pose::new(at, Heading::EAST), BaseSize::POINT)
    }

    /// Its centre.
    pub fn at(&self) -> Point {
        self.pose.at
    }

    /// The line joining the centres of its round ends.
    #[inline]
    pub fn spine(&self) -> Segment {
        let BaseSize { width, depth } = self.size;
        let along = if depth >= width { self.pose.facing } else { self.pose.facing.left() };
        Segment::centred(self.at(), along, (depth - width).abs())
    }

    fn is_disc(&self) -> bool {
        self.size.width == self.size.depth
    }

    /// Edge to edge; negative if the bases overlap.
    fn clearance(&self, other: &Self) -> Inches {
        let spines = match (self.is_disc(), other.is_disc()) {
            (true, true) => self.at().distance(other.at()),
            (true, false) => other.spine().distance_to_point(self.at()),
            (false, true) => self.spine().distance_to_point(other.at()),
            (false, false) => self.spine().distance_to(other.spine()),
        };
        spines - self.size.radius() - other.size.radius()
    }

    /// From nearest edge to nearest edge.
    pub fn gap_to(&self, other: &Self) -> Inches {
        self.clearance(other).max(0.0)
    }

    /// The gap or `most`, whichever is less. Bases that are plainly further apart are not measured.
    #[inline]
    pub fn gap_under(&self, most: Inches, other: &Self) -> Inches {
        let far = self.size.reach() + other.size.reach() + most + TOLERANCE;
        if self.at().distance_squared(other.at()) > far * far { most } else { self.gap_to(other).min(most) }
    }

    /// The line that [`Base::gap_to`] measures.
    pub fn line_to(&self, other: &Self) -> Segment {
        let link = self.spine().link_to(other.spine());
        let from = link.from.move_towards(link.to, self.size.radius());
        Segment::new(from, from.move_towards(link.to, self.gap_to(other)))
    }

    /// From the nearest edge to a point; zero if the point is on the base.
    pub fn gap_to_point(&self, point: Point) -> Inches {
        self.gap_to(&Self::spot(point))
    }

    /// From the nearest edge to a line; zero if the line crosses the base.
    pub fn gap_to_segment(&self, line: Segment) -> Inches {
        let spine = if self.is_disc() { line.distance_to_point(self.at()) } else { self.spine().distance_to(line) };
        (spine - self.size.radius()).max(0.0)
    }

    /// Whether less than `margin` separates the two bases.
    #[inline]
    pub fn crowds(&self, other: &Self, margin: Inches) -> bool {
        let far = self.size.reach() + other.size.reach() + margin;
        self.at().distance_squared(other.at()) < far * far && self.clearance(other) < margin - TOLERANCE
    }

    /// Whether the bases overlap. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.crowds(other, 0.0)
    }
}
