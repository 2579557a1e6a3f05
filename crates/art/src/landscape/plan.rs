//! The ground as the rules have it: each feature's exact outline, in a flat colour.

use adelante_engine::{Feature, Ground, TerrainKind};
use adelante_geometry::{Path, Point};

use super::surfaces::{FURROW, crop_colour};
use crate::palette::Palette;
use crate::pen::Pen;
use crate::plot::Plot;
use crate::scatter::Scatter;
use crate::shapes::{anticlockwise, at, dashes, disc, looped, rect};
use crate::{Drawing, Rgba};

const WATER: Rgba = Rgba::hex(0x8dbfd2);

pub fn plan(ground: &Ground, palette: Palette) -> Drawing {
    use TerrainKind::*;
    let paper = palette.ground.lighter(0.55);
    let mut drawing = Drawing::default();
    drawing.fill(rect(Point::ZERO, ground.size), paper);
    for kind in [Hill, Dune, Mountains, Rough, Marsh, Crops, Camp, Wood, Pond, Road, Riverbed, River, Ford] {
        let features = Vec::from_iter(ground.all(kind));
        let colour = |feature: &Feature| match kind {
            Hill => palette.earth.lighter(0.42),
            Dune => Rgba::hex(0xf6e6b4),
            Mountains => palette.rock.lighter(0.15),
            Rough => paper.mixed(Rgba::hex(0x857c62), 0.45),
            Marsh => paper.mixed(Rgba::hex(0x6fa08c), 0.55),
            Crops => crop_colour(feature).lighter(0.4),
            Camp => palette.earth.lighter(0.55),
            Wood => palette.leaf.lighter(0.45),
            Road => palette.road.lighter(0.55),
            Riverbed if !feature.is_wet => Rgba::hex(0xc2b6a4),
            Riverbed | Ford => WATER.lighter(0.45),
            _ => WATER,
        };
        // Roads and waters are edged before any is filled, so that they join.
        let joins = matches!(kind, Road | Riverbed | River);
        let ring = |feature: &Feature| feature.outline.corners().to_vec();
        for feature in features.iter().filter(|_| joins) {
            drawing.edge(ring(feature), colour(feature).darker(0.5), 0.1);
        }
        for feature in features {
            drawing.fill(ring(feature), colour(feature));
            drawing.add(hatching(feature, colour(feature).darker(0.4)));
            if !joins {
                drawing.edge(ring(feature), colour(feature).darker(0.5), 0.06);
            }
        }
    }
    drawing.add(ground.all(Village).map(village_limit).collect());
    drawing
}

/// A map's signs, so that kinds of ground differ in a print with no colour.
fn hatching(feature: &Feature, ink: Rgba) -> Drawing {
    let outline = &feature.outline;
    let over = |spacing| Scatter::at(outline.centre()).over(outline, spacing).into_iter();
    let mut drawing = Drawing::default();
    match feature.kind {
        TerrainKind::Hill | TerrainKind::Dune => {
            let corners = anticlockwise(outline.corners().to_vec());
            let edge = Path::new(corners.first().copied().unwrap_or_default(), looped(&corners));
            let length = if feature.kind == TerrainKind::Hill { 0.8 } else { 0.3 };
            let ticks = edge.stations((edge.length() / 600.0).max(0.45)).map(|it| vec![it.at, it.offset(0.0, length)]);
            drawing.lines(ticks.filter(|tick| outline.contains(tick[1])), ink, 0.05);
        }
        TerrainKind::Mountains => {
            let peaks = over(2.4).map(|place| vec![place - at(0.5, 0.3), place + at(0.0, 0.4), place + at(0.5, -0.3)]);
            drawing.lines(peaks, ink, 0.07);
        }
        TerrainKind::Rough => drawing.fill_all(over(0.8).map(|place| disc(place, 0.08)), ink),
        TerrainKind::Marsh => drawing.lines(over(1.0).map(|place| vec![place, place + at(0.45, 0.0)]), ink, 0.05),
        TerrainKind::Crops => {
            let plot = Plot::of(feature);
            let furrows =
                plot.grid(at(0.6, FURROW)).into_iter().map(|it| vec![it, it + plot.centre.facing.vector() * 0.45]);
            drawing.lines(furrows.filter(|line| line.iter().all(|end| outline.contains(*end))), ink, 0.04);
        }
        _ => {}
    }
    drawing
}

/// A village's limit, exactly as it is ruled: a dashed line between boundary stones.
pub fn village_limit(village: &Feature) -> Drawing {
    let mut drawing = Drawing::default();
    let corners = village.outline.corners();
    let brown = Rgba::hex(0x5e4226);
    drawing.rods(dashes(&looped(corners), 0.3, 0.34), brown.faded(0.5), 0.06);
    let stones = || corners.iter().step_by(corners.len() / 8 + 1).map(|corner| disc(*corner, 0.12));
    drawing.fill_all(stones(), Rgba::PAPER);
    drawing.edge_all(stones(), brown, 0.04);
    drawing
}

/// A fine line round each feature and along each wall, just where the rules have it.
pub fn outlines(ground: &Ground, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let features = ground
        .features
        .iter()
        .filter(|it| !matches!(it.kind, TerrainKind::Village | TerrainKind::WallLine | TerrainKind::Cleared));
    let walls = ground.walls.iter().map(|wall| vec![wall.line.from, wall.line.to]);
    let lines = Vec::from_iter(features.map(|feature| looped(feature.outline.corners())).chain(walls));
    drawing.lines(lines.clone(), Rgba::INK.faded(0.35), 2.4 * pixel);
    drawing.lines(lines, Rgba::PAPER.faded(0.8), pixel);
    drawing.clipped(ground.bounds())
}
