//! The weapons that a unit can bring to bear, and their arcs.

use crate::sword::charts::Weapon;
use crate::sword::prelude::*;
use crate::tabletop::aim::{Aim, Arms, firing_ranks};
use crate::tabletop::charts::look_up;
use crate::tabletop::quarry::Quarry;

/// One shooter's weapon and dice.
#[derive(Clone, Copy, Debug)]
pub struct Armed<'a> {
    pub weapon: &'a Weapon,
    pub dice: usize,
}

pub type LineOfFire<'a> = crate::tabletop::aim::LineOfFire<Armed<'a>>;

pub fn aim<'a>(table: &'a Table, firer: &'a Troop, quarry: &'a Quarry) -> Aim<'a, Troop, Armed<'a>> {
    Aim::new(table, firer, quarry, arms(table, firer))
}

/// A unit's arc and range, to draw.
pub fn field_of_fire(table: &Table, troop: &Troop) -> Vec<Mark> {
    troop.weapon().map_or(Vec::new(), |weapon| arms(table, troop).field_of_fire(&table.ground, troop, weapon.range()))
}

/// A turret fires all round; so do a garrison and a square, but each man through his own face.
pub fn arms<'a>(table: &'a Table, troop: &'a Troop) -> Arms<Armed<'a>> {
    let chart = &table.charts.fire;
    let shooter = |base, weapon: &'a Weapon, men: usize| {
        (base, weapon.range(), Armed { weapon, dice: men * usize::from(weapon.dice) })
    };
    let shooters = match (troop.weapon(), troop.piece.zip(troop.piece_type())) {
        (None, _) => Vec::new(),
        (Some(weapon), Some((piece, kind))) => {
            let gunners = troop.men.len().min(kind.gunners.into());
            (gunners > 0).then(|| shooter(piece.base, weapon, gunners)).into_iter().collect()
        }
        (Some(weapon), None) => {
            let pistol = look_up("weapon", &table.charts.weapons, &chart.leader_weapon).map_or(weapon, |row| row.1);
            let firers = firing_ranks(troop).filter(|man| !troop.is_carrier(man));
            firers.map(|man| shooter(man.base, if man.is_leader { pistol } else { weapon }, 1)).collect()
        }
    };
    Arms {
        shooters,
        half_arc: (troop.arm() != Arm::Vehicle).then_some(
            if troop.house.is_some() || troop.formation == Formation::Square { chart.garrison_arc } else { chart.arc },
        ),
        to_a_face: if troop.piece.is_some() { 1 } else { chart.figures_a_face.into() },
    }
}
