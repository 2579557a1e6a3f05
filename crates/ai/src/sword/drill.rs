//! Changing how a unit fights: squares, dismounting, crewing a gun, and going back for replacements.

use adelante_engine::Model;
use adelante_geometry::{Inches, Point};
use adelante_rules::sword::{Action, Formation, Marker};

use super::forts;
use super::orders::has_option;
use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};

/// Horse in line reaches this far about one time in three.
const HORSE_REACH: Inches = 23.0;
/// Horse gets down when an enemy that it cannot ride at is this near.
const DISMOUNT_RANGE: Inches = 26.0;

/// A remnant goes back while there is time for it to return, unless it can still walk into an empty objective.
pub fn withdraw(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Idea> {
    let is_needed =
        goal.is_some_and(|goal| goal.distance(force.at) < 10.0 && field.enemy_weight_within(10.0, goal) < force.weight);
    let has_time = field.view.turn + 2 < field.view.scenario.turns;
    let order = (has_time && !is_needed).then(|| field.press(force, Action::Withdraw))??;
    Some(order.plainly("is spent, and goes back for replacements"))
}

/// Horse gets down before walls and houses, and mounts again for a long ride.
pub fn change_mounts(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Idea> {
    let near = |reach| field.enemies.iter().filter(move |enemy| enemy.is_steady && enemy.at.distance(force.at) < reach);
    let is_shut_in =
        |enemy: &Force| field.exposure(enemy.at, force.at) < 1.0 || forts::is_walled_off(field, force.at, enemy.at);
    if force.role == Role::Horse {
        let is_useless = near(DISMOUNT_RANGE).count() > 0 && near(DISMOUNT_RANGE * 1.5).all(is_shut_in);
        let order = (is_useless && field.is_assaulting(force)).then(|| field.press(force, Action::Dismount))??;
        return Some(order.plainly("dismounts, as horses are no use against walls"));
    }
    let is_far = near(DISMOUNT_RANGE * 1.5).count() == 0 && goal.is_some_and(|goal| goal.distance(force.at) > 36.0);
    Some(is_far.then(|| field.press(force, Action::Mount))??.plainly("mounts, as it has a long way to go"))
}

/// Three men at a gun do more than three with rifles, so long as there is something to shoot at.
pub fn crew_a_gun(field: &Appraisal, force: &Force) -> Option<Idea> {
    field.offered(force, Action::Recrew)?;
    let is_idle_gun = |unit: &&adelante_engine::UnitView| {
        matches!(unit.model, Model::FieldGun | Model::Howitzer | Model::MachineGun | Model::ArmouredCar)
            && unit.strength == 0
            && !unit.has(&Marker::Wrecked.key())
            && unit.pose().is_some_and(|pose| pose.at.distance(force.at) < 7.0)
    };
    let gun = field.view.scene.units.iter().find(is_idle_gun)?;
    let has_work = field.enemies.iter().any(|it| it.at.distance(force.at) < 36.0 && field.has_sight(force.at, it.at));
    let has_time = field.view.turn + 2 < field.view.scenario.turns && field.urgency(force.unit) > field.stride;
    // The unit loses its leader, which matters more than a gun to one that may soon be fighting hand to hand.
    let can_spare_him = force.unit.strength <= 6 || !field.is_assaulting(force) && field.urgency(force.unit) > 24.0;
    let order = (has_work && has_time && can_spare_him).then(|| field.press(force, Action::Recrew))??;
    Some(order.plainly(format!("finds a new crew for {}", gun.name)))
}

/// Whether foot in the open, and able to form square, has more to fear from horse than from bullets.
pub fn fears_horse(field: &Appraisal, force: &Force) -> bool {
    let is_coming = |enemy: &&Force| {
        enemy.role == Role::Horse
            && enemy.is_steady
            && !enemy.unit.has(&Marker::Pinned.key())
            && enemy.at.distance(force.at) < HORSE_REACH
            && field.exposure(force.at, enemy.at) == 1.0
            && !forts::is_walled_off(field, enemy.at, force.at)
    };
    let horse = field.enemies.iter().filter(is_coming).map(|enemy| enemy.weight).sum::<f64>();
    !field.skill.is_beginner()
        && horse > force.weight * field.weight(weights::HORSE_TO_FEAR)
        && force.unit.pose().is_some()
        && field.offered(force, Action::Move).is_some_and(|choice| has_option(choice, Formation::Square.key()))
        && horse > field.threat(force.at) * 1.5
}
