//! The two ways of looking at the table.

use adelante_geometry::{Inches, Point};

/// How the table is drawn. The plan is true to scale in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Style {
    /// Ground in relief, with everything on it standing upright.
    #[default]
    Modelled,
    /// Flat colours and exact outlines, seen from straight above.
    Plan,
}

impl Style {
    /// The step from a spot on the ground to where something this high above it is drawn.
    pub fn lift(self, height: Inches) -> Point {
        match self {
            Self::Modelled => Point::Y * height,
            Self::Plan => Point::ZERO,
        }
    }
}
