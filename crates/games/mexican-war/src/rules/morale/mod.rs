//! Morale: the four occasions for a test, and what follows from each.

mod panic;
mod ratings;
mod retreat;
mod test;
mod wear;

use adelante_engine::components::Unit;
use adelante_tabletop::wording::Names;
pub use ratings::{RatingFaces, RatingRolled, roll_ratings};
pub use retreat::{FallBack, FellBack};
pub use test::{Morale, chance_to_pass};
use wear::Straggle;
pub use wear::{StragglerLeft, Wear};

use super::prelude::*;
use super::sequence::Phase;

/// Falling back takes no rating below this.
const MIN_RATING: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Casualties,
    Charged,
    /// This friend has routed near it, or is falling back.
    Panic(UnitId),
    Rally,
}

/// A unit must test. With no danger given, it fears the nearest enemy.
#[derive(Event)]
pub struct MoraleTest {
    pub unit: UnitId,
    pub occasion: Occasion,
    pub danger: Option<Point>,
}

pub struct MoraleTested<'a> {
    pub test: &'a MoraleTest,
    pub roll: &'a Roll,
}

pub fn plugin(world: &mut World) {
    ratings::plugin(world);
    world.add_observer(take_test);
    retreat::plugin(world);
    wear::plugin(world);
}

/// Each unit that is falling back may first spread panic, and then has one try to rally. Those who panic have theirs next turn.
pub fn rally(
    table: Table,
    charts: Res<Charts>,
    morale: Morale,
    falling_back: Query<&Unit, With<FallingBack>>,
    mut commands: RuleCommands,
) {
    let mut units: Vec<UnitId> = falling_back.iter().map(|unit| unit.id).collect();
    units.sort();
    if !units.is_empty() {
        commands.log(&Phase::Rally.began());
    }
    for test in panic::tests_caused_by(&table, &charts, &units) {
        if !morale.is_clear_of_enemy(&table, table.unit(test.unit)) {
            commands.trigger(test);
        }
    }
    for unit in units {
        commands.trigger(MoraleTest { unit, occasion: Occasion::Rally, danger: None });
    }
}

fn take_test(
    test: On<MoraleTest>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    profiles: Profiles,
    morale: Morale,
    wear: Wear,
    mut commands: RuleCommands,
) {
    let unit = table.unit(test.unit);
    let has_already_gone = matches!(test.occasion, Occasion::Panic(_)) && !unit.is_steady();
    if !unit.is_present() || profiles.is_officer(unit) || has_already_gone {
        return;
    }
    let is_rally = test.occasion == Occasion::Rally;
    let needed = if is_rally { morale.test_to_rally(&table, unit) } else { morale.test_to_stand(&table, unit) };
    let roll = needed.roll(&names, &mut commands);
    commands.log(&MoraleTested { test: &test, roll: &roll });
    if roll.succeeded() {
        if is_rally {
            commands.entity(unit.entity).remove::<FallingBack>();
        }
        return;
    }

    if is_rally && morale.is_clear_of_enemy(&table, unit) && !wear.is_worn(unit) {
        return;
    }
    let cost = if is_rally { charts.morale.failed_rally_costs } else { charts.morale.falling_back_costs };
    commands.trigger(FallBack { unit: unit.id, danger: test.danger, cost });
    // Every other fright comes with a casualty. Without this, a unit could run from charges and rally for ever.
    if test.occasion == Occasion::Charged && cost > 0 && needed.rating <= MIN_RATING {
        commands.trigger(Straggle(unit.id));
    }
}
