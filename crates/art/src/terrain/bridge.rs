//! Bridges, standing and fallen.

use adelante_engine::{Feature, Material, TerrainKind};
use adelante_geometry::{Bounds, Inches, Point};

use super::{Plot, cast, rubble};
use crate::scatter::Scatter;
use crate::shapes::{at, disc, pair, rect, shifted, spaced};
use crate::{Drawing, Rgba};

pub fn bridge(bridge: &Feature) -> Drawing {
    let plot = Plot::of(bridge);
    let mut scatter = Scatter::at(plot.centre.at);
    let colour = Rgba::hex(match bridge.material {
        Material::Iron => 0x9b9d9a,
        Material::Timber => 0x8a6842,
        Material::Adobe => 0xc2b497,
        Material::Tile => 0xb4795a,
    });
    let Point { x: length, y: width } = plot.half;
    if !bridge.ruined {
        return span(bridge, plot, (-length, length), colour, &mut scatter).placed(plot.centre);
    }
    // The stumps stand at each end, and the rest lies in the bed between them.
    let gap = Bounds { min: plot.half * at(-0.5, -0.85), max: plot.half * at(0.5, 0.85) };
    let stumps = [(-length, -length * 0.62), (length * 0.62, length)];
    let mut drawing: Drawing = stumps.map(|ends| span(bridge, plot, ends, colour, &mut scatter)).into_iter().collect();
    let mut splinters = Vec::new();
    for (end, y) in [-1.0, 1.0].into_iter().flat_map(|end| spaced(-width, width, 0.35).map(move |y| (end, y))) {
        let root = end * length * 0.63;
        splinters.push(vec![at(root, y - 0.16), at(root * scatter.between(0.62, 0.95), y), at(root, y + 0.16)]);
    }
    drawing.fill_all(splinters, colour.darker(0.4));
    let debris: Vec<Point> = (0..14).map(|_| scatter.within(gap)).collect();
    let fallen = if matches!(bridge.material, Material::Iron | Material::Timber) {
        rubble::beams(&debris, width.min(1.6), colour.darker(0.1), &mut scatter)
    } else {
        rubble::stones(&debris, width.min(1.6) * 0.3, colour, &mut scatter)
    };
    [drawing.placed(plot.centre), fallen.placed(plot.centre)].into_iter().collect()
}

/// The deck and its parapets between two distances from the middle.
fn span(bridge: &Feature, plot: Plot, (from, to): (Inches, Inches), colour: Rgba, scatter: &mut Scatter) -> Drawing {
    let mut drawing = Drawing::default();
    let width = plot.half.y;
    let deck = rect(at(from, -width), at(to, width));
    let across = |x: Inches| vec![at(x, -width), at(x, width)];
    drawing.fill(cast(&deck, plot.sun() * 0.45), Rgba::SHADOW);
    drawing.solid(deck, colour, 0.05);
    let planks = || spaced(from, to, if bridge.material == Material::Timber { 0.32 } else { 0.55 });
    for shade in [colour.darker(0.13), colour.lighter(0.1)] {
        let odd = planks().filter(|x| x + 0.3 < to && scatter.chance(0.3));
        drawing.fill_all(odd.map(|x| rect(at(x, -width), at(x + 0.3, width))), shade);
    }
    drawing.lines(planks().map(across), colour.darker(0.4), 0.035);
    if bridge.kind == TerrainKind::WeakBridge {
        let missing = planks().filter(|x| x + 0.25 < to).step_by(3).enumerate().map(|(index, x)| {
            let side = if index.is_multiple_of(2) { width } else { -width };
            rect(at(x, side * scatter.between(-0.1, 0.6)), at(x + 0.22, side))
        });
        drawing.fill_all(missing, colour.darker(0.78));
    }

    let thickness = (width * 0.24).min(0.36);
    let inner = width - thickness;
    let middle = width - thickness / 2.0;
    let rail = |y: Inches| pair(vec![at(from, y), at(to, y)]);
    let posts = || [from + thickness / 2.0, to - thickness / 2.0].into_iter().chain(spaced(from, to, 1.3));
    drawing.lines(rail(middle).map(|line| shifted(&line, at(0.0, plot.sun().y * 0.18))), Rgba::SHADOW, thickness);
    match bridge.material {
        Material::Iron => {
            let girder = Rgba::hex(0x3d4549);
            let corners = [from].into_iter().chain(spaced(from, to, 0.4)).chain([to]).enumerate();
            let lattice = corners.map(|(index, x)| at(x, if index.is_multiple_of(2) { inner } else { width }));
            drawing.lines(rail(middle), girder.darker(0.4), thickness);
            drawing.lines(pair(lattice.collect()), girder.lighter(0.4), 0.05);
            drawing.lines([rail(inner), rail(width)].concat(), girder, 0.09);
        }
        Material::Timber => {
            drawing.lines(rail(middle), colour.darker(0.5), thickness * 0.6);
            let heads = || posts().flat_map(|x| pair(disc(at(x, middle), thickness / 2.0)));
            drawing.fill_all(heads(), colour.lighter(0.15));
            drawing.edge_all(heads(), colour.darker(0.6), 0.05);
        }
        Material::Adobe | Material::Tile => {
            for parapet in pair(rect(at(from, inner), at(to, width))) {
                drawing.solid(parapet, colour.lighter(0.35), 0.05);
            }
            let joints = spaced(from, to, 0.6).flat_map(|x| pair(vec![at(x, inner), at(x, width)]));
            drawing.lines(joints, colour.darker(0.4), 0.035);
        }
    }
    drawing
}
