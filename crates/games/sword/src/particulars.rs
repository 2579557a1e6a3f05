//! What any player can read off the sheets, as numbers for the computer. None of it is secret.

use std::any::Any;

use adelante_tabletop::table::Table;

use crate::rules::troop::{Profiles, Troop};

/// The numbers of one moment of a battle.
pub struct Particulars {
    /// For each unit in id order, the highest D20 that hits each class of target at its longest range, if it is armed.
    pub long_shots: Vec<Option<[u8; 4]>>,
}

pub(crate) fn gather(table: Table, profiles: Profiles) -> Box<dyn Any> {
    Box::new(Particulars { long_shots: table.units().map(|unit| long_shot(profiles.of(unit))).collect() })
}

fn long_shot(troop: Troop) -> Option<[u8; 4]> {
    Some(troop.hits_in(troop.weapon()?.bands.last()?))
}
