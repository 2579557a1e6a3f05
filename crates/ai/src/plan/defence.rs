//! The plan of a side that wins by keeping any one place until time runs out.

use adelante_engine::{Feature, Mission};
use adelante_geometry::{Inches, Point, min_by_score};

use super::Missions;
use super::commands::Command;
use crate::appraisal::{Appraisal, Force, Role};
use crate::skill::Weight;

/// Troops this near a place are defending it, or threatening it.
const AT_HAND: Inches = 10.0;
/// How many times the enemy's weight it wants before it strikes back.
const COUNTERSTROKE_ODDS: Weight = Weight::new(1.5, [1.15, 1.15]);

pub fn is_threatened(field: &Appraisal, place: &Feature) -> bool {
    field.enemies.iter().any(|enemy| enemy.is_steady && place.outline.is_near_point(AT_HAND + field.stride, enemy.at))
}

pub fn plan(field: &Appraisal, commands: &[Command]) -> Missions {
    let forces = commands.iter().flat_map(|command| &command.forces);
    forces.filter_map(|force| Some((force.unit.id, mission(field, force)?))).collect()
}

fn mission(field: &Appraisal, force: &Force) -> Option<Mission> {
    let distance = |place: &&Feature| place.outline.distance_to_point(force.at);
    let places = |ours: bool| field.places().filter(move |(_, is_ours)| *is_ours == ours).map(|(place, _)| place);
    let Some(nearest) = min_by_score(places(true), distance) else {
        return min_by_score(places(false), distance).map(|place| Mission::Take(place.outline.centre()));
    };
    let is_on_table = force.unit.pose().is_some();
    if is_on_table && (force.role == Role::Guns || field.skill.is_beginner()) {
        return Some(Mission::Hold(force.at));
    }
    if let Some(blow) = counterstroke(field, force) {
        return Some(blow);
    }
    let source = field.enemy_source();
    // It makes no odds which place is kept, so troops with nothing to do go where the fighting is.
    let pressed = min_by_score(places(true).filter(|place| is_threatened(field, place)), distance);
    let is_engaged = field.opportunity(force, force.at) > 0.0 || field.urgency(force.unit) < field.stride * 2.0;
    let is_last_guard =
        field.own_weight_within(AT_HAND, nearest.outline.centre()) <= force.weight && distance(&nearest) < AT_HAND;
    let post = pressed.filter(|_| field.temper.is_massed && !is_engaged && !is_last_guard).unwrap_or(nearest);
    let is_in_line = field.exposure(force.at, source) < 1.0 && (is_engaged || pressed.is_none());
    Some(match force.role {
        _ if is_on_table && (distance(&post) < AT_HAND || is_in_line) => Mission::Hold(force.at),
        Role::Horse => Mission::Reserve(post.outline.centre().move_towards(source, -AT_HAND / 2.0)),
        _ => Mission::Hold(post.outline.centre()),
    })
}

/// Horse, and the bold, strike at an enemy who has outrun his friends, or at a lost place that is weakly held.
fn counterstroke(field: &Appraisal, force: &Force) -> Option<Mission> {
    let is_free = force.unit.inside.is_none() && (force.role == Role::Horse || field.temper.boldness > 0.5);
    let lost = field.places().filter(|(_, is_ours)| !is_ours).map(|(place, _)| place.outline.centre());
    let near_ours =
        |at| field.places().any(|(place, is_ours)| is_ours && place.outline.is_near_point(AT_HAND * 2.0, at));
    let is_in_reach = |at: &Point| is_free && at.distance(force.at) < field.stride * 3.0;
    let intruders = field
        .enemies
        .iter()
        .filter(|enemy| enemy.is_steady && is_in_reach(&enemy.at) && near_ours(enemy.at))
        .map(|enemy| enemy.at);
    let odds = field.weight(COUNTERSTROKE_ODDS) - field.temper.boldness * 0.5;
    let is_weak = |at: &_| field.enemy_weight_within(AT_HAND, *at) * odds < field.own_weight_within(AT_HAND * 2.0, *at);
    let in_reach = lost.filter(is_in_reach).chain(intruders).filter(is_weak);
    min_by_score(in_reach, |at| at.distance(force.at)).map(Mission::Take)
}
