//! Moving, and the other things that a point buys a unit on its feet.

pub mod detaching;
pub mod drill;
pub mod joining;
pub mod march;
pub mod massing;
pub mod rate;

use super::melee::charge;
use super::prelude::*;

pub fn plugin(world: &mut World) {
    [march::plugin, drill::plugin, massing::plugin, detaching::plugin, joining::plugin]
        .into_iter()
        .for_each(|plugin| plugin(world));
}

/// A unit under a rally order stays where it is.
pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = Vec::new();
    if !troop.is.rallying && !troop.is.prone {
        choices.extend(march::offer(table, troop));
        choices.extend(charge::offer(table, troop));
        choices.extend(massing::offer(table, troop));
        choices.extend(detaching::offer(troop));
        choices.extend(joining::offer(table, troop));
    }
    choices.extend(drill::offer(troop));
    choices
}
