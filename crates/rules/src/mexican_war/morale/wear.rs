//! Wear: a unit that has lost enough men routs instead of falling back.

use crate::mexican_war::casualties::Hit;
use crate::mexican_war::prelude::*;

/// However small a unit is, one casualty does not wear it out.
const MIN_LOSSES_TO_BE_WORN: u32 = 2;

/// A unit with no rating to spare has run from a charge.
#[derive(Event)]
pub struct Straggled(pub UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(lose_straggler);
}

/// How many more men a unit must lose to be worn, at its present rating.
pub fn losses_until_worn(table: &Table, troop: &Troop) -> u32 {
    let full_strength = troop.profile.full_strength;
    let by_rating = table.charts.morale.worn_at_percent;
    let column = usize::from(troop.rating).clamp(1, by_rating.len()) - 1;
    let share = (full_strength * u32::from(by_rating[column])).div_ceil(100);
    let lost = full_strength - troop.strength;
    share.max(MIN_LOSSES_TO_BE_WORN).saturating_sub(lost)
}

pub fn is_worn(table: &Table, troop: &Troop) -> bool {
    losses_until_worn(table, troop) == 0
}

fn lose_straggler(straggled: On<Straggled>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(straggled.0);
    if troop.is_present() {
        hand.tell(Rule::FallingBack.deed(troop, "had no rating to spare, and left a straggler"));
        hand.commands.trigger(Hit { unit: troop.id, count: 1 });
    }
}
