//! The wooden frame, and the inch scale cut into it.

use adelante_engine::Ground;
use adelante_geometry::{Bounds, Inches, Point};

use crate::shapes::{at, points, rect, rounded_rect};
use crate::{Drawing, Rgba};

/// The width of the frame.
pub const FRAME: Inches = 1.3;

const WOOD: Rgba = Rgba::hex(0x503421);

/// The table with its frame: what a picture of the whole table must show.
pub fn table_bounds(ground: &Ground) -> Bounds {
    ground.bounds().grown(FRAME)
}

/// The inches along one side that get a number, if numbers need `room` each.
pub fn numbered_inches(side: Inches, room: Inches) -> impl Iterator<Item = u32> {
    let step = [6, 12, 24, 48].into_iter().find(|step| f64::from(*step) >= room).unwrap_or(96);
    (0..=side as u32).step_by(step as usize)
}

pub fn frame(ground: &Ground) -> Drawing {
    let mut drawing = Drawing::default();
    let size = ground.size;
    let ring = |out: Inches| rounded_rect(Point::splat(-out), size + out, out * 0.3);
    let hole = rect(Point::ZERO, size).into_iter().rev().collect();
    let lip = 0.22;
    let lip_shadow =
        [(0.0, 0.0), (lip, 0.0), (lip, size.y - lip), (size.x, size.y - lip), (size.x, size.y), (0.0, size.y)];
    drawing.fill(points(&lip_shadow), Rgba::SHADOW.faded(0.7));
    drawing.fill_with_holes([ring(FRAME), hole], WOOD);
    drawing.edge_all([0.55, 0.8, 0.98].map(ring), WOOD.darker(0.14), 0.05);
    drawing.edge(ring(FRAME - 0.07), WOOD.lighter(0.1), 0.1);
    drawing.edge(rect(Point::splat(-0.03), size + 0.03), WOOD.darker(0.55), 0.07);

    let mut ticks = Vec::new();
    for (along, across) in [(at(1.0, 0.0), at(0.0, 1.0)), (at(0.0, 1.0), at(1.0, 0.0))] {
        for inch in 0..=size.dot(along) as u32 {
            let foot = along * f64::from(inch);
            let length = if inch.is_multiple_of(6) { 0.4 } else { 0.2 };
            let far_foot = foot + size * across;
            ticks.extend([vec![foot, foot - across * length], vec![far_foot, far_foot + across * length]]);
        }
    }
    drawing.lines(ticks, Rgba::hex(0xd2b884), 0.05);
    drawing
}
