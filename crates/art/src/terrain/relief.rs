//! High ground, built in terraces like a wargamer's stepped hills.

use adelante_engine::{Feature, Ground, TerrainKind};
use adelante_geometry::{Bounds, Inches, Point, Segment};

use super::{Palette, ragged, rubble};
use crate::contour::Heights;
use crate::scatter::{Scatter, ruffle, swell};
use crate::shapes::{SUN, at, shifted, softened};
use crate::{Drawing, Rgba};

pub fn hill(hill: &Feature, ground: &Ground, palette: Palette) -> Drawing {
    let colours = [0.0, 0.2, 0.42, 0.66].map(|share| palette.hill.mixed(palette.mat.lighter(0.25), share));
    mound(hill, ground, &colours, 0.42)
}

pub fn dune(dune: &Feature, ground: &Ground) -> Drawing {
    let sand = Rgba::hex(0xe3cb95);
    let mut drawing = mound(dune, ground, &[sand, sand.lighter(0.22), sand.lighter(0.46)], 0.24);
    let depth = depth_in(dune, ground);
    let ripple = |centre: Point| {
        let along = |step: i32| centre + at(0.13, 0.11) * f64::from(step);
        (-3..=3).map(along).map(|point| point + SUN * 0.12 * swell(point, 0.6)).collect()
    };
    let places = Scatter::at(dune.outline.centre()).over(&dune.outline, 0.95);
    drawing.rods(places.into_iter().filter(|place| depth(*place) > 0.6).map(ripple), sand.darker(0.4).faded(0.2), 0.04);
    drawing
}

pub fn mountains(mountains: &Feature, ground: &Ground, palette: Palette) -> Drawing {
    const TERRACES: u32 = 8;
    let depth = depth_in(mountains, ground);
    let roads: Vec<_> = ground.all(TerrainKind::Road).map(|road| &road.outline).collect();
    let bounds = on_table(mountains, ground);
    let full_height = Heights::sample(bounds, 1.0, &depth).highest().clamp(1.0, 14.0);
    // From 0 at the foot to about 1 on the peaks, and sinking to a pass wherever a road goes through.
    let height = |point: Point| {
        let near_roads = roads.iter().filter(|road| road.bounds().grown(6.0).contains(point));
        let pass = near_roads.map(|road| road.distance_to_point(point)).fold(6.0, f64::min);
        let ridges = 1.0 - 2.0 * ruffle(point * at(0.85, 1.0), 7.5).abs();
        let rise = (depth(point) / full_height).clamp(0.0, 1.0).powf(0.62);
        rise * (0.6 + 0.42 * ridges + 0.05 * swell(point, 1.1)) * (pass / 6.0).powf(0.7)
    };
    let mut drawing = Drawing::default();
    let foot = Heights::sample(bounds, 0.3, |point| depth(point) + 0.4 * ruffle(point, 2.4));
    terrace(&mut drawing, &foot.above(0.0), palette.rock.mixed(palette.mat, 0.25), 0.35);
    let field = Heights::sample(bounds, 0.25, height);
    for step in 1..=TERRACES {
        let share = f64::from(step) / f64::from(TERRACES);
        let colour =
            palette.rock.darker(0.66 * share.min(0.4)).mixed(palette.rock.lighter(0.4), (share - 0.4).max(0.0) * 1.5);
        terrace(&mut drawing, &field.above(0.06 + share * 0.82), colour, 0.3);
    }
    let mut scatter = Scatter::at(mountains.outline.centre());
    let mut scree = scatter.over(&mountains.outline, 1.0);
    scree.retain(|place| height(*place) < 0.3 && swell(*place, 2.5) > -0.1);
    drawing.add(rubble::stones(&scree, 0.24, palette.rock.lighter(0.15), &mut scatter));
    drawing
}

/// Even terraces from a feature's own outline up to its crown, a colour to each.
fn mound(feature: &Feature, ground: &Ground, colours: &[Rgba], riser: Inches) -> Drawing {
    let depth = depth_in(feature, ground);
    let height = |point| depth(point) * (1.0 + 0.3 * swell(point, 3.4) + 0.1 * swell(point, 1.4));
    let field = Heights::sample(on_table(feature, ground), 0.25, height).weathered(14);
    let mut drawing = Drawing::default();
    for (step, colour) in colours.iter().enumerate() {
        let level = field.highest() * 0.92 * step as f64 / colours.len() as f64;
        let foot = || vec![ragged(&softened(feature.outline.corners(), 1.0), 0.16, 2.2)];
        let rings = if step == 0 { foot() } else { field.above(level) };
        terrace(&mut drawing, &rings, *colour, riser);
    }
    drawing
}

/// One step of ground: its shadow, its sunlit edge and its top.
fn terrace(drawing: &mut Drawing, rings: &[Vec<Point>], colour: Rgba, riser: Inches) {
    let moved = |step: Inches| rings.iter().map(move |ring| shifted(ring, SUN * step));
    for share in [1.0, 0.5] {
        drawing.fill_with_holes(moved(riser * share), Rgba::SHADOW.faded(0.25 + riser * 0.85));
    }
    drawing.fill_with_holes(moved(-0.07), colour.lighter(0.3));
    drawing.fill_with_holes(moved(0.0), colour);
}

pub fn on_table(feature: &Feature, ground: &Ground) -> Bounds {
    let own = feature.outline.bounds();
    let table = ground.bounds();
    Bounds { min: own.min.max(table.min), max: own.max.min(table.max) }.grown(0.6)
}

/// How far inside a feature a point is; negative outside. Sides along the table's edge do not
/// count, for the ground goes on rising beyond it.
pub fn depth_in(feature: &Feature, ground: &Ground) -> impl Fn(Point) -> Inches {
    let table = ground.bounds().grown(-0.01);
    let slopes: Vec<Segment> = feature.outline.edges().filter(|edge| table.meets(Bounds::around(*edge))).collect();
    move |point| {
        let point = point.max(table.min).min(table.max);
        let distance = slopes.iter().map(|edge| edge.distance_to_point(point)).fold(60.0, f64::min);
        if feature.outline.contains(point) { distance } else { -distance }
    }
}
