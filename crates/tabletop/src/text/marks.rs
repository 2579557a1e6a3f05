//! How a move, a charge and a shot are drawn on the table before they are ordered.

use adelante_engine::words::{inches, percent};
use adelante_engine::{Mark, Tone};
use adelante_geometry::{Inches, Path, Point, Segment};

use crate::placing::Placing;

fn halfway(path: &Path) -> Point {
    path.pose_at(path.length() / 2.0).at
}

/// The whole way asked for, the part of it that is `gone`, and where the unit ends.
pub fn of_move(whole: &Path, gone: &Path, placing: &Placing, tag: String) -> Vec<Mark> {
    let routes = [Mark::Route(whole.clone(), Tone::Beyond), Mark::Route(gone.clone(), Tone::Plan)];
    routes.into_iter().chain([placing.ghost(), Mark::Tag(halfway(gone), tag)]).collect()
}

/// The way in, where the charger ends, and the `length` and `chance` of the charge.
pub fn of_charge(path: &Path, placing: Option<&Placing>, length: Inches, chance: f64) -> Vec<Mark> {
    let tag = Mark::Tag(halfway(path), length_and_chance(length, chance));
    [Mark::Route(path.clone(), Tone::Danger)].into_iter().chain(placing.map(Placing::ghost)).chain([tag]).collect()
}

/// A shot's range and chance, halfway along its line.
pub fn shot_tag(line: Segment, range: Inches, chance: f64) -> Mark {
    Mark::Tag(line.middle(), length_and_chance(range, chance))
}

pub fn length_and_chance(length: Inches, chance: f64) -> String {
    format!("{} · {}", inches(length), percent(chance))
}
