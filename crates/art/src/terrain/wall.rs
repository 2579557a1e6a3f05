//! Walls, told apart by shape: a row of boulders, a loopholed slab and a hatched earth bank.
//! Barricades and the walls of forts have files of their own.

use adelante_engine::{Ground, Wall, WallKind};
use adelante_geometry::{Inches, Point, Pose};

use super::{barricade, fort, rubble};
use crate::scatter::Scatter;
use crate::shapes::{SUN, dashes, shifted};
use crate::{Drawing, Rgba};

/// The walls that stand and the rubble of those knocked down.
pub fn walls(ground: &Ground) -> Drawing {
    let breaches = ground.breaches.iter().map(breach);
    breaches.chain([standing_walls(&ground.walls)]).collect::<Drawing>().clipped(ground.bounds())
}

/// Each coat goes on every wall of a kind before the next, so that their corners join.
pub fn standing_walls(walls: &[Wall]) -> Drawing {
    const THICK: Inches = Wall::THICKNESS;
    let mut drawing = fort::shadows(walls);
    for kind in WallKind::ALL {
        let colour = colour(kind);
        let of_kind = || walls.iter().filter(move |wall| wall.kind == kind);
        let lines = |step: Inches| of_kind().map(move |wall| shifted(&[wall.line.from, wall.line.to], SUN * step));
        let every = |spacing: Inches| of_kind().flat_map(move |wall| stations(wall, spacing));
        match kind {
            WallKind::Barricade => drawing.add(of_kind().map(barricade::barricade).collect()),
            WallKind::Palisade => drawing.add(fort::palisade(&Vec::from_iter(of_kind()))),
            WallKind::Rampart | WallKind::StoneRampart => drawing.add(fort::rampart(&Vec::from_iter(of_kind()), kind)),
            WallKind::Short => {
                let boulders = || every(0.3).map(|pose| Scatter::at(pose.at).lump(pose.at, THICK * 0.68, 7, 0.2));
                drawing.rods(lines(0.1), Rgba::SHADOW, THICK);
                drawing.fill_all(boulders().step_by(2), colour);
                drawing.fill_all(boulders().skip(1).step_by(2), colour.lighter(0.3));
                drawing.edge_all(boulders(), colour.darker(0.65), 0.04);
            }
            WallKind::Tall => {
                drawing.rods(lines(0.25), Rgba::SHADOW, THICK * 1.7);
                drawing.rods(lines(0.0), colour.darker(0.75), THICK + 0.12);
                drawing.rods(lines(0.0), colour, THICK);
                let notches = lines(0.0).flat_map(|line| dashes(&line, 0.16, 0.4).into_iter().skip(1));
                drawing.lines(lines(0.08), colour.darker(0.16), THICK * 0.35);
                drawing.lines(notches, colour.darker(0.62), THICK * 0.5);
            }
            WallKind::Works => {
                let teeth = every(0.3).map(|pose| {
                    let corners = [(0.0, 0.42), (-0.14, 0.0), (0.0, -0.42), (0.14, 0.0)];
                    corners.map(|(ahead, left)| pose.offset(ahead, left)).to_vec()
                });
                drawing.rods(lines(0.05), colour.faded(0.55), THICK * 2.5);
                drawing.fill_all(teeth, colour.darker(0.5));
                drawing.rods(lines(0.0), colour.darker(0.5), THICK);
                drawing.rods(lines(0.0), colour.lighter(0.15), THICK * 0.65);
            }
        }
    }
    drawing
}

fn breach(wall: &Wall) -> Drawing {
    if wall.kind.is_fort() {
        return fort::breach(wall);
    }
    let mut scatter = Scatter::at(wall.line.middle());
    let places: Vec<Point> = stations(wall, 0.14).map(|pose| scatter.near(pose.at, 0.42)).collect();
    let mut drawing = Drawing::default();
    drawing.rods([vec![wall.line.from, wall.line.to]], Rgba::SHADOW.faded(0.5), 0.7);
    drawing.add(rubble::stones(&places, 0.14, colour(wall.kind).darker(0.1), &mut scatter));
    drawing
}

pub fn colour(kind: WallKind) -> Rgba {
    Rgba::hex(match kind {
        WallKind::Short => 0xa9a294,
        WallKind::Tall => 0xf3e8d0,
        WallKind::Works => 0x96703f,
        WallKind::Barricade => 0xb07a3e,
        WallKind::Palisade => 0x9c6b3a,
        WallKind::Rampart => 0xd9b27c,
        WallKind::StoneRampart => 0xc3c4c0,
    })
}

/// The middles of equal lengths of a wall, about `spacing` apart.
pub fn stations(wall: &Wall, spacing: Inches) -> impl Iterator<Item = Pose> {
    let parts = (wall.line.length() / spacing).round().clamp(1.0, 1000.0);
    (0..parts as u32).map(move |part| Pose::new(wall.line.at((f64::from(part) + 0.5) / parts), wall.line.heading()))
}
