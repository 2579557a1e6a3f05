//! The plain forts of a scenario: walls joined end to end in a ring, with at most one open gate.

use adelante_engine::Wall;
use adelante_geometry::Point;

use super::change::SAME_PLACE;
use super::geometry::{Line, distance_to_outline};
use super::obstacles::line_of;

const MAX_GATE: f64 = 6.0;
/// Fewer corners than this are only an angle of wall.
const MIN_CORNERS: usize = 4;

/// The corners of each ring.
pub fn find(walls: &[Wall]) -> Vec<Vec<Point>> {
    let mut loose: Vec<Line> = walls.iter().map(line_of).collect();
    let mut rings = Vec::new();
    while let Some(first) = loose.pop() {
        let mut corners = vec![first.from, first.to];
        extend(&mut corners, &mut loose);
        corners.reverse();
        extend(&mut corners, &mut loose);
        let gate = corners[0].distance(corners[corners.len() - 1]);
        if corners.len() >= MIN_CORNERS && gate <= MAX_GATE {
            rings.push(corners);
        }
    }
    rings
}

/// Follows walls on from the last corner for as long as one begins there.
fn extend(corners: &mut Vec<Point>, loose: &mut Vec<Line>) {
    loop {
        let end = corners[corners.len() - 1];
        let is_at_end = |point: Point| point.distance(end) < SAME_PLACE;
        let Some(index) = loose.iter().position(|line| is_at_end(line.from) || is_at_end(line.to)) else { return };
        let next = loose.remove(index);
        corners.push(if is_at_end(next.from) { next.to } else { next.from });
    }
}

pub fn is_part_of(ring: &[Point], wall: &Wall) -> bool {
    let middle = wall.line.from.midpoint(wall.line.to);
    [wall.line.from, middle, wall.line.to].iter().all(|point| distance_to_outline(ring, *point) < SAME_PLACE)
}
