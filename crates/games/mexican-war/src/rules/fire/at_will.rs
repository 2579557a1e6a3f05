//! Fire at will: one order that names a target for every unit that has none. It is a short cut, and no rule.

use super::declare::{Declarations, declare};
use super::{CannotFire, Shot};
use crate::rules::combat::charge::Charges;
use crate::rules::morale::Morale;
use crate::rules::prelude::*;

/// In choosing a best target, what one more casualty is worth beside a unit shaken.
const CASUALTY_WORTH: f64 = 0.1;
/// So much that a charger always comes first.
const CHARGER_WORTH: f64 = 100.0;

#[derive(Event)]
pub struct FireAtWill {
    pub shots: Vec<Shot>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(declare_all);
}

pub fn check(
    _: InRef<Order>,
    table: Table,
    stage: Res<Stage>,
    declarations: Declarations,
    morale: Morale,
    charges: Charges,
) -> Result<FireAtWill, Objection> {
    let Stage::Declare(salvo, side) = *stage else { return Err(CannotFire::OutOfPhase.into()) };
    let gunnery = &declarations.gunnery;
    let mut shots = declarations.shots(&table);
    shots.retain(|shot| table.unit(shot.firer).side == side);
    let declared_already = shots.len();
    for firer in declarations.undeclared(&table, salvo, side) {
        let targets = gunnery.targets(&table, firer);
        let mut open: Vec<Shot> = targets.filter_map(|target| gunnery.measure(&table, firer, target).ok()).collect();
        open.sort_by(|a, b| a.range.total_cmp(&b.range));
        let best = min_by_score(open, |shot| -worth(&table, &morale, &charges, shot, &shots));
        shots.extend(best);
    }
    Ok(FireAtWill { shots: shots.split_off(declared_already) })
}

/// A unit tests once however often it is hit, so fire that is already coming its way makes it a poorer target.
fn worth(table: &Table, morale: &Morale, charges: &Charges, shot: &Shot, earlier: &[Shot]) -> f64 {
    let target = table.unit(shot.target);
    let at_same_target = earlier.iter().filter(|other| other.target == shot.target);
    let unhurt: f64 = at_same_target.map(|other| 1.0 - other.dice.chance_of_any_hit()).product();
    let shaken = unhurt * shot.dice.chance_of_any_hit() * (1.0 - morale.test_to_stand(table, target).chance());
    f64::from(charges.is_charging(target)) * CHARGER_WORTH + shaken + shot.dice.mean_hits() * CASUALTY_WORTH
}

fn declare_all(order: On<FireAtWill>, table: Table, mut commands: Commands) {
    for shot in &order.shots {
        declare(&table, shot, &mut commands);
    }
}
