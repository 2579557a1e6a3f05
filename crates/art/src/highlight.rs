//! What picks a unit out. Each state has a shape of its own, so that none rests on colour alone.

use adelante_engine::UnitView;
use adelante_geometry::{Bounds, Inches, Outline, Point, Pose};

use crate::pen::Pen;
use crate::shapes::{at, footprint, local};
use crate::trays::front_of;
use crate::{Drawing, Rgba, Style};

const READY: Rgba = Rgba::hex(0xfffdf2);

/// The gold line round the selected unit. Empty if it has no figures on the table.
pub fn selection(unit: &UnitView, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let ring = ring_round(unit, 0.1 + 4.0 * pixel);
    drawing.fill(ring.clone(), Rgba::GOLD.faded(0.22));
    drawing.edge(ring.clone(), Rgba::INK.faded(0.55), 4.4 * pixel);
    drawing.edge(ring, Rgba::GOLD, 2.4 * pixel);
    drawing
}

/// A pale glow under a unit that can still act, with an arrowhead before it.
pub fn can_act(unit: &UnitView, style: Style, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let Some(head) = arrowhead(unit, style, pixel) else { return drawing };
    let ring = ring_round(unit, tray_margin(pixel));
    drawing.fill(ring.clone(), READY.faded(0.4));
    drawing.edge(ring.clone(), Rgba::INK.faded(0.35), 2.8 * pixel);
    drawing.edge(ring, READY, 1.2 * pixel);
    drawing.edge(head.clone(), Rgba::INK.faded(0.75), 2.0 * pixel);
    drawing.fill(head, READY);
    drawing
}

fn tray_margin(pixel: Inches) -> Inches {
    0.05 + 3.5 * pixel
}

/// Where a unit's arrowhead is, whenever it has one.
pub(crate) fn arrowhead(unit: &UnitView, style: Style, pixel: Inches) -> Option<Vec<Point>> {
    let foot = front_of(unit, style)?.shifted(0.3 + 4.0 * pixel, 0.0);
    let size = 0.12 + 5.0 * pixel;
    Some([(0.0, 0.9), (0.25, 0.0), (0.0, -0.9), (1.1, 0.0)].map(|(x, y)| foot.offset(x * size, y * size)).to_vec())
}

/// Brackets at the four corners of a unit that may be picked as a target.
pub fn target(unit: &UnitView, colour: Rgba, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let Some((frame, span)) = extent(unit) else { return drawing };
    let Bounds { min, max } = span.grown(4.0 * pixel);
    let arm = ((max - min) * 0.33).min(Point::splat(0.3 + 7.0 * pixel));
    let bracket = |way: Point| {
        let corner = min.midpoint(max) + way * (max - min) / 2.0;
        [corner - way * arm * Point::X, corner, corner - way * arm * Point::Y]
            .map(|it| frame.offset(it.x, it.y))
            .to_vec()
    };
    let brackets = [at(1.0, 1.0), at(-1.0, 1.0), at(-1.0, -1.0), at(1.0, -1.0)].map(bracket);
    drawing.lines(brackets.clone(), colour.lettering().faded(0.7), 4.0 * pixel);
    drawing.lines(brackets, colour, 2.2 * pixel);
    drawing
}

fn rims(unit: &UnitView) -> impl Iterator<Item = Point> {
    unit.figures.iter().flat_map(|figure| footprint(&figure.base, 0.0))
}

/// A line round all of a unit's bases. Empty if it has no figures on the table.
pub fn ring_round(unit: &UnitView, margin: Inches) -> Vec<Point> {
    Outline::hull(rims(unit), margin, 12).corners().to_vec()
}

/// A frame at the table's corner that faces as the unit does, and the box round its bases in that frame.
fn extent(unit: &UnitView) -> Option<(Pose, Bounds)> {
    let frame = Pose::new(Point::ZERO, unit.pose().unwrap_or(unit.figures.first()?.base.pose).facing);
    Some((frame, Bounds::of(rims(unit).map(|point| local(frame, point)))))
}
