//! When to throw a Molotov. It is kept for a vehicle while the enemy has one, unless it can close a bridge in his face.

use super::prelude::*;

/// How far apart the spots on a road are that it considers.
const ROAD_STEP: Inches = 1.5;
/// A fire further than this from the enemy will not hinder him.
const IN_HIS_FACE: Inches = 14.0;
/// Fires nearer to each other than this close the same stretch of road.
const FIRE_SPACING: Inches = 6.0;

pub fn throw(field: &Appraisal, rules: &Rules, force: &Force) -> Option<Idea> {
    match field.offered(force, Action::ThrowAtVehicle) {
        Some(choice) => at_a_vehicle(field, rules, choice),
        None => on_a_road(field, rules, force),
    }
}

fn at_a_vehicle(field: &Appraisal, rules: &Rules, choice: &Choice) -> Option<Idea> {
    let vehicle = targets(choice).iter().find(|id| !rules.burning.contains(field.table.unit(**id).entity))?;
    let order = field.legal(filled(choice, [Value::Unit(*vehicle)]))?;
    Some(order.plainly("throws a Molotov, as a vehicle has come within reach"))
}

fn on_a_road(field: &Appraisal, rules: &Rules, force: &Force) -> Option<Idea> {
    let choice = field.offered(force, Action::ThrowAtRoad)?;
    if field.is_beginner() || force.is_assaulting() {
        return None;
    }
    let enemy = field.nearest_enemy(force.at)?;
    let enemy_has_vehicle = field.enemies.iter().any(|enemy| enemy.role == Role::Vehicle);
    let fires = field.table.fires();
    let is_worth_closing = |at: Point| {
        at.distance(force.at) < rules.charts.explosives.molotov_range
            && at.distance(enemy.at) < force.at.distance(enemy.at).min(IN_HIS_FACE)
            && (!enemy_has_vehicle || field.is_in(TerrainKind::Bridge, at))
            && fires.iter().all(|fire| fire.centre.distance(at) > FIRE_SPACING)
    };
    for road in field.ground.all(TerrainKind::Road).filter_map(Feature::line) {
        for Pose { at, .. } in road.stations(ROAD_STEP) {
            if is_worth_closing(at)
                && let Some(order) = field.legal(filled(choice, [Value::Point(at)]))
            {
                return Some(order.plainly(format!("sets the road alight in front of {}", field.name(enemy))));
            }
        }
    }
    None
}
