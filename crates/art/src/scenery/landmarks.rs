//! What a place is known by from across the table: a belfry, a headframe, battlements and a water tower.

use adelante_engine::Feature;
use adelante_geometry::{Inches, Point};

use super::facades::{DARK, Facade, Finish, TIMBER};
use super::roofs::level;
use crate::shapes::{points, rect, spaced, towards};
use crate::solid::{Solid, Vec3, both_sides, ring, xyz};
use crate::{Drawing, Rgba};

const IRON: Rgba = Rgba::hex(0x4a4644);

/// For a roof of this half-width.
pub fn belfry(roof: Inches, finish: Finish) -> Solid {
    const HEIGHT: Inches = 1.25;
    let half = (roof * 0.42).min(0.6);
    let square = |half: Inches, z: Inches| level(rect(Point::splat(-half), Point::splat(half)), z);
    let mut tower = Solid::default();
    tower.loft(&square(half, 0.0), &square(half, HEIGHT), finish.wall.lighter(0.15));
    for side in Facade::all(Point::splat(half)) {
        let bell = [(-0.3, 0.62), (0.3, 0.62), (0.14, 0.92), (-0.14, 0.92)].map(|(x, z)| side.point(x * half, z));
        tower.patches([side.arch(0.0, half, 0.5, 1.1)], DARK).attached().seen_from(side.normal);
        tower.patches([bell], Rgba::hex(0xd5a436)).attached().seen_from(side.normal);
    }
    tower.loft(&square(half + 0.07, HEIGHT), &square(0.02, HEIGHT + half * 1.7), Rgba::hex(0xb85a38)).attached();
    let mut cross = Drawing::default();
    let bars = [[(0.0, 0.0), (0.0, 0.48)], [(-0.14, 0.32), (0.14, 0.32)]];
    cross.rods(bars.map(|bar| points(&bar)), DARK, 0.055);
    tower.cutout(Vec3::Z * (HEIGHT + half * 1.7), cross).attached();
    tower
}

/// Four legs that lean in, braced across, from a square to a smaller one.
fn trestle(foot: Inches, head: Inches, height: Inches, colour: Rgba) -> Solid {
    let corner = |index: usize, share: f64| {
        (towards(45.0 + 90.0 * index as f64) * (foot + (head - foot) * share)).extend(height * share)
    };
    let mut trestle = Solid::default();
    for index in 0..4 {
        trestle.rod([corner(index, 0.0), corner(index, 1.0)], 0.09, colour);
        for (low, high) in [(0.08, 0.54), (0.54, 1.0)] {
            let brace = [corner(index, low), corner(index + 1, high), corner(index, high), corner(index + 1, low)];
            trestle.rod(brace, 0.038, colour.darker(0.1));
        }
    }
    trestle
}

/// The winding tower over a mine's shaft, for a roof of this half-width.
pub fn headframe(roof: Inches) -> Solid {
    const HEIGHT: Inches = 2.2;
    let foot = (roof * 0.5).min(1.0);
    let hub = Vec3::Z * (HEIGHT + 0.4);
    let mut frame = Solid::default();
    frame.group(trestle(foot, foot * 0.42, HEIGHT, TIMBER));
    for side in both_sides() {
        frame
            .rod([xyz(-foot * 0.3, side * foot * 0.3, HEIGHT), xyz(-foot * 2.2, side * foot * 0.5, 0.1)], 0.08, TIMBER)
            .attached();
    }
    frame
        .block(xyz(-0.45, -0.4, HEIGHT) * xyz(foot, foot, 1.0), xyz(0.45 * foot, 0.4 * foot, HEIGHT + 0.08), TIMBER)
        .attached();
    frame
        .lines(
            [[hub + Vec3::X * 0.42, xyz(0.42, 0.0, 0.3)], [hub + xyz(-0.3, 0.0, 0.3), xyz(-foot * 3.0, 0.0, 0.3)]],
            0.025,
            DARK,
        )
        .attached();
    frame.wheel(hub, 0.46, Rgba::hex(0xa8402e)).attached();
    frame
}

pub fn battlements(half: Point, height: Inches, colour: Rgba) -> Solid {
    let mut merlons = Solid::default();
    let rim = (half - 0.1).max(Point::ZERO);
    let corners = rect(-rim, rim);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let length = from.distance(*to);
        for along in spaced(0.0, length, 0.55).chain([0.0]) {
            let foot = from.move_towards(*to, along).extend(height);
            merlons.block(foot - xyz(0.12, 0.12, 0.0), foot + xyz(0.12, 0.12, 0.24), colour.lighter(0.15));
        }
    }
    merlons
}

/// The paving that shows how much ground a tower takes.
pub fn footing(tower: &Feature) -> Solid {
    let mut footing = Solid::default();
    footing.face(level(tower.outline.corners().to_vec(), 0.0), Rgba::hex(0xb0a48e));
    footing
}

/// A tank of staves on legs, under a tin cap.
pub fn water_tower(tower: &Feature) -> Solid {
    let centre = tower.outline.centre();
    let size = tower.outline.nearest_on_edge(centre).distance(centre).clamp(0.3, 2.2);
    let radius = size * 0.7;
    let deck = size * 1.6;
    let brim = deck + size * 1.0;
    let up = |z: Inches| Vec3::Z * z;
    let staves = Rgba::hex(0x9c6c3c);
    // Only the near half of anything that goes round it can be seen.
    let near =
        |z: Inches| Vec::from_iter((0..=14).map(|step| (towards(-180.0 * f64::from(step) / 14.0) * radius).extend(z)));
    let mut solid = Solid::default();
    solid.group(trestle(size * 0.92, radius * 0.9, deck, TIMBER).turned(12.0));
    solid.tube((up(deck - 0.07), radius + 0.1), (up(deck), radius + 0.1), TIMBER).attached();
    solid.tube((up(deck), radius), (up(brim), radius), staves).attached();
    solid.lines(near(deck).into_iter().map(|foot| [foot, foot.with_z(brim)]), 0.022, staves.darker(0.4)).attached();
    solid.lines([0.18, 0.62].map(|share| near(deck + (brim - deck) * share)), 0.05, IRON).attached();
    let tin = Rgba::hex(0x93a0a8);
    let eaves = ring(up(brim), Vec3::Z, radius + 0.08);
    let peak = up(brim + radius * 0.6);
    let mut cap = Solid::default();
    for (from, to) in eaves.iter().step_by(2).zip(eaves.iter().step_by(2).cycle().skip(1)) {
        cap.face([*from, *to, peak], tin).seen_from((from.midpoint(*to).with_z(0.0) * 0.7).with_z(radius));
    }
    solid.group(cap).attached();
    solid.moved(centre.extend(0.0))
}
