//! Walls, told apart by shape. Each is cut into short pieces, so that men can stand both before it and behind it.
//! None is higher than a man's chest as he is seen over it.

use adelante_engine::{Ground, Wall, WallKind};
use adelante_geometry::{Inches, Pose, Segment};

use super::facades::{DARK, TIMBER};
use super::{Piece, Prop};
use crate::scatter::Scatter;
use crate::solid::{Solid, Vec3, both_sides, ring, xyz};
use crate::{Drawing, Rgba, Style};

const PIECE: Inches = 1.0;
const SACKING: Rgba = Rgba::hex(0xd2bf92);

pub fn colour(kind: WallKind) -> Rgba {
    Rgba::hex(match kind {
        WallKind::Short => 0xb0a898,
        WallKind::Tall => 0xf0e4c8,
        WallKind::Works => 0x8c6a42,
        WallKind::Barricade => 0xb07a3e,
        WallKind::Palisade => 0xa2713e,
        WallKind::Rampart => 0xecd6ac,
        WallKind::StoneRampart => 0xbcbcb4,
    })
}

/// The middles of equal lengths of a line, about `spacing` apart.
pub fn stations(line: Segment, spacing: Inches) -> impl Iterator<Item = Pose> {
    let parts = (line.length() / spacing).round().clamp(1.0, 1000.0);
    (0..parts as u32).map(move |part| Pose::new(line.at((f64::from(part) + 0.5) / parts), line.heading()))
}

pub fn pieces(wall: &Wall, ground: &Ground) -> Vec<Piece> {
    let on_table = lengths(wall).into_iter().filter(|(middle, _)| ground.bounds().contains(middle.at));
    on_table.map(|(middle, solid)| Piece::unique(solid, middle.at.y)).collect()
}

/// For showing where one would be built.
pub fn wall_from_above(wall: &Wall, pixels_per_inch: f64) -> Drawing {
    lengths(wall).into_iter().map(|(_, solid)| Prop::new(solid).drawing(Style::Plan, pixels_per_inch)).collect()
}

fn lengths(wall: &Wall) -> Vec<(Pose, Solid)> {
    let middles = Vec::from_iter(stations(wall.line, PIECE));
    let half = wall.line.length() / middles.len() as f64 / 2.0;
    let mut lengths = Vec::new();
    for (index, middle) in middles.iter().enumerate() {
        let length = Length { half, is_first: index == 0, is_last: index + 1 == middles.len() };
        let paint = colour(wall.kind);
        let mut scatter = Scatter::at(middle.at);
        let solid = match wall.kind {
            WallKind::Short => dry_stone(length, paint, &mut scatter),
            WallKind::Tall => loopholed(length, paint),
            WallKind::Works => earthwork(length, paint, &mut scatter),
            WallKind::Barricade => barricade(length, index, &mut scatter),
            WallKind::Palisade => palisade(length, paint, &mut scatter),
            WallKind::Rampart | WallKind::StoneRampart => rampart(length, wall.kind),
        };
        lengths.push((*middle, solid.placed(*middle)));
    }
    lengths
}

/// One piece of a wall, which runs along x.
#[derive(Clone, Copy)]
struct Length {
    half: Inches,
    is_first: bool,
    is_last: bool,
}

impl Length {
    /// The middles of so many equal parts.
    fn parts(self, count: u32) -> impl Iterator<Item = Inches> + Clone {
        (0..count).map(move |part| ((f64::from(part) + 0.5) / f64::from(count) * 2.0 - 1.0) * self.half)
    }

    /// A bank or a slab, by its half-widths. It is not outlined where it meets the next piece, and overlaps that a little.
    fn slab(self, foot: Inches, top: Inches, height: Inches, colour: Rgba) -> Solid {
        let from = -self.half - if self.is_first { top } else { 0.02 };
        let to = self.half + if self.is_last { top } else { 0.02 };
        let section = |x: Inches| [xyz(x, foot, 0.0), xyz(x, top, height), xyz(x, -top, height), xyz(x, -foot, 0.0)];
        let [start, end] = [from, to].map(section);
        let mut slab = Solid::default();
        // Its middle alone casts a shadow, so that those of two pieces meet and do not overlap.
        let middle = [(-self.half, 0.0), (self.half, 0.0), (self.half, height + top), (-self.half, height + top)];
        slab.face(middle.map(|(x, z)| xyz(x, 0.0, z)), colour).seen_from(Vec3::ZERO);
        let normals = [xyz(0.0, height, foot - top), Vec3::Z, xyz(0.0, -height, foot - top)];
        for (side, normal) in normals.into_iter().enumerate() {
            slab.patches([[start[side], end[side], end[side + 1], start[side + 1]]], colour).seen_from(normal);
            let edges = [side, side + 1].map(|corner| [start[corner], end[corner]]);
            slab.lines(edges, 0.036, colour.darker(if foot > top * 2.0 { 0.2 } else { 0.55 })).attached();
        }
        for (is_end, section, normal) in [(self.is_first, start, Vec3::NEG_X), (self.is_last, end, Vec3::X)] {
            if is_end {
                slab.face(section, colour).seen_from(normal);
            }
        }
        let mut whole = Solid::default();
        whole.group(slab);
        whole
    }
}

