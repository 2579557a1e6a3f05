//! Where things go on a page.

use adelante_geometry::{Bounds, Point};

/// Which part of a line of text is at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of a line's width that lies before its position.
    pub fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// Where the table lies on the page, whose y runs down.
#[derive(Clone, Copy)]
pub struct Projection {
    /// The table's south-west corner, in pixels.
    pub origin: Point,
    pub pixels_per_inch: f64,
}

impl Projection {
    /// Shows part of the table with its north-west corner at this pixel.
    pub fn of(part: Bounds, corner: Point, pixels_per_inch: f64) -> Self {
        Self { origin: corner + Point::new(-part.min.x, part.max.y) * pixels_per_inch, pixels_per_inch }
    }

    pub fn page(self, point: Point) -> Point {
        self.origin + Point::new(point.x, -point.y) * self.pixels_per_inch
    }
}
