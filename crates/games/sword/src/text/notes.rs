//! What a side should keep in mind: its secrets, and the troops that are yet to come.

use std::collections::BTreeMap;

use adelante_engine::{Audience, Note};
use bevy_ecs::system::SystemParam;

use super::prelude::*;
use crate::components::Due;
use crate::rules::explosives::bomb::Bombs;
use crate::rules::explosives::mines::Mines;
use crate::rules::reserves::Replacements;
use crate::rules::set_up::SetUp;

#[derive(SystemParam)]
pub struct Notes<'w, 's> {
    names: Names<'w>,
    set_up: Res<'w, SetUp>,
    replacements: Res<'w, Replacements>,
    mines: Mines<'w, 's>,
    bombs: Bombs<'w, 's>,
    due: Query<'w, 's, &'static Due>,
}

impl Notes<'_, '_> {
    pub fn all(&self, table: &Table) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut secret = |side, text| notes.push(Note { audience: Audience::Only(side), text });
        for side in SideId::BOTH {
            let stock = self.set_up.stock(side);
            if !stock.is_empty() {
                secret(side, format!("To place: {stock}."));
            }
        }
        for side in SideId::BOTH.into_iter().filter(|side| table.scenario.side(side.enemy()).entry.is_some()) {
            for (_, bomb) in self.bombs.all_of(side) {
                secret(side, format!("Your human bomb {}.", bomb.watch));
            }
        }
        for mine in self.mines.all().into_iter().map(|laid| laid.mine) {
            if let Some(turn) = mine.due {
                secret(mine.side, format!("A {} will explode at the end of turn {turn}.", mine.size));
            }
        }

        let to_come = SideId::BOTH.into_iter().flat_map(|side| self.to_come(table, side));
        notes.extend(to_come.map(|text| Note { audience: Audience::Everyone, text }));
        notes
    }

    /// A line to each turn.
    fn to_come(&self, table: &Table, side: SideId) -> Vec<String> {
        let mut turns: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for unit in table.army(side) {
            if let Ok(due) = self.due.get(unit.entity) {
                turns.entry(due.turn.max(table.turn() + 1)).or_default().push(&self.names.unit(unit.id).name);
            }
        }
        let name = self.names.side(side);
        let mut lines = Vec::new();
        for (turn, units) in turns {
            lines.push(format!("Due for {name} on turn {turn}: {}.", listed(units)));
        }
        let pool = self.replacements.of(side);
        if pool.at_first > 0 {
            lines.push(format!("Replacements for {name}: {} of {}.", pool.left, pool.at_first));
        }
        lines
    }
}
