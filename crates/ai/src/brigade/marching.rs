//! Who needs a low die most, and where it goes.

use adelante_engine::{Feature, Order, Subject};
use adelante_geometry::{Heading, Inches, Point, centroid, least};
use adelante_rules::brigade::Action;

use super::{is_battery, place_of};
use crate::appraisal::{Appraisal, Force};
use crate::view::{filled, towards};

/// How many regiments make for a place that the enemy holds.
const STORMERS: usize = 4;
/// How near the enemy a regiment likes to stand: inside the reach of exhaustion fire.
const CLOSE_RANGE: Inches = 9.0;
/// How far from its place a side goes to meet the enemy, while it holds that place.
const LEASH: Inches = 16.0;
/// A move that gains less than this is not worth a die.
const LEAST_GAIN: Inches = 1.0;

/// Where a unit wants to be.
pub struct Errand {
    to: Point,
    /// Whom to face there.
    watching: Point,
    /// Lower goes sooner.
    rank: f64,
}

/// How many friends of its own kind are nearer to a place than a unit is.
fn ahead_of(field: &Appraisal, force: &Force, place: &Feature) -> usize {
    let gap = |force: &Force| place.outline.distance_to_point(force.at);
    field.friends.iter().filter(|other| is_battery(other) == is_battery(force) && gap(other) < gap(force)).count()
}

pub fn errand(field: &Appraisal, force: &Force) -> Option<Errand> {
    if place_of(field, force).is_some() {
        return None;
    }
    let mut post = None;
    // A place that the enemy holds comes before a nearer one of its own.
    let need =
        |(place, is_ours): &(&Feature, bool)| place.outline.distance_to_point(force.at) + f64::from(*is_ours) * LEASH;
    if let Some((place, is_ours)) = least(field.places(), need) {
        let (middle, ahead) = (place.outline.centre(), ahead_of(field, force, place));
        let is_held = field.enemies.iter().any(|enemy| place.outline.contains(enemy.at));
        let gate = place.outline.nearest_on_edge(force.at);
        if !is_held && ahead == 0 && !is_battery(force) {
            return Some(Errand { to: gate.lerp(middle, 0.7), watching: field.enemy_source(), rank: -100.0 });
        }
        if is_held && ahead < STORMERS && !is_battery(force) && gate.distance(force.at) > CLOSE_RANGE / 2.0 {
            return Some(Errand { to: gate.move_towards(force.at, 2.0), watching: middle, rank: ahead as f64 - 50.0 });
        }
        post = Some((middle, is_ours));
    }
    let threat = |enemy: &&Force| enemy.at.distance(force.at) + post.map_or(0.0, |(at, _)| enemy.at.distance(at) / 3.0);
    let enemy = least(&field.enemies, threat)?.at;
    let wanted = if is_battery(force) && field.has_sight(force.at, enemy) { force.range / 2.0 } else { CLOSE_RANGE };
    let mut to = enemy.move_towards(force.at, wanted);
    if let Some((middle, true)) = post {
        to = middle.move_towards(to, LEASH.max(middle.distance(force.at) - CLOSE_RANGE / 2.0));
    }
    let is_facing = |enemy: &Force| force.unit.pose().is_some_and(|pose| pose.has_in_arc(40.0, enemy.at, 1.0));
    let is_placed = |reach: Inches| field.enemies.iter().any(|it| it.at.distance(force.at) <= reach && is_facing(it));
    if is_placed(wanted + 2.0) || to.distance(force.at) < 2.0 && is_placed(f64::INFINITY) {
        return None;
    }
    let rank = post.map_or(0.0, |(at, _)| at.distance(force.at)) + f64::from(is_battery(force)) * LEASH;
    Some(Errand { to, watching: enemy, rank })
}

/// The most pressing move that a die is left for.
pub fn march(field: &Appraisal) -> Option<Order> {
    let movers = field.friends.iter().filter_map(|force| {
        Some((field.choice(Subject::Unit(force.unit.id), Action::Move)?, force, errand(field, force)?))
    });
    let mut movers: Vec<_> = movers.collect();
    movers.sort_by(|a, b| a.2.rank.total_cmp(&b.2.rank));
    movers.into_iter().find_map(|(choice, force, Errand { to, watching, .. })| {
        let aside = (to - force.at).normalize_or_zero().perp();
        let facing = Heading::between(force.at.move_towards(to, CLOSE_RANGE / 2.0), watching);
        let tries = [0.0, 4.0, -4.0, 8.0, -8.0].into_iter().filter_map(|step| {
            let (order, preview) = field.tried(filled(choice, [towards(to + aside * step, facing)]))?;
            // A line that other troops have broken up is better moved somewhere else.
            let end = centroid(preview.ghosts().map(|base| base.at()))?;
            let ragged =
                facing.map_or(0.0, |it| preview.ghosts().map(|base| (base.at() - end).dot(it.vector()).abs()).sum());
            Some((order, end.distance(to), ragged))
        });
        let (order, left, _) = least(tries, |(_, left, ragged)| left + ragged)?;
        let is_turning =
            facing.zip(force.unit.pose()).is_some_and(|(facing, pose)| !facing.is_within(30.0, pose.facing));
        (left <= force.at.distance(to) - LEAST_GAIN || is_turning).then_some(order)
    })
}
