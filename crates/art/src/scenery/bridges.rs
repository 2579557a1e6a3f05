//! Bridges, standing and fallen: a deck that troops stand on, and sides that they stand between.

use adelante_engine::{Feature, Material, TerrainKind};
use adelante_geometry::{Bounds, Inches, Outline, Point};

use super::Piece;
use super::facades::{DARK, Facade};
use super::roofs::level;
use super::ruins::{beams, stones};
use crate::Rgba;
use crate::plot::Plot;
use crate::scatter::Scatter;
use crate::shapes::{at, local, rect, spaced};
use crate::solid::{Solid, both_sides, xyz};

const PLANKS: Rgba = Rgba::hex(0xa07c50);
const GIRDER: Rgba = Rgba::hex(0x6a7c88);
/// How far below the deck its piers reach.
const DROP: Inches = 0.6;
/// The share of each half that is left of a fallen bridge.
const STUMP: f64 = 0.38;

fn is_masonry(bridge: &Feature) -> bool {
    matches!(bridge.material, Material::Adobe | Material::Tile)
}

fn colour(bridge: &Feature) -> Rgba {
    match bridge.material {
        Material::Iron => GIRDER,
        Material::Timber => PLANKS.darker(0.2),
        Material::Adobe => Rgba::hex(0xcfc2a6),
        Material::Tile => Rgba::hex(0xbf8262),
    }
}

/// The stretches that stand, each between two distances from the middle.
fn spans(bridge: &Feature, half: Point) -> Vec<(Inches, Inches)> {
    let broken = half.x * (1.0 - STUMP);
    if bridge.ruined { vec![(-half.x, -broken), (broken, half.x)] } else { vec![(-half.x, half.x)] }
}

pub fn deck(bridge: &Feature) -> Solid {
    let Plot { centre, half } = Plot::of(bridge);
    let mut scatter = Scatter::at(centre.at);
    let mut deck = Solid::default();
    let shadow_step = local(centre, centre.at + at(0.35, -0.75));
    for (from, to) in spans(bridge, half) {
        let ring = rect(at(from, -half.y), at(to, half.y));
        let inset = if bridge.ruined { 0.0 } else { (half.x * 0.3).min(0.9) };
        let shadow = rect(at(from + inset, -half.y) + shadow_step, at(to - inset, half.y) + shadow_step);
        // Facing south, so that a plan leaves it out.
        let mut shade = Solid::default();
        shade
            .patches([level(shadow, 0.0)], Rgba::SHADOW)
            .seen_from(local(centre, centre.at + Point::NEG_Y).extend(0.0));
        deck.group(shade).attached();
        if !bridge.ruined {
            deck.group(piers(bridge, half - at(inset, 0.0))).attached();
        }
        let surface = if is_masonry(bridge) { colour(bridge).darker(0.1) } else { PLANKS };
        deck.loft(&level(ring.clone(), -0.14), &level(ring, 0.0), surface).attached();
        deck.group(planking(bridge, (from, to), half.y, surface, &mut scatter)).attached();
    }
    if bridge.ruined {
        let gap = Bounds { min: half * at(-0.55, -0.85), max: half * at(0.55, 0.85) };
        let places = Vec::from_iter((0..(half.x * 6.0).min(80.0) as u32).map(|_| scatter.within(gap)));
        let debris = if is_masonry(bridge) {
            stones(&places, 0.34, colour(bridge))
        } else {
            beams(&places, 1.6, colour(bridge))
        };
        deck.group(debris).attached();
    }
    deck.placed(centre)
}

/// Arches or trestles under each side.
fn piers(bridge: &Feature, half: Point) -> Solid {
    let bays = (half.x * 2.0 / 1.7).round().clamp(1.0, 60.0);
    let bay = half.x * 2.0 / bays;
    let middles = (0..bays as u32).map(|index| (f64::from(index) + 0.5) * bay - half.x);
    let mut piers = Solid::default();
    for side in Facade::all(half).into_iter().filter(|side| side.normal.x == 0.0) {
        if is_masonry(bridge) {
            let widened = |x: Inches| {
                let middle = side.point(x, 0.0).x;
                Vec::from_iter(
                    side.arch(x, 0.8, -DROP, -0.2)
                        .into_iter()
                        .map(|point| point.with_x(middle + (point.x - middle) * bay * 0.9)),
                )
            };
            piers.patches([side.panel(0.0, half.x * 2.0, -DROP, 0.0)], colour(bridge)).seen_from(side.normal);
            piers.patches(middles.clone().map(widened), DARK.lighter(0.1)).attached();
        } else {
            let bent = |x: Inches| {
                [(-0.5, 0.0), (-0.5, -DROP), (0.0, -0.1), (0.5, -DROP), (0.5, 0.0)]
                    .map(|(share, z)| side.point(x + share * bay, z))
            };
            piers.lines(middles.clone().map(bent), 0.09, colour(bridge).darker(0.3)).seen_from(side.normal);
        }
    }
    piers
}

