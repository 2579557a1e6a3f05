//! The plan of a side that wins by keeping any one place until time runs out.

use adelante_engine::{Feature, Mission};
use adelante_geometry::{Inches, Point, min_by_score};

use super::commands::Command;
use crate::appraisal::{Appraisal, Force, Missions, Role};
use crate::personality::Weight;

/// Troops this near a place are defending it, or threatening it.
const AT_HAND: Inches = 10.0;
/// How many times the enemy's weight it wants before it strikes back.
const COUNTERSTROKE_ODDS: Weight = Weight::new(1.5, [1.15, 1.15]);
/// The boldness at which foot, too, leaves its post to strike back.
const BOLD: f64 = 0.5;

pub fn is_threatened(field: &Appraisal, place: &Feature) -> bool {
    field.enemies.iter().any(|enemy| enemy.is_steady && place.outline.is_near_point(AT_HAND + field.stride, enemy.at))
}

pub fn plan(field: &Appraisal, commands: &[Command]) -> Missions {
    let mut places = Places::default();
    for (place, is_ours) in field.places() {
        if is_ours && is_threatened(field, place) {
            places.threatened.push(place);
        }
        if is_ours { places.held.push(place) } else { places.lost.push(place) }
    }
    let forces = commands.iter().flat_map(|command| &command.forces);
    forces.filter_map(|force| Some((force.unit.id, mission(field, &places, force)?))).collect()
}

#[derive(Default)]
struct Places<'a> {
    held: Vec<&'a Feature>,
    /// Those of them that the enemy is close to.
    threatened: Vec<&'a Feature>,
    lost: Vec<&'a Feature>,
}

fn nearest<'a>(places: &[&'a Feature], force: &Force) -> Option<&'a Feature> {
    min_by_score(places.iter().copied(), |place| place.outline.distance_to_point(force.at))
}

fn mission(field: &Appraisal, places: &Places, force: &Force) -> Option<Mission> {
    let Some(nearest_held) = nearest(&places.held, force) else {
        return Some(Mission::Take(nearest(&places.lost, force)?.outline.centre()));
    };
    if force.is_on_table() && (force.role == Role::Guns || field.is_beginner()) {
        return Some(Mission::Hold(force.at));
    }
    if let Some(at) = counterstroke(field, places, force) {
        return Some(Mission::Take(at));
    }
    let is_at = |place: &Feature| place.outline.distance_to_point(force.at) < AT_HAND;
    let is_engaged = field.opportunity(force, force.at) > 0.0 || field.room(force) < field.stride * 2.0;
    let is_last_guard =
        is_at(nearest_held) && field.own_weight_within(AT_HAND, nearest_held.outline.centre()) <= force.weight;
    // It makes no odds which place is kept, so troops with nothing to do go where the fighting is.
    let post = match nearest(&places.threatened, force) {
        Some(pressed) if field.personality.is_massed && !is_engaged && !is_last_guard => pressed,
        _ => nearest_held,
    };
    let source = field.enemy_source();
    let is_in_line = field.exposure(force.at, source) < 1.0 && (is_engaged || places.threatened.is_empty());
    Some(if force.is_on_table() && (is_at(post) || is_in_line) {
        Mission::Hold(force.at)
    } else if force.role == Role::Horse {
        Mission::Reserve(post.outline.centre().move_towards(source, -AT_HAND / 2.0))
    } else {
        Mission::Hold(post.outline.centre())
    })
}

/// Horse, and the bold, strike at an enemy who has outrun his friends, or at a lost place that is weakly held.
fn counterstroke(field: &Appraisal, places: &Places, force: &Force) -> Option<Point> {
    if force.unit.house.is_some() || force.role != Role::Horse && field.personality.boldness <= BOLD {
        return None;
    }
    let is_in_reach = |at: Point| at.distance(force.at) < field.stride * 3.0;
    let mut targets: Vec<Point> = places.lost.iter().map(|place| place.outline.centre()).collect();
    targets.retain(|at| is_in_reach(*at));
    for enemy in field.enemies.iter().filter(|enemy| enemy.is_steady && is_in_reach(enemy.at)) {
        if places.held.iter().any(|place| place.outline.is_near_point(AT_HAND * 2.0, enemy.at)) {
            targets.push(enemy.at);
        }
    }
    let odds = field.weight(COUNTERSTROKE_ODDS) - field.personality.boldness * 0.5;
    targets.retain(|at| field.enemy_weight_within(AT_HAND, *at) * odds < field.own_weight_within(AT_HAND * 2.0, *at));
    min_by_score(targets, |at| at.distance(force.at))
}
