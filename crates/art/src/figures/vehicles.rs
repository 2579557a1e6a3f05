//! Steam vehicles, for a base an inch and a half by three.

use super::man::man;
use super::materials::{BRASS, IRON, LEATHER, WOOD};
use super::stance::Stance;
use super::uniform::Uniform;
use super::weapons::Weapon;
use crate::shapes::at;
use crate::solid::{Solid, Vec3, both_sides, ring, xyz};
use crate::{Drawing, Rgba};

const SPOKES: Rgba = Rgba::hex(0xb5402e);
/// Hull and wheels are sorted as if at this height, so that only what is nearer covers.
const LEVEL: Vec3 = xyz(0.0, 0.0, 0.45);

/// A boiler, a driver, and a load of brass-bound crates.
pub fn truck(uniform: &Uniform) -> Solid {
    let paint = uniform.coat;
    let mut load = Solid::default();
    load.block(xyz(-1.38, -0.55, 0.52), xyz(0.0, 0.55, 0.86), WOOD.lighter(0.15));
    let mut crates = Solid::default();
    for (x, y) in [(-1.3, 0.04), (-1.3, -0.46), (-0.86, 0.04), (-0.86, -0.46), (-0.44, -0.2)] {
        crates.block(xyz(x, y, 0.86), xyz(x + 0.38, y + 0.42, 1.1), BRASS);
    }
    load.group(crates).attached();

    let mut engine = Solid::default();
    engine.tube((xyz(0.6, 0.0, 0.8), 0.3), (xyz(1.36, 0.0, 0.8), 0.3), paint.lighter(0.08));
    engine.patches([ring(xyz(1.36, 0.0, 0.8), Vec3::X, 0.22)], BRASS).attached().seen_from(Vec3::X);
    engine.ball(xyz(0.82, 0.0, 1.12), 0.11, BRASS).attached();
    engine.group(funnel(xyz(1.16, 0.0, 1.06), 0.55)).attached();

    let mut cab = Solid::default();
    cab.block(xyz(0.04, -0.48, 0.52), xyz(0.6, 0.48, 0.92), paint);
    let driver = man(uniform, Weapon::Nothing, Stance::Kneeling, 1.0).scaled(0.85).moved(xyz(0.28, 0.0, 0.82));
    cab.group(driver).attached();

    let mut upper = Solid::default();
    for (part, x) in [(load, -0.7), (cab, 0.3), (engine, 1.0)] {
        upper.group(part).sorted_at(Vec3::X * x);
    }
    let mut body = Solid::default();
    body.block(xyz(-1.38, -0.42, 0.38), xyz(1.3, 0.42, 0.52), IRON);
    body.group(upper).attached();
    on_wheels(body, [(0.9, 0.34), (-0.8, 0.44)])
}

pub fn armoured_car(uniform: &Uniform) -> Solid {
    let paint = uniform.coat;
    let mut body = Solid::default();
    body.prism(&[(-1.3, 0.36), (1.2, 0.36), (1.42, 0.66), (0.6, 1.08), (-1.3, 1.08)], 0.54, paint);
    add_plating(&mut body, uniform, 0.54, [0.5, 0.98]);
    let slit = [xyz(0.85, 0.3, 0.95), xyz(0.85, -0.3, 0.95)];
    body.lines([slit], 0.06, LEATHER).attached().seen_from(xyz(0.45, 0.0, 0.9));
    body.group(turret_and_funnel(uniform, 1.08, 0.85)).attached();
    on_wheels(body, [(0.78, 0.38), (-0.78, 0.44)])
}

pub fn tank(uniform: &Uniform) -> Solid {
    let paint = uniform.coat;
    let mut body = Solid::default();
    body.prism(&[(-1.25, 0.25), (1.15, 0.25), (1.3, 0.7), (0.85, 1.02), (-1.25, 1.02)], 0.42, paint);
    body.group(turret_and_funnel(uniform, 1.02, 1.35)).attached();
    let mut tank = Solid::default();
    tank.group(body).sorted_at(LEVEL + Vec3::Z * 0.01);
    for side in both_sides() {
        let outline = [(-1.1, 0.0), (0.85, 0.0), (1.45, 0.55), (1.3, 0.85), (-1.2, 0.7), (-1.42, 0.35)];
        let mut track = Solid::default();
        track.prism(&outline, 0.14, IRON);
        let links = (0..12).map(|link| xyz(-1.1 + 0.2 * f64::from(link), 0.0, 0.706 + 0.012 * f64::from(link)));
        track
            .lines(links.map(|link| [link + Vec3::Y * 0.12, link - Vec3::Y * 0.12]), 0.04, IRON.lighter(0.3))
            .attached();
        let plate = outline.map(|(x, z)| xyz(x * 0.92, side * 0.14, 0.4 + (z - 0.4) * 0.78));
        track.face(plate, paint).attached().seen_from(Vec3::Y * side);
        add_plating(&mut track, uniform, 0.14, [0.2, 0.56]);
        tank.group(track.moved(Vec3::Y * side * 0.56)).sorted_at(LEVEL + Vec3::Y * side * 0.56);
    }
    tank
}

