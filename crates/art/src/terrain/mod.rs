//! The still table: mat, terrain and frame.

use adelante_engine::{Ground, Scenario, Wall};
use adelante_geometry::{Bounds, Inches, Point};

use crate::shapes::rect;
use crate::{Drawing, Rgba};

/// The width of the wooden frame round the mat.
pub(crate) const FRAME: Inches = 1.3;

/// The table with its frame: what a picture of the whole table must show.
pub fn table_bounds(ground: &Ground) -> Bounds {
    ground.bounds().grown(FRAME)
}

/// The mat, all terrain but walls, and the frame with its inch scale. Every house has its roof on.
pub fn table(scenario: &Scenario, ground: &Ground) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(rect(table_bounds(ground).min, table_bounds(ground).max), Rgba::hex(0x4e3320));
    drawing.fill(rect(Point::ZERO, scenario.table), Rgba::hex(0xd8bf8a));
    for feature in &ground.features {
        drawing.solid(feature.outline.corners().to_vec(), Rgba::SHADOW, 0.05);
    }
    drawing
}

/// The walls that stand and the rubble of those knocked down.
pub fn walls(ground: &Ground) -> Drawing {
    standing_walls(&ground.walls)
}

pub(crate) fn standing_walls(walls: &[Wall]) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.lines(walls.iter().map(|wall| vec![wall.line.from, wall.line.to]), Rgba::PAPER, Wall::THICKNESS);
    drawing
}
