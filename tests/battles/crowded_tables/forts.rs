//! A fort at an odd angle, closed or gated, often with a house against its wall.

use adelante_geometry::{Heading, Point};

use super::site::Site;
use super::terrain::{TALL_WALLS, add_house, add_wall};
use crate::common_sense::geometry::{Line, edges};

/// From a wall's centre line to the face of a house that is built against it.
const AGAINST_WALL: f64 = 0.2;

pub struct Fort {
    pub centre: Point,
    /// Anticlockwise. The gate is in the first side, and any house against the second.
    pub corners: Vec<Point>,
    pub is_closed: bool,
}

impl Fort {
    pub fn sides(&self) -> Vec<Line> {
        edges(&self.corners).collect()
    }
}

pub fn inwards(side: Line) -> Point {
    (side.to - side.from).normalize().perp()
}

pub fn add_fort(site: &mut Site) -> Fort {
    let count = site.lots.pick(&[4, 4, 4, 5, 6]);
    let radius = site.lots.between(7.5, 9.5);
    let centre = site.any_spot(0.55..0.8, radius + 1.0);
    let first_degrees = site.lots.between(0.0, 360.0);
    let mut corners = Vec::new();
    for index in 0..count {
        let degrees = first_degrees + f64::from(index) * 360.0 / f64::from(count) + site.lots.between(-6.0, 6.0);
        corners.push(centre + Heading::from_degrees(degrees).vector() * radius);
    }
    let fort = Fort { centre, corners, is_closed: site.lots.chance(0.35) };

    let sides = fort.sides();
    let usual_kind = site.lots.pick(&TALL_WALLS);
    for side in &sides[1..] {
        let kind = if site.lots.chance(0.2) { site.lots.pick(&TALL_WALLS) } else { usual_kind };
        add_wall(site, kind, &[side.from, side.to]);
    }
    if fort.is_closed {
        add_wall(site, usual_kind, &[sides[0].from, sides[0].to]);
    } else {
        add_gateway(site, usual_kind, sides[0]);
    }
    if site.lots.chance(0.6) {
        add_house_against(site, sides[1]);
    }
    fort
}

fn add_gateway(site: &mut Site, kind: &str, side: Line) {
    let middle = side.from.midpoint(side.to);
    let half_gate = (side.to - side.from).normalize() * site.lots.between(2.0, 5.5) / 2.0;
    add_wall(site, kind, &[side.from, middle - half_gate]);
    add_wall(site, kind, &[middle + half_gate, side.to]);
    if site.lots.chance(0.3) {
        add_wall(site, "Barricade", &[middle - half_gate, middle + half_gate]);
    }
}

/// On either side of the wall, so long as that is on the table.
pub fn add_house_against(site: &mut Site, wall: Line) {
    let size = Point::new(site.lots.between(2.5, 4.0), site.lots.between(2.2, 3.0));
    let away = inwards(wall) * site.lots.pick(&[1.0, 1.0, -1.0]);
    let at = wall.from.midpoint(wall.to) + away * (size.y / 2.0 + AGAINST_WALL);
    if at.min(site.size - at).min_element() > size.length() / 2.0 {
        add_house(site, at, size, wall.to - wall.from);
    }
}