/// Rows of rivets at these heights, and a badge in the side's colour.
fn add_plating(body: &mut Solid, uniform: &Uniform, half_width: f64, rows: [f64; 2]) {
    for side in both_sides() {
        let rivet = |(step, z): (i32, f64)| {
            let at = xyz(f64::from(step) * 0.16 - 0.25, side * half_width, z);
            [at, at + Vec3::X * 0.002]
        };
        let rivets = (-5..=5).flat_map(|step| rows.map(|z| (step, z))).map(rivet);
        let outwards = Vec3::Y * side;
        body.lines(rivets, 0.04, uniform.coat.lighter(0.5)).attached().seen_from(outwards);
        let badge = xyz(0.0, side * half_width, rows[0].midpoint(rows[1]));
        body.patches([ring(badge, outwards, 0.15)], Rgba::PAPER).attached().seen_from(outwards);
        body.patches([ring(badge, outwards, 0.11)], uniform.side).attached().seen_from(outwards);
    }
}

fn turret_and_funnel(uniform: &Uniform, deck: f64, reach: f64) -> Solid {
    let up = |z: f64| Vec3::Z * (deck + z);
    let mut top = Solid::default();
    top.tube((up(0.0), 0.4), (up(0.38), 0.35), uniform.coat.lighter(0.08)).sorted_at(up(0.0));
    top.face(ring(up(0.38), Vec3::Z, 0.35), uniform.coat.lighter(0.16)).attached();
    top.tube((up(0.38), 0.16), (up(0.45), 0.14), uniform.hat_colour).attached();
    top.rod([up(0.2).with_x(0.36), up(0.24).with_x(reach)], 0.11, BRASS).sorted_at(up(0.02).with_x(0.6));
    top.group(funnel(up(0.0).with_x(-0.98), 0.62)).sorted_at(up(0.0).with_x(-0.98));
    top
}

fn funnel(foot: Vec3, height: f64) -> Solid {
    let mouth = foot + Vec3::Z * height;
    let mut steam = Drawing::default();
    for (step, opacity) in [(0.0, 0.85), (1.0, 0.6), (2.0, 0.35)] {
        let centre = at(0.16 * step, 0.14 + 0.17 * step);
        steam.soft(centre, at(1.0, 1.0) * (0.17 + 0.09 * step), Rgba::PAPER.faded(opacity));
    }
    let mut funnel = Solid::default();
    funnel.tube((foot, 0.085), (mouth, 0.085), LEATHER.lighter(0.08));
    funnel.tube((mouth - Vec3::Z * 0.08, 0.09), (mouth, 0.125), BRASS).attached();
    funnel.cutout(mouth, steam).attached();
    funnel
}

/// Each axle is how far ahead it is, and the radius of its wheels.
fn on_wheels(body: Solid, axles: [(f64, f64); 2]) -> Solid {
    let mut vehicle = Solid::default();
    vehicle.group(body).sorted_at(LEVEL + Vec3::Z * 0.01);
    for (x, radius) in axles {
        for side in both_sides() {
            vehicle
                .wheel(xyz(x, side * 0.62, radius), radius, SPOKES)
                .sorted_at(LEVEL + xyz(x * 0.1, side * 0.62, 0.0));
        }
    }
    vehicle
}

/// Down on one side among its own pieces.
pub fn wrecked(whole: Solid) -> Solid {
    let mut wreck = Solid::default();
    wreck.group(whole.listing(11.0).leaning(5.0).moved(Vec3::Z * -0.06));
    for (place, size) in [(xyz(0.5, -0.72, 0.04), 0.09), (xyz(-0.6, 0.7, 0.04), 0.07), (xyz(-0.3, -0.8, 0.03), 0.06)] {
        wreck.lump([(place, size), (place + xyz(0.18, 0.06, 0.0), size * 0.5)], IRON);
    }
    wreck
}
