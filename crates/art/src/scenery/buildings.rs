//! Houses of every kind, roofed or opened to show a garrison.

use adelante_engine::{Building, Feature, Material};
use adelante_geometry::{Inches, Point, min_by_score};

use super::facades::{DARK, Facade, Finish, TIMBER, walls};
use super::landmarks::{battlements, belfry, headframe};
use super::roofs::{flat_roof, level, parapet, pitched_roof, shell_holes};
use crate::Rgba;
use crate::plot::Plot;
use crate::scatter::Scatter;
use crate::shapes::{at, rect, spaced};
use crate::solid::{Solid, Vec3, xyz};

/// A farm's porch takes this share of its width.
const PORCH: f64 = 0.24;

pub fn finish_of(house: &Feature) -> Finish {
    Finish::new(house.material, house.building, house.outline.centre())
}

fn height_of(house: &Feature) -> Inches {
    if matches!(house.building, Building::Church | Building::Mine) { 1.55 } else { 1.25 }
}

pub fn house(house: &Feature) -> Solid {
    let Plot { centre, half } = Plot::of(house).lengthwise();
    let finish = finish_of(house);
    let mut scatter = Scatter::at(centre.at);
    let height = height_of(house);
    let porch = if house.building == Building::Farm { (half.y * 2.0 * PORCH).min(0.8) } else { 0.0 };
    let body = half - at(0.0, porch / 2.0);
    let is_flat = house.material == Material::Adobe || house.building == Building::Fort;
    let pitch = if is_flat { 0.0 } else { (body.y * 0.5).min(0.95) };
    let height_at =
        |place: Point| if is_flat { height - 0.18 } else { height + pitch * (1.0 - place.y.abs() / body.y) };

    let mut solid = Solid::default();
    solid.group(walls(body, height, pitch, finish, &mut scatter));
    let roof = match is_flat {
        true => flat_roof(body, height, finish.wall, &mut scatter),
        false => pitched_roof(body, height, pitch, house.material, &mut scatter),
    };
    solid.group(roof).attached();
    solid.group(shell_holes(body, house.hits, height_at)).attached();
    let end = at(body.x - (body.y * 0.55).min(0.9), 0.0);
    let landmark = match house.building {
        Building::Church => belfry(body.y, finish).moved((-end).extend(height_at(at(0.0, body.y * 0.45)))),
        Building::Mine => headframe(body.y).moved(end.extend(height_at(at(0.0, body.y * 0.35)))),
        Building::Fort => battlements(body, height, finish.wall),
        Building::House | Building::Farm if is_flat => Solid::default(),
        Building::House | Building::Farm => chimney(body.y).moved((body * at(0.6, -0.3)).extend(height_at(body * 0.4))),
    };
    solid.group(landmark).attached();
    let mut solid = solid.moved(Vec3::Y * porch / 2.0);
    if porch > 0.0 {
        solid.group(veranda(half, porch)).attached();
    }
    solid.placed(centre)
}

fn chimney(half_width: Inches) -> Solid {
    let half = (half_width * 0.15).min(0.17);
    let mut stack = Solid::default();
    stack.block(xyz(-half, -half, 0.0), xyz(half, half, half * 3.2), Rgba::hex(0xcdb896));
    stack.patches([level(rect(Point::splat(-half * 0.55), Point::splat(half * 0.55)), half * 3.2)], DARK).attached();
    stack
}

/// Posts and an open trellis along the right side, so that the front still shows.
fn veranda(half: Point, depth: Inches) -> Solid {
    const HEIGHT: Inches = 0.95;
    let front = -half.y + 0.05;
    let back = depth - half.y;
    let mut veranda = Solid::default();
    veranda.block(xyz(-half.x, -half.y, 0.0), xyz(half.x, back, 0.07), TIMBER.lighter(0.3));
    for x in spaced(-half.x, half.x, 1.1).chain([0.06 - half.x, half.x - 0.06]) {
        veranda.rod([xyz(x, front, 0.07), xyz(x, front, HEIGHT)], 0.07, TIMBER).attached();
    }
    veranda.rod([xyz(-half.x, front, HEIGHT), xyz(half.x, front, HEIGHT)], 0.07, TIMBER).attached();
    let rafters =
        spaced(-half.x, half.x, 0.28).map(|x| [xyz(x, front - 0.04, HEIGHT + 0.04), xyz(x, back, HEIGHT + 0.1)]);
    veranda.lines(rafters, 0.06, TIMBER.lighter(0.2)).attached();
    veranda
}

/// The walls behind a garrison, seen from within as in a doll's house, and the landmark that rises behind them.
pub fn far_walls(house: &Feature) -> Solid {
    const THICKNESS: Inches = 0.16;
    let Plot { centre, half } = Plot::of(house).lengthwise();
    let finish = finish_of(house);
    let height = height_of(house);
    let northwards = |side: &Facade| side.normal.truncate().rotate(centre.facing.vector()).y;
    let mut walls = Solid::default();
    for side in Facade::all(half).into_iter().filter(|side| northwards(side) > -0.05) {
        let outside = side.panel(0.0, side.half_length * 2.0, 0.0, height);
        let inside = Vec::from_iter(outside.iter().map(|corner| *corner - side.normal * THICKNESS));
        walls.loft(&outside, &inside, finish.wall);
        let bays = spaced(-side.half_length, side.half_length, 1.1).filter(|_| side.half_length > 0.6);
        let window =
            |along| Vec::from_iter(side.panel(along, 0.3, 0.5, 0.9).iter().map(|it| *it - side.normal * THICKNESS));
        walls.patches(bays.map(window), Rgba::hex(0x5f7480)).attached().seen_from(-side.normal);
    }
    let mut solid = Solid::default();
    if let Some(back) = min_by_score(Facade::all(half), |side| -northwards(side)) {
        let foot = back.point(back.half_length * -0.55, height * 0.45);
        match house.building {
            Building::Church => _ = solid.group(belfry(half.y, finish).moved(foot.with_z(height))),
            Building::Mine => _ = solid.group(headframe(half.y).moved(foot)),
            Building::House | Building::Farm | Building::Fort => {}
        }
    }
    solid.group(walls).attached();
    solid.placed(centre)
}

/// What a garrison stands on, within walls that are cut down.
pub fn floor(house: &Feature) -> Solid {
    const HEIGHT: Inches = 0.26;
    const BOARDS: Rgba = Rgba::hex(0xa88a60);
    let Plot { centre, half } = Plot::of(house).lengthwise();
    let finish = finish_of(house);
    let mut solid = Solid::default();
    solid.group(walls(half, HEIGHT, 0.0, finish, &mut Scatter::at(centre.at)));
    solid.group(parapet(half, HEIGHT, HEIGHT, finish.wall, BOARDS)).attached();
    let boards = (half - 0.42).max(Point::ZERO);
    let seams = spaced(-boards.y, boards.y, 0.3).map(|y| [xyz(-boards.x, y, 0.0), xyz(boards.x, y, 0.0)]);
    solid.lines(seams, 0.022, BOARDS.darker(0.25)).attached();
    solid.group(shell_holes(half * 0.8, house.hits, |_| 0.0)).attached();
    solid.placed(centre)
}
