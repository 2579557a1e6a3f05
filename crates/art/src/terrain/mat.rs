//! The painted cloth, and what is only painted on it.

use adelante_engine::{Feature, Ground};
use adelante_geometry::Point;

use super::Palette;
use crate::contour::Heights;
use crate::scatter::{ruffle, swell};
use crate::shapes::{at, dashes, disc, looped, rect};
use crate::{Drawing, Rgba};

/// The mat, sponged with darker and lighter washes.
pub fn cloth(ground: &Ground, palette: Palette) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(rect(Point::ZERO, ground.size), palette.mat);
    // A vast table gets broader washes, since it is sampled more coarsely.
    let breadth = (ground.size.element_product() / 5000.0).sqrt().max(1.0);
    let washes =
        [(11.0, palette.mottle.faded(0.12), [0.05, 0.3]), (7.3, palette.mat.lighter(0.5).faded(0.15), [0.17, 0.42])];
    for (wavelength, colour, levels) in washes {
        let field =
            Heights::sample(ground.bounds(), 0.45, |point| ruffle(point * at(0.75, 1.15), wavelength * breadth));
        levels.into_iter().for_each(|level| drawing.fill_with_holes(field.above(level), colour));
    }
    drawing
}

/// The beaten earth of a village.
pub fn trodden_ground(village: &Feature, palette: Palette) -> Drawing {
    let mut drawing = Drawing::default();
    let earth = palette.road.mixed(Rgba::hex(0xb5834f), 0.6);
    drawing.fill(village.outline.corners().to_vec(), earth.faded(0.3));
    let worn = |point| if village.outline.contains(point) { swell(point, 1.7) + swell(point, 0.8) * 0.4 } else { -1.0 };
    drawing.fill_with_holes(Heights::sample(village.outline.bounds(), 0.25, worn).above(0.3), earth.faded(0.16));
    drawing
}

/// A village's limit, exactly as it is ruled: a dashed line between boundary stones.
pub fn village_bounds(village: &Feature) -> Drawing {
    let mut drawing = Drawing::default();
    let corners = village.outline.corners();
    let brown = Rgba::hex(0x6b4a28);
    drawing.rods(dashes(&looped(corners), 0.42, 0.36), brown.faded(0.62), 0.085);
    let stones = || corners.iter().step_by(corners.len() / 8 + 1).map(|corner| disc(*corner, 0.17));
    drawing.fill_all(stones(), Rgba::PAPER);
    drawing.edge_all(stones(), brown, 0.06);
    drawing
}
