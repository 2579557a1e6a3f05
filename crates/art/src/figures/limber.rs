//! A gun on the march, drawn for a base an inch and a half by four.

use adelante_geometry::{Heading, Pose};

use super::{BRASS, IRON, LINE, Miniature, WOOD, guns, men};
use crate::shapes::{at, pair, points, rect, rounded_rect};
use crate::{Drawing, Rgba};

/// A pair of horses with a driver, the limber with its chest, and the gun with its muzzle to the rear.
pub fn limber(team: &Miniature) -> Drawing {
    let paint = Rgba::from(team.dress.coat).mixed(WOOD, 0.45);
    let ahead = |x: f64, y: f64| Pose::new(at(x, y), Heading::EAST);
    let mut drawing =
        guns::field_gun(team.dress.coat.into()).scaled(0.7).placed(Pose::new(at(-0.98, 0.0), Heading::WEST));
    drawing.lines([points(&[(0.0, -0.58), (0.0, 0.58)])], IRON, 0.09);
    drawing.lines([points(&[(-0.3, 0.0), (1.5, 0.0)]), points(&[(0.36, -0.46), (0.36, 0.46)])], WOOD.darker(0.2), 0.07);
    for wheel in pair(rounded_rect(at(-0.35, 0.41), at(0.33, 0.53), 0.05)) {
        drawing.solid(wheel, WOOD, LINE);
    }
    drawing.solid(rect(at(-0.2, -0.34), at(0.2, 0.34)), paint.lighter(0.15), LINE);
    drawing.lines(pair(points(&[(-0.2, 0.18), (0.2, 0.18)])), BRASS, 0.045);
    drawing.lines(pair(points(&[(0.36, 0.44), (0.8, 0.5), (1.3, 0.43)])), IRON, 0.025);
    for (left, hide) in [(0.27, 0x80502c), (-0.27, 0x5c3a24)] {
        drawing.add(men::horse(Rgba::hex(hide)).scaled(0.76).placed(ahead(1.15, left)));
        drawing.rods([points(&[(1.38, left - 0.13), (1.38, left + 0.13)])], IRON.darker(0.5), 0.07);
    }
    drawing.add(men::seated(team).scaled(0.76).placed(ahead(1.13, 0.27)));
    drawing
}
