//! Fire at will: one order for all the shots of a defensive or exhaustion phase. It is a short cut, and no rule.

use super::{CannotFire, Gunnery, Shot, measure};
use crate::rules::dice::{ActionDice, DieUse};
use crate::rules::prelude::*;

/// In choosing a target, how many inches of range a point of the chance to hit is worth, and a charger.
const WORTH_OF_A_POINT: Inches = 1e3;
const WORTH_OF_A_CHARGER: Inches = 1e6;

#[derive(Event)]
pub struct FireAtWill {
    pub shots: Vec<Shot>,
    pub phase: Phase,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fire_all);
}

pub fn offer(phase: Phase) -> Option<Choice> {
    if phase == Phase::Action { None } else { Some(Action::FireAtWill.button(Subject::Side).foremost()) }
}

pub fn check(
    _: InRef<Order>,
    table: Table,
    gunnery: Gunnery,
    dice: ActionDice,
    brigades: Brigades,
    stage: Res<Stage>,
    active: Res<Active>,
) -> Result<FireAtWill, Objection> {
    let phase = stage.fire_phase().ok_or(CannotFire::NoShot)?;
    let rank = |shot: &Shot| rank(&table, &gunnery, shot);
    let mut best_shots = Vec::new();
    for firer in table.fielded(phase.firer(active.0)).filter(|firer| dice.allow_fire(firer).is_ok()) {
        let targets = gunnery.targets(&table, firer, phase);
        let shots = targets.filter_map(|target| measure(&table, &gunnery, firer, target, phase).ok());
        best_shots.extend(min_by_score(shots, rank));
    }
    best_shots.sort_by(|a, b| rank(a).total_cmp(&rank(b)));

    // A brigade with too few dice gives them to its best shots.
    let mut dice_given: Vec<BrigadeId> = Vec::new();
    let mut shots = Vec::new();
    for shot in best_shots {
        let firer = table.unit(shot.firer);
        if dice.are_needed_by(firer.arm) {
            let brigade = brigades.of(firer).id;
            if dice_given.iter().filter(|to| **to == brigade).count() >= dice.left(firer, DieUse::Fire) {
                continue;
            }
            dice_given.push(brigade);
        }
        shots.push(shot);
    }
    Ok(FireAtWill { shots, phase })
}

/// Lower is better.
fn rank(table: &Table, gunnery: &Gunnery, shot: &Shot) -> f64 {
    let is_at_charger = gunnery.contacts.has_charged(table.unit(shot.target));
    shot.range - f64::from(shot.hit_table.chance) * WORTH_OF_A_POINT - f64::from(is_at_charger) * WORTH_OF_A_CHARGER
}

fn fire_all(order: On<FireAtWill>, mut commands: Commands) {
    for shot in &order.shots {
        commands.trigger(shot.clone());
    }
}