fn planking(
    bridge: &Feature,
    (from, to): (Inches, Inches),
    half_width: Inches,
    colour: Rgba,
    scatter: &mut Scatter,
) -> Solid {
    let pitch = if is_masonry(bridge) { 0.45 } else { 0.3 };
    let seams = Vec::from_iter(spaced(from, to, pitch));
    let plank = |pair: &[Inches], from: Inches, to: Inches| level(rect(at(pair[0], from), at(pair[1], to)), 0.0);
    let mut planks = Solid::default();
    for shade in [colour.darker(0.13), colour.lighter(0.14)] {
        let odd = seams.windows(2).filter(|_| scatter.chance(0.3)).map(|pair| plank(pair, -half_width, half_width));
        planks.patches(Vec::from_iter(odd), shade).attached();
    }
    let across = seams.iter().map(|x| [xyz(*x, -half_width, 0.0), xyz(*x, half_width, 0.0)]);
    planks.lines(across, 0.028, colour.darker(0.4)).attached();
    if is_masonry(bridge) {
        let along = spaced(-half_width, half_width, pitch).map(|y| [xyz(from, y, 0.0), xyz(to, y, 0.0)]);
        planks.lines(along, 0.024, colour.darker(0.25)).attached();
    }
    if bridge.kind == TerrainKind::WeakBridge {
        let missing = seams.windows(2).skip(1).step_by(4).zip(both_sides().into_iter().cycle());
        let holes =
            missing.map(|(pair, side)| plank(pair, side * half_width * scatter.between(0.1, 0.6), side * half_width));
        planks.patches(Vec::from_iter(holes), DARK).attached();
    }
    planks
}

pub fn sides(bridge: &Feature) -> Vec<Piece> {
    let Plot { centre, half } = Plot::of(bridge);
    let mut pieces = Vec::new();
    for (from, to) in spans(bridge, half) {
        for side in both_sides() {
            let middle = centre.shifted(from.midpoint(to), side * (half.y - 0.08).max(0.0));
            let solid = if is_masonry(bridge) { parapet(to - from, colour(bridge)) } else { truss(bridge, to - from) };
            let piece = Piece::on_footprint(solid.placed(middle), Outline::rectangle(middle, to - from, 0.1));
            pieces.push(Piece { is_openwork: true, ..piece });
        }
    }
    pieces
}

fn parapet(length: Inches, colour: Rgba) -> Solid {
    let half = length / 2.0;
    let mut parapet = Solid::default();
    parapet.block(xyz(-half, -0.1, 0.0), xyz(half, 0.1, 0.3), colour.lighter(0.1));
    let mut posts = Solid::default();
    for x in spaced(-half, half, 1.7).chain([-half, half]) {
        posts.block(xyz(x - 0.14, -0.14, 0.0), xyz(x + 0.14, 0.14, 0.44), colour.lighter(0.2));
    }
    parapet.group(posts).attached();
    parapet
}

fn truss(bridge: &Feature, length: Inches) -> Solid {
    let (height, bay) = if bridge.material == Material::Iron { (0.85, 1.2) } else { (0.55, 0.95) };
    let bays = (length / bay).round().clamp(1.0, 100.0);
    let node = |step: u32| {
        let z = if step.is_multiple_of(2) { 0.04 } else { height };
        xyz((f64::from(step) / bays - 1.0) * length / 2.0, 0.0, z)
    };
    let last = bays as u32 * 2;
    let mut truss = Solid::default();
    truss.rod(Vec::from_iter((0..=last).map(node)), 0.06, colour(bridge));
    truss.rod([node(0), node(1), node(last - 1), node(last)], 0.1, colour(bridge)).attached();
    truss.rod([node(0), node(last)], 0.1, colour(bridge)).attached();
    truss
}
