//! Morale: ratings, the three occasions for a test, and what follows from each.

mod retreat;
mod test;
mod wear;

pub use retreat::FellBack;
pub use test::{Test, bonus_text, bonuses};
pub use wear::{is_worn, losses_until_worn};

use super::prelude::*;
use wear::Straggled;

/// Falling back takes no rating below this.
const MIN_RATING: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Casualties,
    Charged,
    Rally,
}

/// A unit must test. With no danger given, it fears the nearest enemy.
#[derive(Event)]
pub struct Tested {
    pub unit: UnitId,
    pub cause: Cause,
    pub danger: Option<Point>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_test);
    retreat::plugin(world);
    wear::plugin(world);
}

/// Before play, each unit rolls a D6 on the row of its class.
pub fn roll_ratings(umpire: Umpire, mut hand: Hand) {
    for troop in umpire.table().troops.iter().filter(|troop| !troop.is_officer()) {
        let ((class, row), face) = (&troop.profile.class, hand.dice.roll(6));
        let rating = row.ratings[usize::from(face) - 1];
        let needed = format!("faces 1–6 give {}", row.ratings.map(|rating| rating.to_string()).join(", "));
        let roll = Roll::new(format!("Rating of {class} troops"), 6, &[face], |_| true).needing(needed);
        let deed = format!("has a morale rating of {rating}");
        hand.tell(Rule::Ratings.deed(troop, deed).rolling([roll]));
        hand.commands.entity(troop.entity).insert(Rating(rating));
    }
}

/// Each unit that is falling back has one try a turn.
pub fn rally(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let shaken: Vec<&Troop> = table.troops.iter().filter(|troop| troop.is.falling_back).collect();
    if !shaken.is_empty() {
        table.stage.announce(&mut hand);
    }
    for troop in shaken {
        hand.commands.trigger(Tested { unit: troop.id, cause: Cause::Rally, danger: None });
    }
}

fn take_test(tested: On<Tested>, umpire: Umpire, mut hand: Hand) {
    let (table, cause) = (umpire.table(), tested.cause);
    let troop = table.troop(tested.unit);
    if !troop.is_present() || troop.is_officer() {
        return;
    }
    let test = if cause == Cause::Rally { Test::to_rally(&table, troop) } else { Test::of(&table, troop) };
    let roll = test.roll(&mut hand);
    let has_passed = roll.successes() > 0;
    let (rule, deed) = match (cause, has_passed) {
        (Cause::Casualties, true) => (Rule::Tests, "bore its losses"),
        (Cause::Casualties, false) => (Rule::Tests, "was shaken by its losses"),
        (Cause::Charged, true) => (Rule::Tests, "stood to receive the charge"),
        (Cause::Charged, false) => (Rule::Tests, "would not face the charge"),
        (Cause::Rally, true) => (Rule::Rallying, "rallied"),
        (Cause::Rally, false) => (Rule::Rallying, "failed to rally"),
    };
    hand.tell(rule.deed(troop, deed).rolling([roll]));
    if !has_passed {
        fail(&table, troop, &tested, &mut hand);
    } else if cause == Cause::Rally {
        hand.commands.entity(troop.entity).remove::<FallingBack>();
    }
}

fn fail(table: &Table, troop: &Troop, tested: &Tested, hand: &mut Hand) {
    let chart = &table.charts.morale;
    let is_rally = tested.cause == Cause::Rally;
    if is_rally && is_clear_of_enemy(table, troop) && !is_worn(table, troop) {
        return;
    }
    let cost = if is_rally { chart.failed_rally_costs } else { chart.falling_back_costs };
    hand.commands.trigger(FellBack { unit: troop.id, danger: tested.danger, cost });
    // Every other fright comes with a casualty. Without this, a unit could run from charges and rally for ever.
    if tested.cause == Cause::Charged && cost > 0 && troop.rating <= MIN_RATING {
        hand.commands.trigger(Straggled(troop.id));
    }
}

fn is_clear_of_enemy(table: &Table, troop: &Troop) -> bool {
    let danger_within = table.charts.morale.danger_within;
    !table.enemies_of(troop.side).any(|enemy| enemy.is_steady() && enemy.is_within(danger_within, troop))
}
