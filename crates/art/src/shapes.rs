//! Rings and lines of points to paint.

use adelante_geometry::{Base, BaseSize, Heading, Inches, Point, Pose};

/// The step on the ground from something an inch high to its shadow. The sun is in the north-west.
pub const SUN: Point = at(0.7, -0.7);

/// A point, briefly: miniatures are long lists of them.
pub const fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

pub fn points(pairs: &[(f64, f64)]) -> Vec<Point> {
    pairs.iter().map(|&(x, y)| at(x, y)).collect()
}

/// One inch, this many degrees anticlockwise from east.
pub fn towards(degrees: f64) -> Point {
    Heading::from_degrees(degrees).vector()
}

/// From 0 to 1 as `share` goes from 0 to 1, starting and stopping gently.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// How many sides make a circle look round at close zoom.
fn sides(radius: Inches) -> f64 {
    (radius.max(0.0).sqrt() * 28.0).clamp(6.0, 120.0)
}

/// Part of a circle, both ends included.
pub fn arc(centre: Point, radius: Inches, from_degrees: f64, to_degrees: f64) -> Vec<Point> {
    let sweep = to_degrees - from_degrees;
    let steps = (sides(radius) * sweep.abs().min(360.0) / 360.0).ceil().max(1.0);
    (0..=steps as u32).map(|step| centre + towards(from_degrees + sweep * f64::from(step) / steps) * radius).collect()
}

pub fn oval(centre: Point, along_x: Inches, along_y: Inches) -> Vec<Point> {
    let steps = sides(along_x.max(along_y)).ceil();
    (0..steps as u32).map(|step| centre + towards(360.0 * f64::from(step) / steps) * at(along_x, along_y)).collect()
}

pub fn disc(centre: Point, radius: Inches) -> Vec<Point> {
    oval(centre, radius, radius)
}

/// An upright rectangle between two corners.
pub fn rect(from: Point, to: Point) -> Vec<Point> {
    vec![from, at(to.x, from.y), to, at(from.x, to.y)]
}

/// An upright rectangle with round corners, from its south-west corner to its north-east.
pub fn rounded_rect(min: Point, max: Point, radius: Inches) -> Vec<Point> {
    let radius = radius.min((max - min).min_element() / 2.0).max(0.0);
    let centres = rect(min + radius, max - radius);
    let corner = |(centre, start): (Point, f64)| arc(centre, radius, start, start + 90.0);
    let mut ring: Vec<Point> = centres.into_iter().zip([180.0, 270.0, 0.0, 90.0]).flat_map(corner).collect();
    ring.dedup_by(|a, b| a.distance_squared(*b) < 1e-10);
    ring.pop_if({
        let first = min + at(0.0, radius);
        move |last| last.distance_squared(first) < 1e-10
    });
    ring
}

/// A base's edge in its own coordinates, moved out by `margin`.
pub fn stadium(size: BaseSize, margin: Inches) -> Vec<Point> {
    let half = (at(size.depth, size.width) / 2.0 + margin).max(Point::ZERO);
    rounded_rect(-half, half, half.min_element())
}

/// A base's edge on the table, moved out by `margin`.
pub fn footprint(base: &Base, margin: Inches) -> Vec<Point> {
    stadium(base.size, margin).into_iter().map(|point| base.pose.offset(point.x, point.y)).collect()
}

pub fn shifted(ring: &[Point], step: Point) -> Vec<Point> {
    ring.iter().map(|point| *point + step).collect()
}

/// A shape that is alike to left and right, from the points of its left half.
pub fn mirrored(left_half: &[(f64, f64)]) -> Vec<Point> {
    let right_half = left_half.iter().rev().filter(|(_, y)| *y != 0.0).map(|&(x, y)| at(x, -y));
    points(left_half).into_iter().chain(right_half).collect()
}

/// A ring with each corner rounded off, no further than `reach` along its sides.
pub fn softened(ring: &[Point], reach: Inches) -> Vec<Point> {
    let corner = |index: usize| {
        let here = ring[index];
        let along = |other: Point| here.move_towards(other, reach.min(here.distance(other) / 2.0));
        let from = along(ring[(index + ring.len() - 1) % ring.len()]);
        let to = along(ring[(index + 1) % ring.len()]);
        [0.1, 0.5, 0.9].map(|t| from.lerp(here, t).lerp(here.lerp(to, t), t))
    };
    (0..ring.len()).flat_map(corner).collect()
}

/// Evenly spaced values strictly between two limits, about `step` apart.
pub fn spaced(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> + Clone {
    let parts = ((to - from) / step).abs().round().clamp(2.0, 400.0);
    (1..parts as u32).map(move |part| from + (to - from) * f64::from(part) / parts)
}

/// A ring as a line that ends where it began.
pub fn looped(ring: &[Point]) -> Vec<Point> {
    ring.iter().chain(ring.first()).copied().collect()
}

/// The area inside a ring; negative if it runs clockwise.
pub fn signed_area(ring: &[Point]) -> f64 {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>() / 2.0
}

pub fn anticlockwise(mut ring: Vec<Point>) -> Vec<Point> {
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

/// A line cut into dashes. A line so long that they would be thousands gets longer ones.
pub fn dashes(line: &[Point], dash: Inches, gap: Inches) -> Vec<Vec<Point>> {
    const MAX_COUNT: f64 = 600.0;
    let length: Inches = line.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    if !(length.is_finite() && dash > 0.0 && gap > 0.0) {
        return Vec::new();
    }
    let stretch = (length / (dash + gap) / MAX_COUNT).max(1.0);
    let mut dashes = vec![Vec::from_iter(line.first().copied())];
    let mut is_inked = true;
    let mut left = dash * stretch;
    for leg in line.windows(2) {
        let mut from = leg[0];
        while from.distance(leg[1]) > left {
            from = from.move_towards(leg[1], left);
            match dashes.last_mut() {
                Some(dash) if is_inked => dash.push(from),
                _ => dashes.push(vec![from]),
            }
            is_inked = !is_inked;
            left = stretch * if is_inked { dash } else { gap };
        }
        left -= from.distance(leg[1]);
        if let Some(dash) = dashes.last_mut().filter(|_| is_inked) {
            dash.push(leg[1]);
        }
    }
    dashes
}

/// How far a point is ahead of a pose, and to its left.
pub fn local(frame: Pose, point: Point) -> Point {
    Point::new((point - frame.at).dot(frame.facing.vector()), (point - frame.at).dot(frame.facing.left().vector()))
}
