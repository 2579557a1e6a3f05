//! Dice that lie on the table.

use adelante_engine::DieView;
use adelante_geometry::{Heading, Inches, Point, Pose};

use super::kit::Rows;
use crate::shapes::{SUN, arc, at, disc, rounded_rect, shifted};
use crate::{Drawing, Rgba};

const SIDE: Inches = 0.72;
const PITCH: Inches = 0.82;
/// Any more are left in the box, or one tray could cover an army.
const MAX_DICE: usize = 40;

/// One row for a few dice, two for up to twenty, and rows of ten after that.
pub fn rows(dice: &[DieView]) -> Rows {
    let (dice, per_row) = (dice.len().min(MAX_DICE), per_row(dice));
    Rows { count: dice.div_ceil(per_row), pitch: PITCH, length: per_row as f64 * PITCH }
}

fn per_row(dice: &[DieView]) -> usize {
    if dice.len() <= 5 { dice.len().max(1) } else { dice.len().div_ceil(2).min(10) }
}

pub fn drawing(dice: &[DieView], centre: Pose) -> Drawing {
    let rows = rows(dice);
    let per_row = per_row(dice);
    // Square to the rows, but as near upright as that allows, so that a question mark can be read.
    let upright = Heading::from_degrees((centre.facing.degrees() + 45.0).rem_euclid(90.0) - 45.0);
    // The rows read from the left or from the top, whichever way the unit faces.
    let onward = centre.facing.left().vector().dot(at(1.0, -0.9)).signum();
    let place = |(index, die): (usize, &DieView)| {
        let along = ((index % per_row) as f64 + 0.5) * PITCH - rows.length / 2.0;
        one(*die).placed(Pose::new(centre.offset(rows.x(index / per_row), along * onward), upright))
    };
    dice.iter().take(MAX_DICE).enumerate().map(place).collect()
}

fn one(die: DieView) -> Drawing {
    let red = Rgba::hex(0xc4241c);
    let white = Rgba::hex(0xfffdf6);
    let (body, ink) = if die.is_red { (red, white) } else { (white, Rgba::INK) };
    let square = rounded_rect(Point::splat(-SIDE / 2.0), Point::splat(SIDE / 2.0), 0.13);
    let mut drawing = Drawing::default();
    drawing.fill(shifted(&square, SUN * 0.1), Rgba::SHADOW);
    drawing.fill(square.clone(), body);
    drawing.edge(square, body.darker(0.75), 0.04);
    match die.face {
        Some(face @ 1..=6) => drawing.fill_all(pips(face).map(|pip| disc(pip * 0.19, 0.074)), ink),
        _ => {
            let mut hook = arc(at(0.0, 0.11), 0.115, 170.0, -55.0);
            hook.push(at(0.0, -0.07));
            drawing.rods([hook], ink.mixed(body, 0.25), 0.07);
            drawing.fill(disc(at(0.0, -0.21), 0.048), ink.mixed(body, 0.25));
        }
    }
    drawing
}

/// Pips come in opposite pairs, with one in the middle of an odd face.
fn pips(face: u8) -> impl Iterator<Item = Point> {
    let pairs = [at(1.0, 1.0), at(1.0, -1.0), at(1.0, 0.0)].into_iter().take(usize::from(face / 2));
    pairs.flat_map(|pip| [pip, -pip]).chain((face % 2 == 1).then_some(Point::ZERO))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_face_has_its_number_of_pips() {
        assert!((1..=6).all(|face| super::pips(face).count() == usize::from(face)));
    }
}
