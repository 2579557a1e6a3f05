//! What is strewn on the ground: tufts, stones, bushes, reeds and stalks. On open ground it is all below the knee,
//! so that none of it is taken for cover.

use adelante_engine::{Climate, Feature, Ground, TerrainKind};
use adelante_geometry::{Bounds, Inches, Outline, Path, Point};

use super::plan::village_limit;
use super::surfaces::{FURROW, crop_colour};
use crate::palette::Palette;
use crate::plot::{Plot, has_room};
use crate::scatter::{Scatter, swell};
use crate::shapes::{at, looped, oval, rect, towards};
use crate::{Drawing, Rgba};

const STONE: Rgba = Rgba::hex(0xb3a894);
/// Drier than any tree, so that rough ground is not taken for a wood.
const BRUSH: Rgba = Rgba::hex(0x85784a);

pub fn litter(ground: &Ground, palette: Palette) -> Drawing {
    let mut drawing = open_ground(ground, palette);
    for feature in ground.features.iter() {
        drawing.add(on_feature(feature, ground, palette));
    }
    drawing
}

fn open_ground(ground: &Ground, palette: Palette) -> Drawing {
    let mut scatter = Scatter::at(ground.size);
    let [mut bushy, mut grassy, mut stony, mut lone] = [const { Vec::new() }; 4];
    for place in scatter.over(&Outline::from(rect(Point::ZERO, ground.size)), 1.7) {
        // Each clump has its own luck, so that moving one feature leaves the rest as it was.
        let mut luck = Scatter::at(place);
        let kind = match swell(place, 9.0) + luck.between(-0.8, 0.8) {
            0.55.. => &mut bushy,
            -0.1.. => &mut grassy,
            ..-0.7 => &mut stony,
            _ if luck.chance(0.05) => &mut lone,
            _ => continue,
        };
        let is_taken = |it: &Feature| it.kind != TerrainKind::Hill && it.outline.is_near_point(0.6, place);
        if !ground.features.any_near(Bounds::of([place]).grown(0.6), is_taken) {
            kind.extend((0..luck.between(1.0, 3.2) as u32).map(|_| luck.near(place, 0.55)));
        }
    }
    let mut drawing = tufts(&grassy, 0.2, palette.leaf.mixed(palette.parched, 0.3));
    drawing.add(stones(&stony, 0.12, STONE.mixed(palette.ground, 0.3)));
    drawing.add(bushes(&bushy, 0.25, palette.leaf.mixed(palette.ground, 0.12)));
    drawing.add(if palette.climate == Climate::Desert { cacti(&lone, palette) } else { flowers(&lone) });
    drawing
}

fn on_feature(feature: &Feature, ground: &Ground, palette: Palette) -> Drawing {
    let mut scatter = Scatter::at(feature.outline.centre());
    let is_clear = |place: &Point| has_room(feature, ground, *place, 0.2);
    let mut over =
        |spacing: Inches| Vec::from_iter(scatter.over(&feature.outline, spacing).into_iter().filter(is_clear));
    let reed = palette.leaf.darker(0.15);
    let layers = match feature.kind {
        TerrainKind::Rough => {
            let (thickets, rocks): (Vec<_>, Vec<_>) = over(1.0).into_iter().partition(|it| swell(*it, 2.0) > -0.05);
            vec![
                tufts(&over(0.8), 0.3, reed),
                stones(&rocks, 0.32, STONE),
                bushes(&thickets, 0.52, palette.leaf.mixed(BRUSH, 0.5)),
            ]
        }
        TerrainKind::Marsh => vec![tufts(&over(0.7), 0.46, reed), tufts(&over(1.0), 0.42, Rgba::hex(0xcfcb86))],
        TerrainKind::Wood => vec![tufts(&over(1.0), 0.26, reed), bushes(&over(2.0), 0.3, palette.leaf)],
        TerrainKind::Mountains => {
            let mut scree = over(1.0);
            scree.retain(|place| swell(*place, 3.0) > 0.25);
            vec![stones(&scree, 0.17, palette.rock.lighter(0.2))]
        }
        TerrainKind::Crops => {
            let mut rows = Plot::of(feature).grid(at(0.2, FURROW));
            rows.retain(is_clear);
            let crop = crop_colour(feature);
            vec![tufts(&rows, 0.34, crop.darker(0.28)).moved(at(0.03, -0.01)), tufts(&rows, 0.34, crop.lighter(0.18))]
        }
        TerrainKind::Riverbed => vec![stones(&in_bed(feature), 0.17, STONE.lighter(0.15))],
        TerrainKind::River | TerrainKind::Pond => vec![tufts(&on_shore(feature, ground), 0.42, reed)],
        TerrainKind::Ford => {
            let Plot { centre, half } = Plot::of(feature);
            let sides = Plot { centre, half: half - at(0.7, 0.0) }.grid(at(0.42, half.y * 0.999));
            let sides =
                sides.into_iter().filter(|place| feature.outline.nearest_on_edge(*place).distance(*place) < 0.1);
            vec![stones(&Vec::from_iter(sides), 0.22, STONE)]
        }
        TerrainKind::Village => vec![village_limit(feature)],
        _ => Vec::new(),
    };
    layers.into_iter().collect()
}

fn along(line: &Path, spacing: Inches) -> impl Iterator<Item = Point> {
    line.stations((line.length() / 1500.0).max(spacing)).map(|pose| pose.at)
}

