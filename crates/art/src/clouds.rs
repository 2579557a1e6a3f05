//! Smoke, dust and flame.

use adelante_geometry::{Inches, Point};

use crate::scatter::Scatter;
use crate::shapes::{at, softened, towards};
use crate::{Drawing, Rgba};

pub const POWDER: Rgba = Rgba::hex(0xfbfaf4);
pub const SOOT: Rgba = Rgba::hex(0x38312c);
pub const DUST: Rgba = Rgba::hex(0xcdb68c);
pub const FLAME: Rgba = Rgba::hex(0xff8f1f);
pub const FLASH: Rgba = Rgba::hex(0xfff4bd);
/// How far smoke drifts in a second.
pub const WIND: Point = at(0.3, 0.2);

/// One billow, shaded underneath.
pub fn puff(drawing: &mut Drawing, centre: Point, radius: Inches, colour: Rgba) {
    drawing.soft(centre + at(0.12, -0.16) * radius, Point::splat(radius), colour.darker(0.3).faded(0.6));
    drawing.soft(centre + at(-0.08, 0.1) * radius, Point::splat(radius * 0.88), colour);
}

/// A thinning column that leans with the wind.
pub fn plume(foot: Point, size: Inches, colour: Rgba) -> Drawing {
    let mut scatter = Scatter::at(foot);
    let mut drawing = Drawing::default();
    for step in (0..6).rev().map(f64::from) {
        let centre = scatter.near(foot + at(0.05 * step * step, 0.42 * step) * size, 0.12 * size);
        drawing.soft(
            centre,
            Point::splat((0.38 + 0.11 * step) * size),
            colour.lighter(0.06 * step).faded(0.55 - 0.07 * step),
        );
    }
    drawing
}

/// Tongues of flame within `radius`, each in its glow and under its smoke.
pub fn flames(place: Point, radius: Inches) -> Drawing {
    const TONGUE: [(f64, f64); 8] =
        [(0.0, -0.2), (0.42, 0.0), (0.44, 0.75), (0.22, 0.5), (0.08, 1.5), (-0.2, 0.6), (-0.36, 0.9), (-0.44, 0.05)];
    let mut scatter = Scatter::at(place);
    let size = (radius * 0.7).min(0.62);
    let count = (1.3 * (radius / size).powi(2)).clamp(3.0, 30.0) as u32;
    // A sunflower's spiral spreads any number evenly.
    let seat = |index: u32| towards(f64::from(index) * 137.5) * (f64::from(index + 1) / f64::from(count)).sqrt();
    let mut feet = Vec::from_iter((0..count).map(|index| place + seat(index) * (radius - size * 0.8)));
    feet.sort_by(|a, b| b.y.total_cmp(&a.y));
    let mut drawing: Drawing =
        feet.iter().step_by(4).map(|foot| plume(*foot + Point::Y * size, size * 1.3, SOOT)).collect();
    for foot in feet {
        let size = size * scatter.between(0.7, 1.1);
        let lean = if scatter.chance(0.5) { 1.0 } else { -1.0 };
        drawing.soft(foot + Point::Y * size * 0.3, Point::splat(size * 1.2), FLAME.faded(0.45));
        for (share, colour) in [(1.0, Rgba::hex(0xdc4418)), (0.74, FLAME), (0.42, Rgba::hex(0xffe58a))] {
            let corners = TONGUE.map(|(x, y)| foot + at(x * lean, y) * share * size);
            drawing.fill(softened(&corners, size * share * 0.25), colour);
        }
    }
    drawing
}
