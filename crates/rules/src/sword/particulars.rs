//! What any player can read off the sheets, as numbers for the computer. None of it is secret.

use super::prelude::*;

/// The numbers of one moment of a battle.
pub struct Particulars {
    /// For each unit in id order, the highest D20 that hits each class of target at its longest range, if it is armed.
    pub long_shots: Vec<Option<[u8; 4]>>,
}

impl Particulars {
    pub(super) fn of(table: &Table) -> Self {
        let long_shot = |troop: &Troop| Some(troop.weapon()?.bands.last()?.hits.unwrap_or(troop.class().marksmanship));
        Self { long_shots: table.troops.iter().map(long_shot).collect() }
    }
}
