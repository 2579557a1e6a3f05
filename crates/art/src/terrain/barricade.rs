//! A breastwork thrown up in haste: chests, barrels and sacks among cut brush.

use adelante_engine::{Wall, WallKind};
use adelante_geometry::Pose;

use super::fort::block;
use super::wall::{colour, stations};
use crate::scatter::Scatter;
use crate::shapes::{SUN, disc, shifted, softened};
use crate::{Drawing, Rgba};

pub fn barricade(wall: &Wall) -> Drawing {
    let mut scatter = Scatter::at(wall.line.middle());
    let wood = colour(WallKind::Barricade);
    let line = [wall.line.from, wall.line.to];
    let brush = Rgba::hex(0x4d4a24);
    let canvas = Rgba::hex(0xe6d8b2);
    let mut drawing = Drawing::default();
    drawing.rods([shifted(&line, SUN * 0.14)], Rgba::SHADOW, 0.42);
    let twig = |pose: Pose| {
        let half = pose.facing.turned(scatter.between(30.0, 150.0)).vector() * scatter.between(0.22, 0.4);
        vec![pose.at - half, pose.at + half]
    };
    drawing.lines(stations(wall, 0.1).map(twig), wood.darker(0.65), 0.04);
    drawing.fill_all(stations(wall, 0.25).map(|pose| scatter.lump(pose.at, 0.25, 9, 0.5)), brush);
    let [mut chests, mut barrels, mut sacks, mut straps] = [const { Vec::new() }; 4];
    for (index, pose) in stations(wall, 0.66).enumerate() {
        let pose = Pose::new(pose.at, pose.facing.turned(scatter.between(-16.0, 16.0)));
        match index % 5 {
            0 | 3 => {
                chests.push(block(pose, 0.5, 0.33));
                straps.extend([-0.13, 0.13].map(|ahead| block(pose.shifted(ahead, 0.0), 0.01, 0.33)));
            }
            2 => {
                barrels.push(disc(pose.at, 0.2));
                straps.push(disc(pose.at, 0.12));
            }
            _ => sacks.push(softened(&block(pose, 0.54, 0.34), 0.2)),
        }
    }
    for (rings, paint) in [(chests, wood), (barrels, wood.darker(0.25)), (sacks, canvas)] {
        drawing.fill_all(rings.clone(), paint);
        drawing.edge_all(rings, paint.darker(0.7), 0.04);
    }
    drawing.edge_all(straps, wood.darker(0.7), 0.03);
    drawing
}
