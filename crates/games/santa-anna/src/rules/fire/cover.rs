//! What a target's cover is worth.

use adelante_tabletop::manning::walls_manned_from;
use adelante_tabletop::sight::cover::{Cover, covers, majority};
use adelante_tabletop::sight::target::Target;

use crate::charts::{Multiplier, Shelter};
use crate::rules::prelude::*;

pub fn worth(charts: &Charts, cover: Cover) -> Shelter {
    match cover {
        Cover::Wall(kind) | Cover::Hidden(kind) => charts.wall(kind).cover,
        Cover::House => Shelter::Full,
        Cover::Wood | Cover::Rubble | Cover::Riverbed => Shelter::Half,
        Cover::None | Cover::Enfiladed | Cover::Rough(_) => Shelter::Open,
    }
}

/// The cover that at least half of a target's figures have against an attack from one point.
fn cover_of(table: &Table, charts: &Charts, target: &Target, from: Point) -> Cover {
    let each = covers(table, target, from, charts.fire.enfilade_wedge / 2.0);
    majority(each, |cover| worth(charts, *cover)).unwrap_or(Cover::None)
}

/// What a unit's cover is worth where it stands.
pub fn shelter(table: &Table, charts: &Charts, unit: &Body, from: Point) -> Shelter {
    Target::standing(table, unit).map_or(Shelter::Open, |target| worth(charts, cover_of(table, charts, &target, from)))
}

/// What it would be worth on some bases.
pub fn shelter_on(table: &Table, charts: &Charts, unit: &Body, bodies: Vec<Base>, from: Point) -> Shelter {
    let manned = walls_manned_from(table, unit, &bodies);
    worth(charts, cover_of(table, charts, &Target { bodies, manned, ..Target::spots(from, []) }, from))
}

/// Whether a firer has a wall or a window to rest his weapons on.
pub fn has_rest(table: &Table, charts: &Charts, firer: &Body, towards: Point) -> bool {
    Target::standing(table, firer)
        .is_some_and(|own| matches!(cover_of(table, charts, &own, towards), Cover::Wall(_) | Cover::House))
}

impl Shelter {
    pub fn multiplier(self) -> Option<Multiplier> {
        match self {
            Self::Open => None,
            Self::Half => Some(Multiplier::HalfCover),
            Self::Full => Some(Multiplier::FullCover),
            Self::Loopholed => Some(Multiplier::Loopholed),
        }
    }
}
