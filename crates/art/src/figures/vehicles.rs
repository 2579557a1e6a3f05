//! Vehicles, drawn about three and a half inches long.

use adelante_geometry::Point;

use super::{BRASS, IRON, WOOD};
use crate::shapes::{at, disc, mirrored, pair, points, rect, rounded_rect, spaced};
use crate::{Drawing, Rgba};

const LINE: f64 = 0.04;
const TYRE: Rgba = Rgba::hex(0x211e1c);

pub fn truck(paint: Rgba) -> Drawing {
    let mut drawing = wheels(&[1.12, -1.0]);
    drawing.solid(mirrored(&[(1.66, 0.3), (0.9, 0.42)]), paint.lighter(0.08), LINE);
    drawing.lines([points(&[(0.95, 0.0), (1.62, 0.0)])], paint.darker(0.5), 0.03);
    drawing.solid(rect(at(1.6, -0.31), at(1.7, 0.31)), BRASS, LINE);
    drawing.fill_all(pair(disc(at(1.56, 0.44), 0.085)), BRASS.lighter(0.5));
    drawing.solid(rounded_rect(at(0.25, -0.6), at(1.0, 0.6), 0.12), paint, LINE);
    drawing.fill(rounded_rect(at(0.35, -0.48), at(0.82, 0.48), 0.08), paint.lighter(0.18));
    drawing.lines([points(&[(0.92, -0.48), (0.92, 0.48)])], Rgba::hex(0xa9c8d2), 0.07);
    drawing.solid(rect(at(-1.56, -0.68), at(0.2, 0.68)), WOOD.lighter(0.25), LINE);
    drawing.fill(rect(at(-1.46, -0.58), at(0.1, 0.58)), WOOD.darker(0.2));
    let crates = || [-1.4, -0.9, -0.4].into_iter().flat_map(|x| pair(rect(at(x, 0.05), at(x + 0.44, 0.52))));
    drawing.fill_all(crates(), BRASS);
    drawing.edge_all(crates(), BRASS.darker(0.55), 0.03);
    drawing.lines(crates().map(|corners| vec![corners[0], corners[2]]), BRASS.darker(0.3), 0.035);
    drawing
}

pub fn armoured_car(paint: Rgba, trim: Rgba) -> Drawing {
    let mut drawing = wheels(&[1.0, -1.0]);
    let hull = [(1.72, 0.24), (1.3, 0.5), (0.6, 0.64), (-1.3, 0.64), (-1.62, 0.4)];
    drawing.solid(mirrored(&hull), paint.darker(0.15), LINE);
    drawing
        .fill(mirrored(&[(1.55, 0.18), (1.2, 0.36), (0.55, 0.48), (-1.22, 0.48), (-1.46, 0.3)]), paint.lighter(0.08));
    drawing.lines([0.95, 1.1, 1.25].map(|x| points(&[(x, -0.26), (x, 0.26)])), paint.darker(0.5), 0.045);
    drawing.fill_all(spaced(-1.4, 0.7, 0.26).flat_map(|x| pair(disc(at(x, 0.555), 0.028))), paint.lighter(0.45));
    drawing.solid(disc(at(-1.1, 0.0), 0.2), BRASS.darker(0.1), LINE);
    drawing.fill(disc(at(-1.1, 0.0), 0.125), TYRE);
    drawing.add(turret(at(-0.12, 0.0), 1.05, paint, trim));
    drawing
}

pub fn tank(paint: Rgba, trim: Rgba) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill_all(pair(rounded_rect(at(-1.52, 0.42), at(1.52, 0.8), 0.12)), TYRE.lighter(0.08));
    let links = spaced(-1.52, 1.52, 0.17).flat_map(|x| pair(points(&[(x, 0.45), (x, 0.77)])));
    drawing.lines(links, TYRE.lighter(0.35), 0.05);
    drawing.solid(mirrored(&[(1.45, 0.36), (1.1, 0.52), (-1.3, 0.52), (-1.45, 0.4)]), paint, LINE);
    drawing.fill(mirrored(&[(1.4, 0.33), (0.95, 0.46)]), paint.lighter(0.15));
    drawing.lines([-1.22, -1.08, -0.94, -0.8].map(|x| points(&[(x, -0.34), (x, 0.34)])), paint.darker(0.55), 0.06);
    drawing.add(turret(at(0.1, 0.0), 1.6, paint, trim));
    drawing
}

fn wheels(axles: &[f64]) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.lines(axles.iter().map(|&x| points(&[(x, -0.6), (x, 0.6)])), IRON, 0.1);
    drawing.fill_all(axles.iter().flat_map(|x| pair(rounded_rect(at(x - 0.36, 0.54), at(x + 0.36, 0.8), 0.09))), TYRE);
    drawing
}

/// A round turret whose gun reaches `reach` from its centre, with a hatch in the trim colour.
fn turret(centre: Point, reach: f64, paint: Rgba, trim: Rgba) -> Drawing {
    let mut drawing = Drawing::default();
    let barrel = vec![centre, centre + at(reach, 0.0)];
    drawing.fill(disc(centre, 0.56), Rgba::SHADOW);
    drawing.lines([barrel.clone()], TYRE, 0.17);
    drawing.lines([barrel], IRON.lighter(0.4), 0.07);
    drawing.solid(disc(centre, 0.48), paint.lighter(0.22), LINE);
    drawing.edge(disc(centre, 0.37), paint.darker(0.1), 0.03);
    drawing.solid(disc(centre - at(0.08, 0.0), 0.19), trim, 0.03);
    drawing
}
