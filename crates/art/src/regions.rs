//! Shaded ground: where a unit can get to, and what cannot be seen.

use adelante_engine::Reach;
use adelante_geometry::{Point, Region};

use crate::pen::Pen;
use crate::shapes::{dashes, looped};
use crate::{Drawing, Rgba};

/// No mat and no other mark is blue.
const REACH: Rgba = Rgba::hex(0x2f8fe0);
const REACH_EDGE: Rgba = Rgba::hex(0xbfe6ff);
const NIGHT: Rgba = Rgba::hex(0x10142a);

fn rings(region: &Region) -> impl Iterator<Item = Vec<Point>> + '_ {
    region.rings.iter().map(|ring| ring.corners().to_vec())
}

/// Reaches that each take in the one before, so that the nearest is the deepest. An edge that dice decide is dashed.
pub fn reach(reaches: &[Reach], pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    for reach in reaches {
        drawing.fill_with_holes(rings(&reach.region), REACH.faded(if reaches.len() > 1 { 0.18 } else { 0.3 }));
    }
    for reach in reaches {
        let edge = |ring: Vec<Point>| match reach.chance < 1.0 {
            true => dashes(&looped(&ring), (3.0 + 14.0 * reach.chance) * pixel, 5.0 * pixel),
            false => vec![looped(&ring)],
        };
        let edges: Vec<Vec<Point>> = rings(&reach.region).flat_map(edge).collect();
        drawing.lines(edges.clone(), REACH.darker(0.4).faded(0.8), 3.0 * pixel);
        drawing.lines(edges, REACH_EDGE, 1.4 * pixel);
    }
    drawing
}

/// Ground that is out of sight.
pub fn dead_ground(region: &Region) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill_with_holes(rings(region), NIGHT.faded(0.5));
    drawing
}
