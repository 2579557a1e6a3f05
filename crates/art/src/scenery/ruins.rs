//! What is left of a building or a wall. It is low, since troops may stand in it.

use adelante_engine::{Feature, Wall, WallKind};
use adelante_geometry::{Inches, Point, Pose};

use super::buildings::finish_of;
use super::facades::{DARK, TIMBER};
use super::roofs::level;
use super::walls::{colour, stations};
use crate::Rgba;
use crate::scatter::Scatter;
use crate::shapes::{softened, towards};
use crate::solid::{Solid, Vec3};

pub fn ruin(house: &Feature) -> Solid {
    let outline = &house.outline;
    let centre = outline.centre();
    let wall = finish_of(house).wall.darker(0.1);
    let mut scatter = Scatter::at(centre);
    let mut heap = Solid::default();
    for edge in outline.edges() {
        let count = (edge.length() / 0.55).ceil().min(60.0);
        let mut left = scatter.between(0.45, 0.8);
        for step in 0..count as u32 {
            // Corners stand best.
            let share = f64::from(step + 1) / count;
            let right = scatter.between(0.05, 0.3) + 2.0 * (share - 0.5).powi(2);
            let middle = Pose::new(edge.at(share - 0.5 / count).move_towards(centre, 0.1), edge.heading());
            let half = edge.length() / count / 2.0;
            let mut stump = Solid::default();
            stump.prism(&[(-half, 0.0), (half, 0.0), (half, right), (-half, left)], 0.1, wall);
            if !scatter.chance(0.2) {
                heap.add(stump.placed(middle));
            }
            left = right;
        }
    }
    let inside = |places: Vec<Point>| Vec::from_iter(places.into_iter().map(|place| centre.lerp(place, 0.85)));
    heap.add(stones(&inside(scatter.over(outline, 0.55)), 0.16, wall.darker(0.12)));
    heap.add(beams(&inside(scatter.over(outline, 1.4)), 1.2, TIMBER.darker(0.5)));

    let burnt = outline.nearest_on_edge(centre).distance(centre);
    let mut ruin = Solid::default();
    ruin.patches([level(outline.corners().to_vec(), 0.0)], Rgba::hex(0x8d7b62));
    ruin.patches([level(scatter.lump(centre, burnt, 16, 0.4), 0.0)], DARK.faded(0.45)).attached();
    ruin.group(heap).attached();
    ruin
}

/// A spill of dust across the gap, with the wreckage thrown to both sides and a way through the middle.
pub fn breach(wall: &Wall) -> Solid {
    let mut scatter = Scatter::at(wall.line.middle());
    let paint = colour(wall.kind);
    let spread = if wall.kind.is_fort() { 1.0 } else { 0.45 };
    let spill = |pose: Pose| level(softened(&scatter.lump(pose.at, spread, 11, 0.45), 0.2), 0.0);
    let mut breach = Solid::default();
    breach
        .patches(Vec::from_iter(stations(wall.line, 0.6).map(spill)), paint.mixed(Rgba::hex(0x8d7b62), 0.5).faded(0.7));
    let thrown = |(pose, side): (Pose, &f64)| pose.offset(0.0, side * spread * scatter.between(0.2, 1.0));
    let places = Vec::from_iter(stations(wall.line, 0.18).zip([1.0, -1.0].iter().cycle()).map(thrown));
    let wreckage = match wall.kind {
        WallKind::Palisade | WallKind::Barricade => {
            beams(&Vec::from_iter(places.into_iter().step_by(3)), spread, paint)
        }
        _ => stones(&places, 0.08 + 0.12 * spread, paint.darker(0.1)),
    };
    breach.group(wreckage).attached();
    breach
}

pub fn stones(places: &[Point], largest: Inches, colour: Rgba) -> Solid {
    let mut stones = Solid::default();
    for place in places {
        let mut scatter = Scatter::at(*place);
        let size = largest * scatter.between(0.45, 1.0);
        let corners = scatter.lump(*place, size, 6, 0.3).into_iter().map(|corner| (corner.extend(0.0), 0.0));
        stones
            .lump(corners.chain([(place.extend(size * 0.7), size * 0.45)]), colour.darker(scatter.between(0.0, 0.25)));
    }
    stones
}

/// One lying anyhow at each place.
pub fn beams(places: &[Point], longest: Inches, colour: Rgba) -> Solid {
    let mut beams = Solid::default();
    for place in places {
        let mut scatter = Scatter::at(*place);
        let half = towards(scatter.between(0.0, 360.0)) * longest * scatter.between(0.25, 0.5);
        let raised = Vec3::Z * scatter.between(0.0, 0.3);
        beams.rod([(*place - half).extend(0.04), (*place + half).extend(0.04) + raised], 0.1, colour);
    }
    beams
}
