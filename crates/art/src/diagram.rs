//! The signs of a battle map: who went where and who shot at whom, each in its side's colour.

use adelante_geometry::{Heading, Path, Pose, Segment, centroid};

use crate::overlay::burst;
use crate::pen::Pen;
use crate::shapes::dashes;
use crate::{Drawing, Rgba};

const FLAME: Rgba = Rgba::hex(0xffb02e);

/// The way that a unit went, as a broad arrow. A forced move's is broken.
pub fn march(path: &Path, colour: Rgba, is_forced: bool, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let head = (13.0 * pixel).min(path.length());
    let shaft = path.truncated(path.length() - head * 0.85);
    let Some(facing) = Heading::between(shaft.end(), path.end()) else { return drawing };
    let tip = Pose::new(path.end(), facing);
    let barbs = vec![tip.at, tip.offset(-head, head * 0.55), tip.offset(-head, -head * 0.55)];
    let shaft = if is_forced { dashes(shaft.points(), 6.0 * pixel, 5.0 * pixel) } else { vec![shaft.points().into()] };
    drawing.edge(barbs.clone(), Rgba::PAPER.faded(0.7), 2.0 * pixel);
    drawing.lines(shaft.clone(), Rgba::PAPER.faded(0.6), 5.6 * pixel);
    drawing.lines(shaft, colour.faded(0.8), 3.6 * pixel);
    drawing.fill(barbs, colour);
    drawing
}

/// A volley as one dotted line, from the middle of the firers to a burst that grows with the hits.
pub fn volley(lines: &[Segment], hits: u32, colour: Rgba, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let ends = centroid(lines.iter().map(|line| line.from)).zip(centroid(lines.iter().map(|line| line.to)));
    let Some((from, to)) = ends else { return drawing };
    let (width, colour) = if hits > 0 { (1.9, colour.darker(0.25)) } else { (1.2, colour.darker(0.25).faded(0.6)) };
    drawing.lines(dashes(&[from, to], 2.5 * pixel, 3.0 * pixel), colour, width * pixel);
    if hits > 0 {
        drawing.solid(burst(to, (5.0 + 2.0 * f64::from(hits.min(12)).sqrt()) * pixel, 7), FLAME, 0.8 * pixel);
    }
    drawing
}
