//! Packing a unit into whatever room there is round a spot.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use adelante_geometry::formation::{ELBOW_ROOM, Slot};
use adelante_geometry::{Base, Point, Pose, Segment, min_by_score, rounded};

use crate::table::Body;

/// Ground ahead of the spot counts as this many times further off, so that a unit gains little by crowding.
const AHEAD_COSTS: f64 = 3.0;

/// One place of a lattice, in ranks behind the spot and files to its left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    rank: i32,
    file: i32,
}

impl Cell {
    fn neighbours(self) -> [Self; 4] {
        [(1, 0), (0, 1), (0, -1), (-1, 0)].map(|(back, left)| Self { rank: self.rank + back, file: self.file + left })
    }
}

/// Any gun stands at `front`, and the men spread out from there, each a step from one who is placed already.
pub fn huddle(
    unit: &Body,
    front: Pose,
    can_stand: impl Fn(&Base) -> bool,
    can_step: impl Fn(Segment) -> bool,
) -> Option<Vec<Slot>> {
    let size = min_by_score(unit.men.iter().map(|man| man.size), |size| -size.reach())?;
    let step = Point::new(size.depth, size.width) + ELBOW_ROOM;
    let offset = |cell: Cell| Point::new(f64::from(-cell.rank), f64::from(cell.file)) * step;
    let place = |cell: Cell| rounded(front.offset(offset(cell).x, offset(cell).y));
    let cost = |cell: Cell| {
        let stretch = if cell.rank < 0 { AHEAD_COSTS } else { 1.0 };
        (offset(cell).length() * stretch * 100.0) as u32
    };
    let gun = unit.piece.map(|piece| Base::new(front, piece.size));

    let first = Cell { rank: 0, file: 0 };
    let mut seen = BTreeSet::from([first]);
    let mut to_try = BinaryHeap::from([Reverse((0, first))]);
    let mut taken = Vec::new();
    while taken.len() < unit.men.len() {
        let Reverse((_, cell)) = to_try.pop()?;
        let base = Base::new(Pose::new(place(cell), front.facing), size);
        if !gun.is_some_and(|gun| gun.overlaps(&base)) {
            if !can_stand(&base) {
                continue;
            }
            taken.push(cell);
        }
        for next in cell.neighbours() {
            if !seen.contains(&next) && can_step(Segment::new(base.at(), place(next))) {
                seen.insert(next);
                to_try.push(Reverse((cost(next), next)));
            }
        }
    }

    taken.sort_by_key(|cell| cell.rank);
    let front_rank = taken.first()?.rank;
    let mut slots: Vec<Slot> = gun.map(|base| Slot { base, rank: 0 }).into_iter().collect();
    for (cell, man) in taken.into_iter().zip(&unit.men) {
        let rank = if gun.is_some() { 0 } else { u8::try_from(cell.rank - front_rank).unwrap_or(u8::MAX) };
        slots.push(Slot { base: Base::new(Pose::new(place(cell), front.facing), man.size), rank });
    }
    Some(slots)
}
