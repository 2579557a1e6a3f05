//! Measurements and highlights. Their lines are weighed in pixels, so they look the same at any zoom.

use adelante_engine::{Happening, Mark, Tone};
use adelante_geometry::{Inches, Outline, Point, Pose, Segment};

use crate::clouds::{DUST, FLAME, FLASH, POWDER, SOOT, puff};
use crate::pen::{Pen, colour};
use crate::shapes::{arc, dashes, disc, footprint, looped, towards};
use crate::{Drawing, Rgba, Style, scenery};

/// Draws measurements. The text of a [`Mark::Tag`] comes from [`tags`](crate::tags).
pub fn marks(marks: &[Mark], pixels_per_inch: f64) -> Drawing {
    let mut pen = Pen::new(pixels_per_inch);
    // A lone line of fire is the point of the picture; those of a volley must not blot it out.
    let shot_weight = if marks.iter().filter(|mark| matches!(mark, Mark::Shot(_))).count() <= 2 { 2.6 } else { 1.2 };
    for mark in marks {
        match mark {
            Mark::Arc { front, origin, half_angle, range } => {
                let bands = || marks.iter().filter_map(|other| range_of_like_arc(other, mark));
                let is_outermost = bands().all(|other| other <= *range);
                pen.band(field_of_fire(*front, *origin, *half_angle, *range), *front, bands().count(), is_outermost);
            }
            Mark::Circle { centre, radius, tone } => pen.circle(*centre, *radius, *tone),
            Mark::Area(outline, tone) => pen.zone(outline.corners().to_vec(), *tone),
            Mark::Route(path, Tone::Beyond) => pen.arrow(path, Rgba::hex(0xffe45c), true),
            Mark::Route(path, tone) => pen.arrow(path, colour(*tone), false),
            Mark::Shot(line) => pen.shot(*line, shot_weight),
            Mark::Ghost(bases) => {
                let rings = || bases.iter().map(|base| footprint(base, -0.03));
                let noses = bases.iter().map(|base| {
                    let tip = base.size.depth / 2.0 - 0.08;
                    let size = base.size.radius() * 0.5;
                    [(tip, 0.0), (tip - size, size * 0.7), (tip - size, -size * 0.7)]
                        .map(|(ahead, left)| base.pose.offset(ahead, left))
                        .to_vec()
                });
                pen.drawing.fill_all(rings(), Rgba::PAPER.faded(0.42));
                pen.drawing.edge_all(rings(), Rgba::INK.faded(0.7), 1.1 * pen.pixel);
                pen.drawing.fill_all(noses, Rgba::INK.faded(0.6));
            }
            Mark::Wall(wall) => {
                pen.drawing.rods([vec![wall.line.from, wall.line.to]], Rgba::GOLD.faded(0.7), 0.5 + 5.0 * pen.pixel);
                pen.drawing.add(scenery::wall_from_above(wall, pixels_per_inch).faded(0.85));
            }
            Mark::Tag(..) => {}
        }
    }
    pen.drawing
}

/// The range of an arc that differs from another in nothing else: the two are bands of one weapon.
fn range_of_like_arc(mark: &Mark, other: &Mark) -> Option<Inches> {
    let (Mark::Arc { front, origin, half_angle, range }, Mark::Arc { front: f, origin: o, half_angle: h, .. }) =
        (mark, other)
    else {
        return None;
    };
    ((front, origin, half_angle) == (f, o, h)).then_some(*range)
}

/// A side's set-up zone, washed and edged in its colour.
pub fn zone(outline: &Outline, colour: Rgba, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    drawing.fill(outline.corners().to_vec(), colour.faded(0.055));
    drawing.lines(dashes(&looped(outline.corners()), 9.0 * pixel, 6.0 * pixel), colour.faded(0.9), 2.0 * pixel);
    drawing
}

/// What has just happened: a move's arrow, a volley, losses or a blast. Empty for anything else.
pub fn happening(happening: &Happening, style: Style, pixels_per_inch: f64) -> Drawing {
    let mut pen = Pen::new(pixels_per_inch);
    match happening {
        Happening::Moved { path, .. } => pen.arrow(path, Rgba::PAPER, false),
        Happening::Fired { lines, hits, .. } => {
            // Dashed, so that fire which is past is not taken for fire that is planned.
            let tracers = lines.iter().flat_map(|line| dashes(&[line.from, line.to], 6.0 * pen.pixel, 7.0 * pen.pixel));
            pen.drawing.lines(tracers, if *hits > 0 { Rgba::BLOOD } else { Rgba::INK }.faded(0.65), pen.pixel);
            for line in lines {
                for (ahead, radius) in [(1.1, 0.34), (1.6, 0.46)] {
                    let centre = line.from.move_towards(line.to, ahead) + style.lift(0.9);
                    puff(&mut pen.drawing, centre, radius, POWDER.faded(0.6));
                }
            }
        }
        Happening::Lost { at, .. } => {
            let rings = || at.iter().map(|at| disc(*at, 0.55));
            pen.drawing.fill_all(rings(), Rgba::BLOOD.faded(0.12));
            pen.drawing.edge_all(rings(), Rgba::BLOOD.faded(0.85), 1.5 * pen.pixel);
        }
        Happening::Blast { centre, radius } => {
            pen.area(disc(*centre, *radius), Tone::Danger);
            for (share, rise, colour) in [(0.8, 0.0, DUST), (0.6, 0.35, SOOT), (0.45, 0.15, FLAME), (0.22, 0.12, FLASH)]
            {
                puff(&mut pen.drawing, *centre + style.lift(radius * rise), radius * share, colour.faded(0.85));
            }
        }
        Happening::Rejoined { .. }
        | Happening::PlaceTaken { .. }
        | Happening::Clashed { .. }
        | Happening::TurnBegan
        | Happening::PhaseBegan
        | Happening::Scored
        | Happening::Ended
        | Happening::Other => {}
    }
    pen.drawing
}

/// The front, a wedge spreading from each of its ends, and the range joining them.
fn field_of_fire(front: Segment, origin: Pose, half_angle: f64, range: Inches) -> Vec<Point> {
    let ahead = origin.facing.degrees();
    let spread = half_angle.clamp(0.0, 180.0);
    if spread >= 180.0 {
        return Outline::hull([front.from, front.to], range, 96).corners().to_vec();
    }
    let right = arc(front.to, range, ahead - spread, ahead);
    let left = arc(front.from, range, ahead, ahead + spread);
    let mut ring = [vec![front.from, front.to], right, left].concat();
    ring.dedup_by(|a, b| a.distance_squared(*b) < 1e-10);
    ring
}

/// A star with rays of uneven length.
pub(crate) fn burst(centre: Point, radius: Inches, rays: u32) -> Vec<Point> {
    let corner = |step: u32| {
        let reach = [1.0, 0.5, 0.8, 0.45, 0.92, 0.55][step as usize % 6];
        centre + towards(180.0 * f64::from(step) / f64::from(rays)) * radius * reach
    };
    (0..rays * 2).map(corner).collect()
}
