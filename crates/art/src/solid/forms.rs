//! The common shapes that solids are built from.

use adelante_geometry::Inches;

use super::{Part, Solid, Vec3, xyz};
use crate::Rgba;
use crate::shapes::towards;

/// To multiply y by, for the left and then the right.
pub fn both_sides() -> [f64; 2] {
    [1.0, -1.0]
}

/// A circle that lies across an axis.
pub fn ring(centre: Vec3, axis: Vec3, radius: Inches) -> Vec<Vec3> {
    let sides = (10.0 + radius * 24.0).min(28.0) as u32;
    let (first, second) = axis.normalize_or(Vec3::Z).any_orthonormal_pair();
    let corner = |step: u32| {
        let way = towards(360.0 * f64::from(step) / f64::from(sides));
        centre + (first * way.x + second * way.y) * radius
    };
    (0..sides).map(corner).collect()
}

fn middle(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f64
}

impl Solid {
    pub fn ball(&mut self, centre: Vec3, radius: Inches, colour: Rgba) -> &mut Part {
        self.lump([(centre, radius)], colour)
    }

    /// A barrel or a cone, from one end and its radius to the other.
    pub fn tube(&mut self, from: (Vec3, Inches), to: (Vec3, Inches), colour: Rgba) -> &mut Part {
        let axis = to.0 - from.0;
        let rims = [from, to].into_iter().flat_map(|(centre, radius)| ring(centre, axis, radius));
        self.lump(rims.map(|point| (point, 0.0)), colour)
    }

    /// The convex body between two rings that have the same number of corners.
    pub fn loft(&mut self, from: &[Vec3], to: &[Vec3], colour: Rgba) -> &mut Part {
        let inside = middle(from).midpoint(middle(to));
        let mut faces = vec![from.to_vec(), to.to_vec()];
        for corner in 0..from.len() {
            let next = (corner + 1) % from.len();
            faces.push(vec![from[corner], from[next], to[next], to[corner]]);
        }
        let mut body = Solid::default();
        for face in faces {
            let normal: Vec3 = face.iter().zip(face.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum();
            let outwards = normal * normal.dot(middle(&face) - inside).signum();
            body.face(face, colour).seen_from(outwards);
        }
        self.group(body)
    }

    /// A box between two corners.
    pub fn block(&mut self, min: Vec3, max: Vec3, colour: Rgba) -> &mut Part {
        let level = |z| [xyz(min.x, min.y, z), xyz(max.x, min.y, z), xyz(max.x, max.y, z), xyz(min.x, max.y, z)];
        self.loft(&level(min.z), &level(max.z), colour)
    }

    /// A body with this convex outline from the side, given as x and z.
    pub fn prism(&mut self, profile: &[(f64, f64)], half_width: Inches, colour: Rgba) -> &mut Part {
        let side = |y: f64| Vec::from_iter(profile.iter().map(|&(x, z)| xyz(x, y, z)));
        self.loft(&side(half_width), &side(-half_width), colour)
    }

    /// A spoked wheel that rolls ahead.
    pub fn wheel(&mut self, hub: Vec3, radius: Inches, colour: Rgba) -> &mut Part {
        const TYRE: Rgba = Rgba::hex(0x2b2826);
        let looped = |radius: Inches| {
            let rim = ring(hub, Vec3::Y, radius);
            [[&rim[..], &rim[..2]].concat()]
        };
        let spoke = |step: u32| {
            let way = towards(30.0 * f64::from(step) + 12.0) * radius * 0.85;
            [hub + xyz(way.x, 0.0, way.y), hub - xyz(way.x, 0.0, way.y)]
        };
        let mut wheel = Solid::default();
        wheel.lines((0..6).map(spoke), radius * 0.13, colour.darker(0.6));
        wheel.lines((0..6).map(spoke), radius * 0.07, colour).attached();
        wheel.lines(looped(radius * 0.9), radius * 0.25, TYRE).attached();
        wheel.lines(looped(radius * 0.86), radius * 0.13, colour).attached();
        wheel.ball(hub, radius * 0.18, colour.darker(0.3)).attached();
        self.group(wheel).sorted_at(hub)
    }
}
