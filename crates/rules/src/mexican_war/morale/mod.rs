//! Morale: ratings, the three occasions for a test, and what follows from each.

mod retreat;
mod test;

pub use retreat::FellBack;
pub use test::{Test, bonus_text, bonuses};

use super::casualties::Removed;
use super::prelude::*;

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
    let roll = Test::of(&table, troop).roll(&mut hand);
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
    let (chart, unit, danger) = (&table.charts.morale, troop.id, tested.danger);
    match (cause, has_passed) {
        (Cause::Rally, true) => _ = hand.commands.entity(troop.entity).remove::<FallingBack>(),
        (_, true) => {}
        (Cause::Casualties, false) if troop.is.falling_back => {
            let account = Rule::FallingBack.deed(troop, "was already falling back, and routed");
            hand.commands.trigger(Removed { unit, account });
        }
        (Cause::Rally, false) => hand.commands.trigger(FellBack { unit, danger, cost: chart.failed_rally_costs }),
        (_, false) => hand.commands.trigger(FellBack { unit, danger, cost: chart.falling_back_costs }),
    }
}
