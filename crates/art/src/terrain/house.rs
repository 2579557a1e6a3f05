//! Houses and towers: roofed, opened to show a garrison, holed and levelled.

use adelante_engine::{Feature, Material};
use adelante_geometry::{Bounds, Inches, Point};

use super::{Plot, cast, rubble};
use crate::scatter::Scatter;
use crate::shapes::{SUN, arc, at, dashes, disc, looped, rect, shifted, softened, spaced};
use crate::{Drawing, Rgba};

const TIMBER: Rgba = Rgba::hex(0x7a5a38);
const CHAR: Rgba = Rgba::hex(0x231a14);

pub fn house(house: &Feature) -> Drawing {
    if house.ruined {
        return ruin(house);
    }
    let plot = Plot::of(house).lengthwise();
    let mut drawing = Drawing::default();
    drawing.fill(cast(&rect(-plot.half, plot.half), plot.sun() * 0.6), Rgba::SHADOW);
    drawing.add(match house.material {
        Material::Adobe => flat_roof(plot),
        Material::Tile => pitched_roof(plot, Rgba::hex(0xbb5e38), 0.26, Some(0.42)),
        Material::Iron => pitched_roof(plot, Rgba::hex(0x8b949a), 0.2, None),
        Material::Timber => pitched_roof(plot, Rgba::hex(0x8f7048), 0.55, Some(0.3)),
    });
    let mut drawing = drawing.placed(plot.centre);
    drawing.add(shell_holes(house, plot));
    drawing
}

/// A house with its roof lifted off. It hides the roof that [`house`] drew.
pub fn floor(house: &Feature) -> Drawing {
    let mut drawing = Drawing::default();
    if house.ruined {
        return drawing;
    }
    let plot = Plot::of(house).lengthwise();
    let boards = Rgba::hex(0xb09468);
    drawing.fill(rect(-plot.half, plot.half), boards);
    let seams = spaced(-plot.half.y, plot.half.y, 0.4).map(|y| vec![at(-plot.half.x, y), at(plot.half.x, y)]);
    drawing.lines(seams, boards.darker(0.2), 0.03);
    drawing.add(parapet(plot, wall_colour(house.material)));
    let mut drawing = drawing.placed(plot.centre);
    drawing.add(shell_holes(house, plot).faded(0.6));
    drawing
}

/// A water tank on legs, as round as its outline.
pub fn tower(tower: &Feature) -> Drawing {
    if tower.ruined {
        return ruin(tower);
    }
    let centre = tower.outline.centre();
    let outline = softened(tower.outline.corners(), 0.2);
    let inset = |share: f64| -> Vec<Point> { outline.iter().map(|point| centre.lerp(*point, share)).collect() };
    let radius = tower.outline.nearest_on_edge(centre).distance(centre);
    let water = Rgba::hex(0x5b95a5);
    let mut drawing = Drawing::default();
    drawing.fill(cast(&outline, SUN * radius.min(1.1)), Rgba::SHADOW);
    drawing.solid(outline.clone(), TIMBER, 0.06);
    let staves = looped(&inset(0.88));
    drawing.lines(dashes(&staves, 0.035, 0.24), TIMBER.darker(0.5), radius * 0.22);
    drawing.solid(inset(0.77), water.darker(0.3), 0.07);
    drawing.fill(shifted(&inset(0.66), SUN * radius * 0.09), water);
    drawing.rods([0.28, 0.48].map(|share| arc(centre, radius * share, -80.0, -10.0)), water.lighter(0.5), 0.05);
    drawing
}

fn wall_colour(material: Material) -> Rgba {
    match material {
        Material::Adobe => Rgba::hex(0xf3e8d0),
        Material::Tile => Rgba::hex(0xd9936a),
        Material::Iron => Rgba::hex(0x8b949a),
        Material::Timber => TIMBER,
    }
}

fn wall_thickness(plot: Plot) -> Inches {
    (plot.half.min_element() * 0.25).min(0.24)
}

/// Four walls from above, and the shadow that they cast inside.
fn parapet(plot: Plot, colour: Rgba) -> Drawing {
    let inner = plot.half - wall_thickness(plot);
    let hole = |min: Point, max: Point| rect(min, max).into_iter().rev().collect();
    let shade = plot.sun() * wall_thickness(plot) * 1.2;
    let sunlit = hole((shade - inner).max(-inner), (shade + inner).min(inner));
    let mut drawing = Drawing::default();
    drawing.fill_with_holes([rect(-plot.half, plot.half), sunlit], Rgba::SHADOW.faded(0.8));
    drawing.fill_with_holes([rect(-plot.half, plot.half), hole(-inner, inner)], colour);
    drawing.edge(rect(-inner, inner), colour.darker(0.4), 0.035);
    drawing.edge(rect(-plot.half, plot.half), colour.darker(0.65), 0.07);
    drawing
}

