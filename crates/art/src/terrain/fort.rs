//! A fort's walls. Men stand right against them, so their bulk is told by long shadows, not by thickness.

use adelante_engine::{Wall, WallKind};
use adelante_geometry::{Inches, Point, Pose};

use super::wall::{colour, stations};
use super::{cast, rubble};
use crate::scatter::Scatter;
use crate::shapes::{SUN, disc, shifted, softened};
use crate::{Drawing, Rgba};

/// From face to face, outline and all.
const THICK: Inches = 0.46;

/// The shadows of all of a fort's walls at once, so that they are no darker at its corners.
pub fn shadows(walls: &[Wall]) -> Drawing {
    let forts = || walls.iter().filter(|wall| wall.kind.is_fort());
    let mut drawing = Drawing::default();
    // A wall that points at the sun casts next to none, so each has a dark foot too.
    drawing.rods(forts().map(|wall| vec![wall.line.from, wall.line.to]), Rgba::SHADOW.faded(0.7), THICK + 0.3);
    for share in [1.0, 0.55] {
        let shadow = |wall: &Wall| {
            let height = if wall.kind == WallKind::Palisade { 0.75 } else { 1.15 };
            cast(&block(middle(wall), wall.line.length() + THICK, THICK), SUN * height * share)
        };
        drawing.fill_all(forts().map(shadow), Rgba::SHADOW);
    }
    drawing
}

/// A row of sharpened logs.
pub fn palisade(walls: &[&Wall]) -> Drawing {
    let wood = colour(WallKind::Palisade);
    let logs: Vec<Point> = walls.iter().flat_map(|wall| stations(wall, 0.38)).map(|pose| pose.at).collect();
    let mut drawing = Drawing::default();
    drawing.rods(walls.iter().map(|wall| vec![wall.line.from, wall.line.to]), wood.darker(0.8), THICK * 0.7);
    for (radius, sunward, paint) in
        [(THICK / 2.0, 0.0, wood.darker(0.8)), (0.175, 0.0, wood), (0.09, 0.04, wood.lighter(0.6))]
    {
        drawing.fill_all(logs.iter().map(|log| disc(*log - SUN * sunward, radius)), paint);
    }
    drawing
}

/// Battlements between square piers: long and rounded in adobe, short and square-cut in stone.
pub fn rampart(walls: &[&Wall], kind: WallKind) -> Drawing {
    let paint = colour(kind);
    let is_stone = kind == WallKind::StoneRampart;
    let (spacing, merlon, rounding) = if is_stone { (0.72, 0.44, 0.01) } else { (1.15, 0.88, 0.07) };
    let slabs = |width: Inches| walls.iter().map(move |wall| block(middle(wall), wall.line.length(), width));
    let merlons = walls.iter().flat_map(|wall| stations(wall, spacing)).map(|pose| block(pose, merlon, THICK - 0.11));
    let ends =
        walls.iter().flat_map(|wall| [wall.line.from, wall.line.to].map(|end| Pose::new(end, wall.line.heading())));
    let mut drawing = Drawing::default();
    drawing.fill_all(slabs(THICK), paint.darker(0.85));
    drawing.fill_all(slabs(THICK - 0.14), paint.darker(0.42));
    for (tops, line) in [(merlons.collect::<Vec<_>>(), 0.0), (ends.map(|end| block(end, THICK, THICK)).collect(), 0.06)]
    {
        let tops = || tops.iter().map(|top| softened(top, rounding));
        drawing.fill_all(tops().map(|top| shifted(&top, SUN * 0.07)), paint.darker(0.85).faded(0.7));
        drawing.fill_all(tops(), paint);
        if line > 0.0 {
            drawing.edge_all(tops(), paint.darker(0.85), line);
        }
    }
    if !is_stone {
        return drawing;
    }
    let glints = walls.iter().flat_map(|wall| stations(wall, spacing));
    let glint = |pose: Pose| block(Pose::new(pose.at - SUN * 0.04, pose.facing), merlon - 0.22, 0.13);
    drawing.fill_all(glints.map(glint), paint.lighter(0.4));
    drawing
}

/// A pale spill of dust across the gap, with the wreckage thrown to both sides and a way through the middle.
pub fn breach(wall: &Wall) -> Drawing {
    let mut scatter = Scatter::at(wall.line.middle());
    let paint = colour(wall.kind);
    let mut drawing = Drawing::default();
    for (radius, dust) in [(1.25, Rgba::hex(0x3a2c1e).faded(0.35)), (0.9, Rgba::hex(0xeadfc2).faded(0.85))] {
        let spill = |pose: Pose| softened(&scatter.lump(pose.at, radius, 11, 0.45), 0.2);
        drawing.fill_all(stations(wall, 0.7).map(spill), dust);
    }
    let thrown =
        |(pose, side): (Pose, &f64)| pose.offset(scatter.between(-0.2, 0.2), side * scatter.between(0.25, 1.1));
    let places: Vec<Point> = stations(wall, 0.16).zip([1.0, -1.0].iter().cycle()).map(thrown).collect();
    if wall.kind == WallKind::Palisade {
        let places: Vec<Point> = places.into_iter().step_by(3).collect();
        drawing.add(rubble::beams(&places, 1.0, paint, &mut scatter));
    } else {
        drawing.add(rubble::stones(&places, 0.27, paint.darker(0.28), &mut scatter));
    }
    drawing
}

fn middle(wall: &Wall) -> Pose {
    Pose::new(wall.line.middle(), wall.line.heading())
}

/// A rectangle about a pose.
pub fn block(centre: Pose, length: Inches, width: Inches) -> Vec<Point> {
    [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(|(x, y)| centre.offset(x * length, y * width)).to_vec()
}
