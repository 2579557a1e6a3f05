//! Changing how a unit fights: squares, dismounting, and going back for replacements.

use adelante_engine::{Choice, FieldKind, Key, Model, Order, Subject, UnitView, Value};
use adelante_geometry::{Inches, Point};
use adelante_rules::sword::{Action, Formation, Marker};

use super::forts;
use crate::appraisal::{Appraisal, Force};
use crate::view::{filled, towards};

/// Horse in line reaches this far about one time in three.
const HORSE_REACH: Inches = 23.0;
/// Horse gets down when an enemy that it cannot ride at is this near.
const DISMOUNT_RANGE: Inches = 24.0;

pub fn has_option(choice: &Choice, option: Key) -> bool {
    let offers = |kind: &FieldKind| matches!(kind, FieldKind::Option { options, .. } if options.iter().any(|(key, _)| *key == option));
    choice.fields.iter().any(|field| offers(&field.kind))
}

fn press(field: &Appraisal, unit: &UnitView, action: Action) -> Option<Order> {
    field.tried(field.choice(Subject::Unit(unit.id), action)?.order(Vec::new())).map(|(order, _)| order)
}

/// A remnant goes back while there is time for it to return, unless it can still walk into an empty objective.
pub fn withdraw(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Order> {
    let is_needed =
        goal.is_some_and(|goal| goal.distance(force.at) < 10.0 && field.enemy_weight_within(10.0, goal) < force.weight);
    let has_time = field.view.turn + 2 < field.view.scenario.turns;
    press(field, force.unit, Action::Withdraw).filter(|_| has_time && !is_needed)
}

/// Horse gets down before walls and houses, and mounts again for a long ride or an enemy in the open.
pub fn change_mounts(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Order> {
    let near = |reach| field.enemies.iter().filter(move |enemy| enemy.is_steady && enemy.at.distance(force.at) < reach);
    let is_shut_in =
        |enemy: &Force| field.exposure(enemy.at, force.at) < 1.0 || forts::is_walled_off(field, force.at, enemy.at);
    if force.unit.model == Model::Rider {
        let is_useless = near(DISMOUNT_RANGE).count() > 0 && near(DISMOUNT_RANGE * 1.5).all(is_shut_in);
        return press(field, force.unit, Action::Dismount).filter(|_| is_useless && field.is_attacking());
    }
    let is_far = near(DISMOUNT_RANGE * 1.5).count() == 0 && goal.is_some_and(|goal| goal.distance(force.at) > 36.0);
    press(field, force.unit, Action::Mount).filter(|_| is_far)
}

/// Whether foot in the open has more to fear from horse than from bullets.
pub fn needs_square(field: &Appraisal, force: &Force, choice: &Choice) -> bool {
    let is_coming = |enemy: &&Force| {
        enemy.unit.model == Model::Rider
            && enemy.is_steady
            && !enemy.unit.has(&Marker::Moved.key())
            && !enemy.unit.has(&Marker::Pinned.key())
            && enemy.at.distance(force.at) < HORSE_REACH
            && field.exposure(force.at, enemy.at) == 1.0
            && !forts::is_walled_off(field, enemy.at, force.at)
    };
    let horse = || field.enemies.iter().filter(is_coming).map(|enemy| enemy.weight).sum::<f64>();
    has_option(choice, Formation::Square.key())
        && force.unit.pose().is_some()
        && horse() > (force.weight * 0.6).max(field.threat(force.at) * 1.5)
}

/// Takes up a formation where it stands.
pub fn form(field: &Appraisal, force: &Force, choice: &Choice, formation: Formation) -> Option<Order> {
    let order = filled(choice, [towards(force.unit.pose()?.at, None), Value::Option(formation.key())]);
    field.tried(order).map(|(order, _)| order)
}
