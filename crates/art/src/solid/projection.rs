//! Where a point of a solid falls on the table.

use adelante_geometry::{Heading, Point};

use super::{Vec3, xyz};
use crate::Style;

/// The step on the ground from something an inch high to its shadow.
const SHADOW_STEP: Point = Point::new(0.58, -0.3);
/// Faces are lit from a little south of west, or all that can be seen would be in shade.
const LIGHT: Vec3 = xyz(-0.6, -0.22, 0.77);

/// The share of a solid's length and width that shows when it runs north and south.
#[derive(Clone, Copy)]
pub struct Foreshortening {
    pub length: f64,
    pub width: f64,
}

impl Foreshortening {
    /// Whatever has an outline in the rules keeps it.
    pub const NONE: Self = Self { length: 1.0, width: 1.0 };
}

#[derive(Clone, Copy)]
pub struct Projection {
    pub(super) style: Style,
    facing: Point,
    /// How far east a step along each of the solid's axes goes.
    east: Vec3,
    /// How far north.
    north: Vec3,
}

impl Projection {
    pub fn new(style: Style, facing: Heading, foreshortening: Foreshortening) -> Self {
        let Foreshortening { length, width } = if style == Style::Plan { Foreshortening::NONE } else { foreshortening };
        let ahead = facing.vector();
        let left = ahead.perp();
        let north = xyz(ahead.y * length, left.y * width, style.lift(1.0).y);
        Self { style, facing: ahead, east: xyz(ahead.x, left.x, 0.0), north }
    }

    pub(super) fn point(&self, point: Vec3) -> Point {
        Point::new(self.east.dot(point), self.north.dot(point))
    }

    pub(super) fn shadow(&self, point: Vec3) -> Point {
        self.point(point.with_z(0.0)) + SHADOW_STEP * point.z.max(0.0)
    }

    /// The way to the viewer.
    pub(super) fn eye(&self) -> Vec3 {
        self.east.cross(self.north)
    }

    /// From -1 for a face that is turned from the light to 1 for one turned to it.
    pub(super) fn light_on(&self, normal: Vec3) -> f64 {
        normal.truncate().rotate(self.facing).extend(normal.z).dot(LIGHT)
    }
}