fn dry_stone(length: Length, colour: Rgba, scatter: &mut Scatter) -> Solid {
    let mut wall = Solid::default();
    for (course, count) in [(0.0, 3), (1.0, 4), (2.0, 3)] {
        let mut stones = Solid::default();
        let reach = length.half / f64::from(count) * 0.45;
        for x in length.parts(count) {
            let centre = xyz(x, scatter.between(-0.025, 0.025), 0.08 + course * 0.13);
            let ends = both_sides().map(|way| (centre + Vec3::X * way * reach, scatter.between(0.085, 0.115)));
            stones.lump(ends, colour.darker(scatter.between(0.0, 0.22)).lighter(course * 0.08));
        }
        wall.group(stones).attached();
    }
    wall
}

fn loopholed(length: Length, colour: Rgba) -> Solid {
    const HEIGHT: Inches = 0.85;
    let half = Wall::THICKNESS / 2.0;
    let mut wall = length.slab(half, half, HEIGHT, colour);
    for side in both_sides() {
        let panel = |x: Inches, reach: Inches, bottom: Inches, top: Inches| {
            [(-reach, bottom), (reach, bottom), (reach, top), (-reach, top)]
                .map(|(aside, z)| xyz(x + aside, side * half, z))
        };
        wall.patches([panel(0.0, length.half + 0.02, 0.02, 0.16)], colour.darker(0.18))
            .attached()
            .seen_from(Vec3::Y * side);
        wall.patches(length.parts(2).map(|x| panel(x, 0.04, 0.45, 0.66)), DARK).attached().seen_from(Vec3::Y * side);
    }
    let joints = length.parts(3).map(|x| [xyz(x, half, HEIGHT), xyz(x, -half, HEIGHT)]);
    wall.lines(joints, 0.02, colour.darker(0.3)).attached();
    wall
}

/// A bank of earth with sandbags along it.
fn earthwork(length: Length, colour: Rgba, scatter: &mut Scatter) -> Solid {
    let mut works = length.slab(0.36, 0.14, 0.22, colour);
    for (z, count) in [(0.27, 3), (0.39, 2)] {
        let mut bags = Solid::default();
        let reach = length.half / f64::from(count) * 0.6;
        for x in length.parts(count) {
            let ends = both_sides().map(|way| (xyz(x + way * reach, scatter.between(-0.02, 0.02), z), 0.095));
            bags.lump(ends, SACKING.darker(scatter.between(0.0, 0.16)));
        }
        works.group(bags).attached();
    }
    works
}

/// Chests, barrels and sacks among cut brush.
fn barricade(length: Length, index: usize, scatter: &mut Scatter) -> Solid {
    let wood = colour(WallKind::Barricade);
    let mut heap = Solid::default();
    for x in length.parts(4) {
        let root = xyz(x, scatter.between(-0.1, 0.1), 0.05);
        heap.ball(root + Vec3::Z * 0.08, 0.15, Rgba::hex(0x62642e)).sorted_at(root - Vec3::Z);
        let tip = root + xyz(scatter.between(-0.2, 0.2), scatter.between(-0.35, 0.35), 0.45);
        heap.rod([root, tip], 0.035, TIMBER).attached();
    }
    for (place, x) in length.parts(2).enumerate() {
        let mut thing = Solid::default();
        match (index * 2 + place) % 5 {
            0 | 3 => _ = thing.block(xyz(-0.2, -0.14, 0.0), xyz(0.2, 0.14, 0.32), wood),
            2 => {
                thing.tube((Vec3::ZERO, 0.15), (Vec3::Z * 0.4, 0.15), wood.darker(0.25));
                thing.face(ring(Vec3::Z * 0.4, Vec3::Z, 0.14), wood).attached();
            }
            _ => {
                for z in [0.11, 0.27] {
                    thing.lump(both_sides().map(|way| (xyz(way * 0.11, 0.0, z), 0.115)), SACKING);
                }
            }
        }
        heap.group(thing.turned(scatter.between(-18.0, 18.0)).moved(Vec3::X * x));
    }
    heap
}

/// Sharpened logs.
fn palisade(length: Length, colour: Rgba, scatter: &mut Scatter) -> Solid {
    let mut logs = Solid::default();
    for x in length.parts(5) {
        let top = scatter.between(0.66, 0.78);
        let foot = xyz(x, 0.0, 0.04);
        let log = [(foot, 0.11), (foot.with_z(top), 0.11), (foot.with_z(top + 0.24), 0.005)];
        logs.lump(log, colour.darker(scatter.between(0.0, 0.22))).sorted_at(foot);
    }
    logs
}

/// Battlements: long ones in adobe, and short ones over courses of stone.
fn rampart(length: Length, kind: WallKind) -> Solid {
    const HEIGHT: Inches = 0.72;
    const HALF: Inches = 0.21;
    let paint = colour(kind);
    let is_stone = kind == WallKind::StoneRampart;
    let mut wall = length.slab(HALF, HALF, HEIGHT, paint);
    for side in both_sides() {
        let mut joints = Vec::new();
        for course in 0..if is_stone { 4 } else { 1 } {
            let z = 0.18 * f64::from(course);
            joints.push([-length.half, length.half].map(|x| xyz(x, side * HALF, z + 0.18)));
            joints.extend(length.parts(2 + course % 2).map(|x| [z, z + 0.18].map(|z| xyz(x, side * HALF, z))));
        }
        wall.lines(joints, 0.022, paint.darker(0.3)).attached().seen_from(Vec3::Y * side);
    }
    let count = if is_stone { 2 } else { 1 };
    let reach = length.half / f64::from(count) * if is_stone { 0.55 } else { 0.66 };
    let mut merlons = Solid::default();
    for x in length.parts(count) {
        merlons.block(xyz(x - reach, -HALF, HEIGHT), xyz(x + reach, HALF, HEIGHT + 0.17), paint.lighter(0.12));
    }
    wall.group(merlons).attached();
    wall
}