fn in_bed(bed: &Feature) -> Vec<Point> {
    let Some(line) = bed.line() else { return Vec::new() };
    let spread = bed.outline.nearest_on_edge(line.start()).distance(line.start()) * 0.6;
    let places = along(line, if bed.is_wet { 1.1 } else { 0.25 }).map(|place| Scatter::at(place).near(place, spread));
    places.filter(|place| swell(*place, 1.6) > -0.2).collect()
}

/// In clumps, and not where a road comes down or other water joins.
fn on_shore(water: &Feature, ground: &Ground) -> Vec<Point> {
    use TerrainKind::{Ford, Pond, River, Riverbed, Road};
    let corners = water.outline.corners();
    let shore = Path::new(corners.first().copied().unwrap_or_default(), looped(corners));
    let is_clear = |place: &Point| {
        let is_in_the_way = |other: &Feature| {
            let is_open = matches!(other.kind, Road | Ford | River | Riverbed | Pond);
            other.id != water.id && is_open && other.outline.is_near_point(0.4, *place)
        };
        swell(*place, 1.8) > 0.2 && !ground.features.any_near(Bounds::of([*place]).grown(0.4), is_in_the_way)
    };
    along(&shore, 0.2).filter(is_clear).map(|place| Scatter::at(place).near(place, 0.22)).collect()
}

fn tufts(places: &[Point], tallest: Inches, colour: Rgba) -> Drawing {
    let mut blades = Vec::new();
    for place in places {
        let mut scatter = Scatter::at(*place);
        let lean = scatter.between(78.0, 100.0);
        for spread in [-26.0, 0.0, 26.0] {
            let tip = *place + towards(lean + spread) * tallest * scatter.between(0.55, 1.0);
            blades.push(vec![*place - at(0.022, 0.0), *place + at(0.022, 0.0), tip]);
        }
    }
    let mut drawing = Drawing::default();
    drawing.fill_all(blades, colour);
    drawing
}

/// Each place with its own size, and a shadow under each.
fn sized(places: &[Point], largest: Inches) -> (Vec<(Point, Inches)>, Drawing) {
    let sized = Vec::from_iter(places.iter().map(|place| (*place, largest * Scatter::at(*place).between(0.5, 1.0))));
    let mut shadows = Drawing::default();
    let shadow = |(place, size): &(Point, Inches)| oval(*place + at(0.5, -0.1) * *size, size * 1.15, size * 0.42);
    shadows.fill_all(sized.iter().map(shadow), Rgba::SHADOW.faded(0.85));
    (sized, shadows)
}

fn stones(places: &[Point], largest: Inches, colour: Rgba) -> Drawing {
    let (sized, mut drawing) = sized(places, largest);
    for (centre, share, paint) in [(at(0.0, 0.4), 1.0, colour.darker(0.42)), (at(-0.14, 0.55), 0.76, colour)] {
        let stone = |(place, size): &(Point, Inches)| {
            let ring = Scatter::at(*place).lump(Point::ZERO, share, 6, 0.25);
            ring.into_iter().map(|corner| *place + (centre + corner * at(1.0, 0.68)) * *size).collect()
        };
        drawing.fill_all(sized.iter().map(stone), paint);
    }
    drawing
}

fn bushes(places: &[Point], largest: Inches, colour: Rgba) -> Drawing {
    let (sized, mut drawing) = sized(places, largest);
    let coats = [(0.0, 0.58, colour.darker(0.42)), (0.13, 0.42, colour), (0.27, 0.2, colour.brighter(1.35))];
    for (sunward, share, paint) in coats {
        let mut lobes = Vec::new();
        for (place, size) in &sized {
            let mut scatter = Scatter::at(*place);
            for lobe in [at(-0.5, 0.42), at(0.5, 0.4), at(0.0, 0.78)] {
                let centre = *place + scatter.near(lobe + at(-sunward, sunward), 0.16) * *size;
                lobes.push(scatter.lump(centre, size * share, 9, 0.22));
            }
        }
        drawing.fill_all(lobes, paint);
    }
    drawing
}

fn cacti(places: &[Point], palette: Palette) -> Drawing {
    let (sized, mut drawing) = sized(places, 0.14);
    let mut stems = Vec::new();
    for (place, size) in sized {
        let arms = [[at(0.0, 1.6), at(-1.0, 1.8), at(-1.0, 3.0)], [at(0.0, 2.1), at(1.0, 2.3), at(1.0, 3.4)]];
        stems.push(vec![place, place + at(0.0, 4.2) * size]);
        stems.extend(arms.map(|arm| arm.map(|joint| place + joint * size).to_vec()));
    }
    drawing.rods(stems.clone(), palette.leaf.darker(0.45), 0.095);
    drawing.rods(stems, palette.leaf.brighter(1.15), 0.055);
    drawing
}

fn flowers(places: &[Point]) -> Drawing {
    let mut drawing = Drawing::default();
    for (first, colour) in [0xf4efd8, 0xe8cf4a, 0x8f9fd8].into_iter().enumerate() {
        let mut blooms = Vec::new();
        for place in places.iter().skip(first).step_by(3) {
            let mut scatter = Scatter::at(*place);
            blooms.extend((0..7).map(|_| oval(scatter.near(*place, 0.35), 0.03, 0.026)));
        }
        drawing.fill_all(blooms, Rgba::hex(colour));
    }
    drawing
}
