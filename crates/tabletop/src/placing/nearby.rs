//! Room for a unit near a spot that has none.

use adelante_engine::TerrainKind;
use adelante_geometry::{Base, Point, Pose, Segment};

use super::{Placing, Stance, stand, stand_huddled};
use crate::table::{Body, Table};
use crate::terrain::movement_class::is_barred;

/// How many inches from its spot a unit may be put.
const MAX_SHIFT: u32 = 12;
/// A unit keeps its shape if that needs a shift of no more than this many inches.
const SHIFT_FOR_SHAPE: u32 = 3;

/// The ways to stand out of doors at or near a stance, nearest first, on ground that can be walked to from it.
pub fn placings_near<'a>(
    table: &'a Table<'a, 'a>,
    unit: &'a Body,
    stance: &'a Stance,
    is_wanted: &'a dyn Fn(&Base) -> bool,
) -> impl Iterator<Item = Placing> + 'a {
    let shaped = move |stance: Stance| stand(table, unit, &stance).ok();
    let huddled = move |stance: Stance| stand_huddled(table, unit, &stance, is_wanted);
    let close_by = stances(table, stance, 0..=SHIFT_FOR_SHAPE).filter_map(shaped);
    let packed_in = stances(table, stance, 0..=SHIFT_FOR_SHAPE).filter_map(huddled);
    let further_off = stances(table, stance, SHIFT_FOR_SHAPE + 1..=MAX_SHIFT);
    let further_off = further_off.flat_map(move |it| shaped(it.clone()).into_iter().chain(huddled(it)));
    close_by.chain(packed_in).chain(further_off).filter(move |placing| placing.bases().iter().all(is_wanted))
}

/// The first of those.
pub fn stand_near(table: &Table, unit: &Body, stance: &Stance) -> Option<Placing> {
    placings_near(table, unit, stance, &|_| true).next()
}

/// The stance shifted by each number of inches, to the rear first.
fn stances<'a>(
    table: &'a Table<'a, 'a>,
    stance: &'a Stance,
    shifts: std::ops::RangeInclusive<u32>,
) -> impl Iterator<Item = Stance> + 'a {
    const TURNS: [f64; 8] = [180.0, 135.0, 225.0, 90.0, 270.0, 45.0, 315.0, 0.0];
    let front = stance.front;
    let ring = move |shift: u32| {
        let turns = if shift == 0 { &TURNS[..1] } else { &TURNS[..] };
        turns.iter().map(move |turn| front.at + front.facing.turned(*turn).vector() * f64::from(shift))
    };
    let is_usable = move |at: &Point| {
        table.ground.find(TerrainKind::House, *at).is_none() && !is_barred(&table.ground, Segment::new(front.at, *at))
    };
    let spots = shifts.flat_map(ring).filter(is_usable);
    spots.map(move |at| Stance { front: Pose::new(at, front.facing), trail: None, ..stance.clone() })
}
