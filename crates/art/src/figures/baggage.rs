//! Wagons and mules.

use super::horse::horse;
use super::materials::{CANVAS, HIDE, WOOD};
use super::stance::Stance;
use super::uniform::Uniform;
use crate::Rgba;
use crate::shapes::towards;
use crate::solid::{Solid, Vec3, both_sides, xyz};

const MULE: Rgba = Rgba::hex(0x7d6a58);

/// A covered wagon behind a pair of mules, for a base an inch and a half by three.
pub fn wagon(uniform: &Uniform, stance: Stance) -> Solid {
    const SIDE: f64 = 0.78;
    let hoop = |x: f64, size: f64| {
        let ways = (0..=8).map(|step| towards(22.5 * f64::from(step)));
        Vec::from_iter(ways.map(|way| xyz(x, way.x * 0.46 * size, SIDE + way.y.max(0.0).sqrt() * 0.66 * size)))
    };
    let mut cart = Solid::default();
    cart.block(xyz(-1.35, -0.42, 0.42), xyz(0.2, 0.42, SIDE), uniform.side.mixed(WOOD, 0.5)).sorted_at(Vec3::Z * 0.01);
    let tilt = [hoop(-1.38, 1.0), hoop(0.12, 1.0)].concat();
    cart.lump(tilt.into_iter().map(|point| (point, 0.0)), CANVAS).attached();
    for side in both_sides() {
        let half_hoops = [-1.0, -0.63, -0.26].map(|x| {
            let near_half = hoop(x, 1.0).into_iter().filter(|point| point.y * side > -0.01);
            Vec::from_iter(near_half)
        });
        cart.lines(half_hoops, 0.024, CANVAS.darker(0.3)).attached().seen_from(xyz(0.0, side, 0.4));
    }
    for (x, way) in [(0.12, Vec3::X), (-1.38, Vec3::NEG_X)] {
        cart.patches([hoop(x, 0.7)], WOOD.darker(0.55)).attached().seen_from(way);
    }
    for side in both_sides() {
        for (x, radius) in [(-0.08, 0.3), (-1.0, 0.4)] {
            cart.wheel(xyz(x, side * 0.52, radius), radius, HIDE.lighter(0.2)).sorted_at(xyz(x * 0.1, side * 0.5, 0.0));
        }
    }
    let mut wagon = Solid::default();
    wagon.group(cart).sorted_at(Vec3::X * -0.6);
    for side in both_sides() {
        let place = xyz(0.88, side * 0.27, 0.0);
        wagon.group(horse(MULE.darker(0.1 + side * 0.1), stance).scaled(0.78).moved(place)).sorted_at(place);
    }
    wagon
}

/// With a pannier on each side.
pub fn pack_mule(stance: Stance) -> Solid {
    let mut mule = horse(MULE, stance);
    for side in both_sides() {
        mule.block(xyz(-0.3, side * 0.18, 0.62), xyz(0.14, side * 0.38, 0.98), HIDE.lighter(0.2));
    }
    mule.rod([xyz(-0.22, 0.0, 1.08), xyz(0.08, 0.0, 1.08)], 0.26, CANVAS);
    mule.scaled(0.88)
}
