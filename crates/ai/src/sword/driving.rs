//! Orders for vehicles and guns in the movement phase.

use adelante_engine::{Order, Subject, TerrainKind, UnitView};
use adelante_geometry::{Heading, Point, least};
use adelante_rules::sword::{Action, Marker};

use crate::appraisal::{Appraisal, Force, risk};
use crate::view::{filled, towards};

/// A towed gun is dropped once the nearest enemy is this close.
const UNLIMBER_RANGE: f64 = 24.0;
/// How close a fighting vehicle likes to get: inside its best range, outside a Molotov's.
const STAND_OFF: f64 = 13.0;
/// A gun does not trouble to turn for less than this many degrees.
const ON_TARGET: f64 = 8.0;

pub fn choose(field: &Appraisal, unit: &UnitView) -> Option<Order> {
    let (of, force) = (Subject::Unit(unit.id), Force::new(unit));
    let press = |action| field.tried(field.choice(of, action)?.order(Vec::new())).map(|(order, _)| order);
    if let Some(pivot) = field.choice(of, Action::Pivot) {
        let in_sight = field.enemies.iter().filter(|enemy| enemy.is_steady && field.has_sight(force.at, enemy.at));
        let target = least(in_sight, |enemy| enemy.at.distance(force.at) - enemy.weight / 2.0)
            .or(field.nearest_enemy(force.at))?;
        let pose = unit.pose()?;
        let is_laid = pose.facing.is_within(ON_TARGET, Heading::between(pose.at, target.at)?);
        return field.tried(filled(pivot, [towards(target.at, None)])).filter(|_| !is_laid).map(|(order, _)| order);
    }
    if !is_vehicle(unit) {
        return None;
    }
    let has_arrived = field.nearest_enemy(force.at).is_some_and(|enemy| enemy.at.distance(force.at) < UNLIMBER_RANGE);
    let is_in_pass =
        field.view.ground.all(TerrainKind::Mountains).any(|pass| pass.outline.distance_to_point(force.at) < 6.0);
    let is_stuck = unit.has(&Marker::Immobile.key());
    // An unarmed vehicle has only one thing to do. An armed one gives chase once nothing else needs it.
    let should_leave =
        force.range == 0.0 && !unit.has(&Marker::Disarmed.key()) || field.places().all(|(_, is_ours)| is_ours);
    press(Action::BailOut)
        .or_else(|| press(Action::Leave).filter(|_| should_leave))
        .or_else(|| press(Action::Unlimber).filter(|_| is_stuck || has_arrived && !is_in_pass))
        .or_else(|| drive(field, &force))
        .or_else(|| press(Action::ClearWreck))
}

pub fn is_vehicle(unit: &UnitView) -> bool {
    use adelante_engine::Model::{ArmouredCar, Tank, Truck};
    matches!(unit.model, Truck | ArmouredCar | Tank)
}

/// Drives to the spot on a road, or failing roads on the plain, with the best shot near the fighting.
fn drive(field: &Appraisal, force: &Force) -> Option<Order> {
    let choice = field.choice(Subject::Unit(force.unit.id), Action::Move)?;
    let wanted = field.places().filter(|(_, is_ours)| !is_ours).map(|(place, _)| place.outline.centre());
    let goal = least(wanted, |at| at.distance(force.at)).or(field.nearest_enemy(force.at).map(|enemy| enemy.at))?;
    let score = |at: Point| {
        let crowding = field.nearest_enemy(at).map_or(0.0, |enemy| (STAND_OFF - enemy.at.distance(at)).max(0.0));
        field.opportunity(force, at) * 6.0 - at.distance(goal) * 0.6 - crowding * 1.5
    };
    let roads =
        field.view.ground.all(TerrainKind::Road).filter_map(|road| road.line()).flat_map(|line| line.stations(3.0));
    let ahead = [6.0, 12.0].map(|distance| force.at.move_towards(goal, distance));
    let spots = roads.map(|pose| (pose.at, score(pose.at))).chain(ahead.map(|at| (at, score(at) - 10.0)));
    let here = if force.unit.pose().is_some() { score(force.at) + 2.0 } else { f64::NEG_INFINITY };
    let mut spots: Vec<(Point, f64)> = spots.filter(|(_, score)| *score > here).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let tried = spots.into_iter().take(6).filter_map(|(at, score)| {
        field.tried(filled(choice, [towards(at, None)])).map(|(order, preview)| (order, score - risk(&preview) * 60.0))
    });
    least(tried, |(_, score)| -score).filter(|(_, score)| *score > here).map(|(order, _)| order)
}
