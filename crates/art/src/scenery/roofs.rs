//! Roofs, flat and pitched, and the holes that shells make in them.

use adelante_engine::Material;
use adelante_geometry::{Inches, Point};

use super::facades::{DARK, TIMBER};
use crate::Rgba;
use crate::scatter::Scatter;
use crate::shapes::{at, looped, rect, spaced};
use crate::solid::{Solid, Vec3, both_sides, xyz};

/// A ring at a height.
pub fn level(ring: Vec<Point>, z: Inches) -> Vec<Vec3> {
    ring.into_iter().map(|corner| corner.extend(z)).collect()
}

/// The tops of four walls, and the floor that lies so far below them.
pub fn parapet(half: Point, height: Inches, drop: Inches, wall: Rgba, floor: Rgba) -> Solid {
    let inner = half - (half.min_element() * 0.3).min(0.2);
    let outside = rect(-half, half);
    let inside = rect(-inner, inner);
    let mut top = Solid::default();
    top.face(level(outside.clone(), height), wall.darker(0.36));
    top.patches([level(inside.clone(), height - drop.min(half.x - inner.x))], floor).attached();
    let copings = (0..4).map(|side| [outside[side], outside[(side + 1) % 4], inside[(side + 1) % 4], inside[side]]);
    top.patches(copings.map(|coping| level(coping.to_vec(), height)), wall.lighter(0.25)).attached();
    for (ring, shade) in [(inside, 0.4), (outside, 0.6)] {
        top.lines([level(looped(&ring), height)], 0.026, wall.darker(shade)).attached();
    }
    top
}

/// Beaten mud within a parapet, with a hatch and some jars.
pub fn flat_roof(half: Point, height: Inches, wall: Rgba, scatter: &mut Scatter) -> Solid {
    const DROP: Inches = 0.18;
    let mud = wall.mixed(Rgba::hex(0xb08e60), 0.6);
    let floor = height - DROP;
    let mut roof = parapet(half, height, DROP, wall, mud);
    if half.y < 0.9 {
        return roof;
    }
    let stains = [at(-0.3, 0.2), at(0.25, -0.15)].map(|place| scatter.lump(place * half, half.y * 0.35, 11, 0.4));
    roof.patches(stains.map(|stain| level(stain, floor)), mud.darker(0.06)).attached();
    let hatch = (half * at(0.42, 0.3)).extend(floor);
    roof.block(hatch - xyz(0.24, 0.2, 0.0), hatch + xyz(0.24, 0.2, 0.06), TIMBER.lighter(0.1)).attached();
    for (place, size) in [(at(-0.55, 0.36), 0.13), (at(-0.38, 0.26), 0.1)] {
        let foot = (half * place).extend(floor);
        let jar = [(foot + Vec3::Z * size, size), (foot + Vec3::Z * size * 2.2, size * 0.45)];
        roof.lump(jar, Rgba::hex(0xb5673c)).attached();
    }
    roof
}

/// Two slopes, with ribs down them and courses along them.
pub fn pitched_roof(half: Point, height: Inches, pitch: Inches, material: Material, scatter: &mut Scatter) -> Solid {
    let (colour, rib, course) = match material {
        Material::Iron => (Rgba::hex(0x8797a0), 0.17, 1.2),
        Material::Timber => (Rgba::hex(0x8a7458), 0.45, 0.24),
        Material::Tile | Material::Adobe => (Rgba::hex(0xb65f3e), 0.2, 0.36),
    };
    let eaves = half + 0.09;
    let mut roof = Solid::default();
    for side in both_sides() {
        let on = |x: Inches, down: f64| xyz(x, side * eaves.y * down, height + pitch * (1.0 - down * eaves.y / half.y));
        let sheet = |from: Inches, to: Inches, top: f64, bottom: f64| {
            [on(from, top), on(to, top), on(to, bottom), on(from, bottom)]
        };
        // The far slope is paler than the light would make it, so that the ridge shows.
        let colour = if side > 0.0 { colour.lighter(0.16) } else { colour };
        roof.face(sheet(-eaves.x, eaves.x, 0.0, 1.0), colour).seen_from(xyz(0.0, side * pitch * 1.5, half.y));
        let rows = (eaves.y / course).round().clamp(1.0, 40.0);
        for weathered in [colour.mixed(Rgba::hex(0x7a3c20), 0.3), colour.lighter(0.14)] {
            let mut odd = Vec::new();
            for x in spaced(-eaves.x, eaves.x - rib * 2.0, rib * 2.0) {
                let row = scatter.between(0.0, rows).floor();
                odd.extend(scatter.chance(0.5).then(|| sheet(x, x + rib * 2.0, row / rows, (row + 1.0) / rows)));
            }
            roof.patches(odd, weathered).attached();
        }
        let ribs = spaced(-eaves.x, eaves.x, rib).map(|x| [on(x, 0.02), on(x, 0.99)]);
        roof.lines(ribs, 0.04, colour.darker(0.5).faded(0.5)).attached();
        let courses = (1..rows as u32).map(|row| [-eaves.x, eaves.x].map(|x| on(x, f64::from(row) / rows)));
        roof.lines(courses, 0.026, colour.darker(0.6).faded(0.45)).attached();
    }
    let mut whole = Solid::default();
    whole.group(roof);
    whole.rod([-eaves.x, eaves.x].map(|x| xyz(x * 0.99, 0.0, height + pitch)), 0.1, colour.lighter(0.12)).attached();
    whole
}

/// A hole for each hit, each staying where it was when the next arrives.
pub fn shell_holes(half: Point, hits: u8, height_at: impl Fn(Point) -> Inches) -> Solid {
    const PLACES: [Point; 6] =
        [at(-0.2, -0.45), at(0.45, -0.4), at(0.05, 0.42), at(-0.6, -0.35), at(0.55, 0.4), at(0.1, -0.3)];
    let radius = (half.y * 0.32).min(0.6);
    let on_roof = |ring: Vec<Point>| Vec::from_iter(ring.into_iter().map(|corner| corner.extend(height_at(corner))));
    let mut holes = Solid::default();
    for place in PLACES.iter().take(hits.into()).map(|place| *place * half) {
        let mut scatter = Scatter::at(place);
        holes.patches([on_roof(scatter.lump(place, radius * 1.5, 16, 0.45))], DARK.faded(0.35));
        holes.patches([on_roof(scatter.lump(place, radius, 11, 0.45))], DARK.darker(0.4)).attached();
        let rafters =
            [-0.3, 0.3].map(|x| on_roof(vec![place + at(x, -0.7) * radius, place + at(x * 1.3, 0.4) * radius]));
        holes.lines(rafters, radius * 0.13, TIMBER).attached();
    }
    holes
}
