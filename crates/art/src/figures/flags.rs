//! Flags, flying in the wind.

use adelante_engine::Flag;
use adelante_geometry::Point;

use crate::shapes::{at, disc, points, rect, towards};
use crate::{Drawing, Rgba};

/// How far the cloth ripples, as a share of its height.
const RIPPLE: f64 = 0.075;

/// It hangs from the origin. A negative width flies it to the west.
pub fn flag(design: Flag, size: Point) -> Drawing {
    let mut cloth = pattern(design);
    cloth.fill(rect(at(0.38, 0.0), at(0.66, 1.0)), Rgba::SHADOW.faded(0.45));
    cloth.edge(rect(Point::ZERO, Point::ONE), Rgba::INK.faded(0.75), 0.03);
    for ring in cloth.shapes.iter_mut().flat_map(|shape| &mut shape.paths) {
        *ring = subdivided(ring);
    }
    let rippled = |point: Point| {
        let ripple = RIPPLE * (point.x * 7.0).sin() - point.x * 0.08;
        at(point.x, point.y - 1.0 + ripple) * size
    };
    cloth.warped(size.y, rippled)
}

/// With enough corners to bend.
fn subdivided(ring: &[Point]) -> Vec<Point> {
    let mut corners = Vec::new();
    for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let steps = ((to.x - from.x).abs() * 9.0).ceil().max(1.0);
        corners.extend((0..steps as u32).map(|step| from.lerp(*to, f64::from(step) / steps)));
    }
    corners
}

/// On a square from 0 to 1, with the pole on the left.
fn pattern(design: Flag) -> Drawing {
    let [first, second, third] = design.colours().map(Rgba::from);
    let mut cloth = Drawing::default();
    cloth.fill(rect(Point::ZERO, Point::ONE), first);
    match design {
        Flag::Vertical(..) => {
            cloth.fill(rect(at(0.333, 0.0), Point::ONE), second);
            cloth.fill(rect(at(0.667, 0.0), Point::ONE), third);
        }
        Flag::Horizontal(..) => {
            cloth.fill(rect(Point::ZERO, at(1.0, 0.667)), second);
            cloth.fill(rect(Point::ZERO, at(1.0, 0.333)), third);
        }
        Flag::Halves(..) => {
            cloth.fill(rect(Point::ZERO, at(1.0, 0.5)), second);
            cloth.fill(rect(at(0.0, 0.5), at(0.36, 1.0)), third);
            cloth.fill(star(at(0.18, 0.75), 0.17), third.lettering());
        }
        Flag::Stripes(..) => {
            let stripe = |row: f64| rect(at(0.0, row / 7.0), at(1.0, (row + 1.0) / 7.0));
            cloth.fill_all([1.0, 3.0, 5.0].map(stripe), second);
            cloth.fill(rect(at(0.0, 3.0 / 7.0), at(0.44, 1.0)), third);
            let stars = [0.1, 0.22, 0.34].into_iter().flat_map(|x| [0.56, 0.72, 0.88].map(|y| disc(at(x, y), 0.03)));
            cloth.fill_all(stars, third.lettering());
        }
        Flag::Cross(..) => {
            for (half, colour) in [(0.17, third), (0.1, second)] {
                let upright = rect(at(0.5 - half * 0.7, 0.0), at(0.5 + half * 0.7, 1.0));
                cloth.fill_all([upright, rect(at(0.0, 0.5 - half), at(1.0, 0.5 + half))], colour);
            }
        }
        Flag::Saltire(..) => {
            for (half, colour) in [(0.2, third), (0.13, second)] {
                let far = 1.0 - half;
                let arm = points(&[(0.0, 0.0), (half, 0.0), (1.0, far), (1.0, 1.0), (far, 1.0), (0.0, half)]);
                let other_arm = arm.iter().map(|corner| at(corner.x, 1.0 - corner.y)).collect();
                cloth.fill_all([arm, other_arm], colour);
            }
        }
        Flag::Star(..) => {
            cloth.edge(rect(at(0.035, 0.05), at(0.965, 0.95)), third, 0.09);
            cloth.fill(star(Point::splat(0.5), 0.32), second);
        }
    }
    cloth
}

/// Narrowed, since the cloth is longer than it is high.
fn star(centre: Point, radius: f64) -> Vec<Point> {
    let corner = |step: u32| {
        let reach = if step.is_multiple_of(2) { radius } else { radius * 0.42 };
        centre + towards(90.0 + 36.0 * f64::from(step)) * reach * at(0.68, 1.0)
    };
    (0..10).map(corner).collect()
}
