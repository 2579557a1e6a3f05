//! Artillery and machine guns.

use super::{BRASS, IRON, LINE, WOOD};
use crate::shapes::{at, disc, mirrored, pair, points, rect, rounded_rect, spaced};
use crate::{Drawing, Rgba};

/// A long steel barrel.
pub fn field_gun(paint: Rgba) -> Drawing {
    let mut drawing = carriage(paint, 0.1, -1.05);
    let barrel = IRON.lighter(0.1);
    drawing.solid(mirrored(&[(1.32, 0.075), (0.3, 0.1), (0.28, 0.135), (-0.28, 0.135)]), barrel, LINE);
    drawing.solid(rect(at(1.24, -0.1), at(1.34, 0.1)), barrel, LINE);
    drawing.lines([points(&[(-0.22, 0.02), (1.22, 0.015)])], barrel.lighter(0.45), 0.04);
    drawing.fill(disc(at(-0.33, 0.0), 0.075), BRASS);
    drawing
}

/// A stubby brass one.
pub fn howitzer(paint: Rgba) -> Drawing {
    let mut drawing = carriage(paint, 0.18, -0.95);
    drawing.solid(disc(at(-0.24, 0.0), 0.08), BRASS, LINE);
    drawing.solid(rounded_rect(at(-0.2, -0.18), at(0.74, 0.18), 0.11), BRASS, LINE);
    drawing.solid(rect(at(0.64, -0.205), at(0.78, 0.205)), BRASS.darker(0.12), LINE);
    drawing.lines([0.02, 0.32].map(|x| points(&[(x, -0.18), (x, 0.18)])), BRASS.darker(0.45), 0.035);
    drawing.lines([points(&[(-0.1, 0.04), (0.6, 0.04)])], BRASS.lighter(0.6), 0.055);
    drawing
}

/// A water-jacketed gun on a tripod, with its belt and box.
pub fn machine_gun() -> Drawing {
    let mut drawing = Drawing::default();
    let feet = [at(0.33, 0.29), at(0.33, -0.29), at(-0.52, 0.0)];
    drawing.lines(feet.map(|foot| vec![at(0.0, 0.0), foot]), IRON, 0.06);
    drawing.fill_all(feet.map(|foot| disc(foot, 0.055)), IRON);
    drawing.lines([points(&[(-0.12, 0.0), (-0.14, -0.26)])], BRASS.darker(0.15), 0.1);
    drawing.solid(rect(at(-0.3, -0.39), at(-0.02, -0.23)), WOOD.lighter(0.15), LINE);
    drawing.lines([points(&[(0.5, 0.0), (0.74, 0.0)]), points(&[(-0.35, -0.11), (-0.35, 0.11)])], IRON, 0.055);
    drawing.solid(rect(at(-0.32, -0.075), at(0.06, 0.075)), IRON.lighter(0.1), LINE);
    drawing.solid(rounded_rect(at(0.02, -0.095), at(0.58, 0.095), 0.04), BRASS, LINE);
    drawing.lines([points(&[(0.07, 0.02), (0.53, 0.02)])], BRASS.lighter(0.6), 0.035);
    drawing
}

/// Two wheels on an axle, and a trail that reaches back to `tail`.
fn carriage(paint: Rgba, axle: f64, tail: f64) -> Drawing {
    let paint = paint.mixed(WOOD, 0.45);
    let mut drawing = Drawing::default();
    drawing.lines([points(&[(axle, -0.66), (axle, 0.66)])], IRON, 0.12);
    drawing.solid(mirrored(&[(axle + 0.25, 0.23), (axle - 0.35, 0.23), (tail, 0.09)]), paint, LINE);
    drawing.lines(
        [points(&[(tail + 0.3, -0.13), (tail + 0.3, 0.13)]), points(&[(tail, -0.17), (tail, 0.17)])],
        IRON,
        0.06,
    );
    for wheel in pair(rounded_rect(at(axle - 0.48, 0.42), at(axle + 0.48, 0.58), 0.06)) {
        drawing.solid(wheel, WOOD, LINE);
    }
    let studs = spaced(axle - 0.48, axle + 0.48, 0.16).flat_map(|x| pair(points(&[(x, 0.44), (x, 0.56)])));
    drawing.lines(studs, WOOD.lighter(0.3), 0.025);
    drawing
}
