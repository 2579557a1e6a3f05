//! The man who carries his regiment's flag.

use adelante_geometry::{Heading, Point, Pose};

use super::{BRASS, LINE, Miniature, WOOD, men};
use crate::shapes::{at, disc, points};
use crate::{Drawing, Rgba};

/// He stands well back and slopes the flag ahead, so that from above it is most of him.
pub fn bearer(man: &Miniature) -> Drawing {
    let body = if man.is_prone { men::prone(man) } else { men::standing(man) };
    let (back, start) = if man.is_prone { (0.0, 0.36) } else { (-0.16, 0.1) };
    let mut drawing = body.placed(Pose::new(at(back, 0.0), Heading::EAST));
    drawing.add(flag(man.side.into(), start));
    drawing
}

/// A cloth that flies to the left, from `start` along the pole to its tip.
fn flag(colour: Rgba, start: f64) -> Drawing {
    const HOIST: f64 = -0.3;
    const TIP: f64 = 0.72;
    // A place on the cloth: shares of the way up the pole, and out to the fly.
    let on = |up: f64, out: f64| {
        at(start + (TIP - start) * up + 0.045 * (out * std::f64::consts::TAU).sin(), HOIST + 0.8 * out)
    };
    let band = |from: f64, to: f64| -> Vec<Point> {
        let outs = (0..=8).map(|step| from + (to - from) * f64::from(step) / 8.0);
        outs.clone().map(|out| on(0.0, out)).chain(outs.rev().map(|out| on(1.0, out))).collect()
    };
    let mut drawing = Drawing::default();
    drawing.edge(band(0.0, 1.0), Rgba::INK, 0.06 + LINE);
    drawing.fill(band(0.0, 1.0), colour.lighter(0.08));
    drawing.fill(band(0.56, 0.8), Rgba::SHADOW.faded(0.55));
    drawing.edge(band(0.0, 1.0), Rgba::PAPER, 0.04);
    drawing.solid(disc(on(0.5, 0.45), 0.1), Rgba::GOLD, LINE * 0.6);
    drawing.rods([points(&[(start - 0.25, HOIST), (TIP, HOIST)])], WOOD.darker(0.3), 0.06);
    drawing.solid(points(&[(TIP, HOIST - 0.05), (TIP + 0.13, HOIST), (TIP, HOIST + 0.05)]), BRASS, LINE * 0.6);
    drawing
}
