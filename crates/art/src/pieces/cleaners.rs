//! Pipe cleaners, the wargamer's sign of shaken troops: yellow in a few wide bends, red in many sharp ones.

use adelante_engine::{Badge, UnitView};
use adelante_geometry::{Inches, Point, Pose};

use super::kit::Rows;
use crate::shapes::{SUN, shifted};
use crate::{Drawing, Rgba};

pub const YELLOW: Rgba = Rgba::hex(0xffd21f);
pub const RED: Rgba = Rgba::hex(0xf5281a);

const LENGTH: Inches = 2.0;
const WIDTH: Inches = 0.17;
/// Any more would not be counted at a glance.
const MAX_CLEANERS: usize = 12;

/// Yellow first, so that like bends nest.
fn badges(unit: &UnitView) -> impl Iterator<Item = Badge> {
    let all = |badge: Badge| unit.markers.iter().map(|marker| marker.badge).filter(move |other| *other == badge);
    all(Badge::Yellow).chain(all(Badge::Red)).take(MAX_CLEANERS)
}

pub fn rows(unit: &UnitView) -> Rows {
    Rows { count: badges(unit).count(), pitch: 0.56, length: LENGTH + 0.2 }
}

pub fn drawing(unit: &UnitView, centre: Pose) -> Drawing {
    let rows = rows(unit);
    let mut drawing = Drawing::default();
    for (row, badge) in badges(unit).enumerate() {
        let (colour, legs) = match badge {
            Badge::Red => (RED, 7),
            _ => (YELLOW, 4),
        };
        let bend = |step: u32| {
            let aside = if step.is_multiple_of(2) { 0.15 } else { -0.15 };
            centre.offset(rows.x(row) + aside, (f64::from(step) / f64::from(legs) - 0.5) * LENGTH)
        };
        let wire: Vec<Point> = (0..=legs).map(bend).collect();
        drawing.rods([shifted(&wire, SUN * 0.07)], Rgba::SHADOW, WIDTH + 0.06);
        drawing.rods([wire.clone()], colour.darker(0.55), WIDTH + 0.055);
        drawing.rods([wire], colour, WIDTH);
    }
    drawing
}