fn flat_roof(plot: Plot) -> Drawing {
    let half = plot.half;
    let mud = Rgba::hex(0xdcc8a2);
    let mut scatter = Scatter::at(plot.centre.at);
    let mut drawing = Drawing::default();
    let overhang = half.y + wall_thickness(plot) * 0.7;
    drawing.lines(
        spaced(-half.x, half.x, 0.6).map(|x| vec![at(x, -overhang), at(x, overhang)]),
        TIMBER.darker(0.2),
        0.12,
    );
    drawing.fill(rect(-half, half), mud);
    let stain = |_| {
        let place = scatter.within(Bounds { min: half * -0.45, max: half * 0.45 });
        softened(&scatter.lump(place, half.y * 0.4, 8, 0.45), 0.3)
    };
    drawing.fill_all((0..4).map(stain), mud.darker(0.05));
    let hatch = half * at(0.42, 0.35);
    let size = (half.y * 0.2).min(0.32);
    drawing.solid(rect(hatch - size, hatch + size), TIMBER, 0.04);
    drawing.lines(
        [-0.33, 0.33].map(|x| vec![hatch + at(x, -1.0) * size, hatch + at(x, 1.0) * size]),
        TIMBER.darker(0.5),
        0.025,
    );
    for jar in [at(-0.55, -0.42), at(-0.38, -0.5)] {
        drawing.solid(disc(half * jar, size * 0.42), Rgba::hex(0xb5673c), 0.03);
    }
    drawing.add(parapet(plot, wall_colour(Material::Adobe)));
    drawing
}

/// Two slopes with ribs down them and, on tiles and shingles, courses along them.
fn pitched_roof(plot: Plot, colour: Rgba, rib: Inches, course: Option<Inches>) -> Drawing {
    let half = plot.half;
    let mut scatter = Scatter::at(plot.centre.at);
    let mut drawing = Drawing::default();
    for side in [-1.0, 1.0] {
        let eave = side * half.y;
        let slope = if side * plot.sun().y > 0.0 { colour.darker(0.24) } else { colour.lighter(0.07) };
        drawing.fill(rect(at(-half.x, 0.0), at(half.x, eave)), slope);
        let weathered = spaced(-half.x, half.x, 0.7).filter_map(|x| {
            let top = eave * scatter.between(0.2, 0.75);
            let width = (half.x - x).min(0.5);
            scatter.chance(0.35).then(|| rect(at(x, top), at(x + width, eave)))
        });
        drawing.fill_all(weathered, slope.mixed(Rgba::hex(0x8a4a24), 0.25));
        drawing.lines(spaced(-half.x, half.x, rib).map(|x| vec![at(x, 0.0), at(x, eave)]), slope.darker(0.25), 0.045);
        let courses = spaced(0.0, eave, course.unwrap_or(half.y));
        drawing.lines(courses.map(|y| vec![at(-half.x, y), at(half.x, y)]), slope.darker(0.5).faded(0.4), 0.03);
    }
    let ridge = vec![at(-half.x, 0.0), at(half.x, 0.0)];
    drawing.lines([ridge.clone()], colour.darker(0.5), 0.2);
    drawing.lines([ridge], colour.lighter(0.25), 0.12);
    drawing.edge(rect(-half, half), colour.darker(0.65), 0.07);
    let chimney = half * at(0.58, 0.4);
    let size = (half.y * 0.15).min(0.25);
    let stack = rect(chimney - size, chimney + size);
    drawing.fill(cast(&stack, plot.sun() * size * 1.5), Rgba::SHADOW);
    drawing.solid(stack, Rgba::hex(0xcdbd9f), 0.04);
    drawing.fill(rect(chimney - size * 0.5, chimney + size * 0.5), CHAR);
    drawing
}

/// A hole for each hit, each staying where it was when the next arrives.
fn shell_holes(house: &Feature, plot: Plot) -> Drawing {
    const PLACES: [Point; 6] =
        [at(-0.4, 0.3), at(0.4, -0.35), at(0.05, 0.35), at(-0.5, -0.35), at(0.55, 0.3), at(0.0, -0.3)];
    let mut scatter = Scatter::at(plot.centre.at);
    let radius = (plot.half.y * 0.36).min(0.7);
    let mut drawing = Drawing::default();
    for place in PLACES.iter().take(house.hits.into()).map(|place| *place * plot.half) {
        drawing.fill(scatter.lump(place, radius * 1.5, 16, 0.5), CHAR.faded(0.35));
        drawing.fill(scatter.lump(place, radius, 11, 0.45), CHAR);
        let rafters = [-0.25, 0.25].map(|x| vec![place + at(x, -0.6) * radius, place + at(x * 1.3, 0.5) * radius]);
        drawing.lines(rafters, TIMBER, radius * 0.14);
    }
    drawing.placed(plot.centre)
}

fn ruin(house: &Feature) -> Drawing {
    let plot = Plot::of(house);
    let mut scatter = Scatter::at(plot.centre.at);
    let colour = wall_colour(house.material).darker(0.12);
    let thickness = wall_thickness(plot);
    let mut drawing = Drawing::default();
    drawing.fill(softened(house.outline.corners(), 0.3), Rgba::hex(0x8d7b62));
    drawing.fill(scatter.lump(plot.centre.at, plot.half.min_element() * 0.95, 14, 0.4), CHAR.faded(0.4));
    let [stones, beams] = [0.5, 1.5].map(|spacing| scatter.over(&house.outline, spacing));
    let beams: Vec<Point> = beams.iter().map(|place| plot.centre.at.lerp(*place, 0.7)).collect();
    drawing.add(rubble::stones(&stones, thickness, colour.darker(0.12), &mut scatter));
    drawing.add(rubble::beams(&beams, plot.half.min_element().min(1.6), TIMBER.darker(0.45), &mut scatter));
    let stumps = dashes(&looped(house.outline.corners()), 1.3, 0.85);
    drawing.lines(stumps.iter().map(|stump| shifted(stump, SUN * 0.15)), Rgba::SHADOW, thickness + 0.08);
    drawing.lines(stumps.clone(), colour.darker(0.6), thickness + 0.08);
    drawing.lines(stumps, colour, thickness);
    drawing
}
