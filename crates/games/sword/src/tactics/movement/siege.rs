//! Getting over a fort's walls, and manning them.

use adelante_geometry::centroid;

use super::orders::{march, measure_march};
use super::spots::{MoveWeights, Spot};
use crate::rules::movement::climb::Climb;
use crate::tactics::forts::{is_garrison, is_walled_off, posts_within, strongholds};
use crate::tactics::prelude::*;
use crate::tactics::ranking::highest;

/// The foot of a wall is taken if a friend's middle is this near it, and a post if one of his men is.
const FOOT_TAKEN_WITHIN: Inches = 4.0;
const POST_TAKEN_WITHIN: Inches = 2.0;
/// The least gain, in inches of progress, for which it goes to the foot of a wall.
const MIN_GAIN: Inches = 1.0;
/// How far a defender will go for a better post, and how many times better it must be.
const POST_REACH: Inches = 12.0;
const MUCH_BETTER: f64 = 3.0;
/// A unit with a wall this near its front is at a post.
const WALL_AHEAD: Inches = 1.5;
/// The enemy is before a post if a circle of this radius round his middle is within so many degrees of the arc.
const TARGET_RADIUS: Inches = 3.0;
const ARC_LEEWAY: f64 = 5.0;
/// He counts for nothing at so many times its range.
const WATCHED_RANGES: f64 = 1.6;

/// Goes over an unmanned wall that stands between it and its goal.
pub fn climb(field: &Appraisal, force: &Force, goal: Point) -> Option<Idea> {
    let order = field.offered(force, Action::Climb)?.order(Vec::new());
    if !is_walled_off(field, force.at, goal) {
        return None;
    }
    let Climb(moved) = field.measure(&order)?;
    let lands_at = centroid(moved.placing.bases().iter().map(Base::at))?;
    if is_walled_off(field, lands_at, goal) {
        return None;
    }
    Some(order.plainly("climbs a wall that nobody is guarding"))
}

/// The foot of a fort's wall is the way to climb or storm it.
pub fn foot_of_the_wall(field: &Appraisal, force: &Force, goal: Point, weights: MoveWeights) -> Option<Scored<Spot>> {
    if force.role != Role::Foot || !is_walled_off(field, force.at, goal) {
        return None;
    }
    let mut spots = Vec::new();
    for Pose { at, .. } in posts_within(field, weights.stride.min(field.leash(force)), force.at) {
        if field.friends.iter().all(|friend| friend.at.distance(at) > FOOT_TAKEN_WITHIN) {
            let progress = (force.at.distance(goal) - at.distance(goal)) * weights.haste;
            let shelter = (field.threat(force.at) - field.threat(at)) * weights.threat_weight;
            spots.push(Scored { item: Spot { at, deed: "makes for the foot of the wall" }, score: progress + shelter });
        }
    }
    highest(spots).filter(|spot| spot.score > MIN_GAIN)
}

/// A defender's nearest spare foot goes into a fort whose garrison has grown too weak.
pub fn relieve(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    let forts = strongholds(field).filter(|fort| is_needed_in(field, force, fort));
    let fort = min_by_score(forts, |fort| fort.outline.distance_to_point(force.at))?;
    let order = field.legal(march(choice, fort.outline.centre(), None, Formation::Skirmish))?;
    Some(order.because(format!("goes to the relief of {}", fort.title())))
}

fn is_needed_in(field: &Appraisal, force: &Force, fort: &Feature) -> bool {
    let inside = field.friends.iter().filter(|friend| friend.is_steady && fort.outline.contains(friend.at));
    if inside.map(|friend| friend.weight).sum::<f64>() >= force.weight {
        return false;
    }
    let spare = field.friends.iter().filter(|friend| is_spare(field, friend));
    let nearest = min_by_score(spare, |friend| fort.outline.distance_to_point(friend.at));
    nearest.is_some_and(|nearest| nearest.unit.id == force.unit.id)
}

/// Steady foot that is not in a fort, and not firing from cover.
fn is_spare(field: &Appraisal, friend: &Force) -> bool {
    if friend.role != Role::Foot || !friend.is_steady || is_garrison(field, friend) {
        return false;
    }
    field.exposure(friend.at, field.enemy_source()) == 1.0 || field.opportunity(friend, friend.at) == 0.0
}

/// Moves to the free length of wall with most enemies before it, if that is much better than where it is.
pub fn man_the_walls(field: &Appraisal, rules: &Rules, force: &Force, choice: &Choice) -> Option<Idea> {
    let pose = force.unit.pose?;
    let is_posted = is_walled_off(field, pose.at, pose.offset(WALL_AHEAD, 0.0));
    let here = if is_posted { weight_before(field, rules, force, pose) * MUCH_BETTER } else { 0.0 };
    let mut posts = posts_within(field, POST_REACH, pose.at);
    posts.retain(|post| is_free(field, force, post.at));
    let mut posts = best_first(posts, |post| weight_before(field, rules, force, *post));
    posts.retain(|post| post.score > here);

    let mut moves = Vec::new();
    for Scored { item: post, score } in posts.into_iter().take(field.shortlist()) {
        let order = march(choice, post.at, Some(post.facing), Formation::Skirmish);
        if let Some(march) = measure_march(field, &order) {
            let gets_there = march.chance_of_going(field.table, &rules.charts, march.stop.distance);
            moves.push(Scored { item: order, score: score * gets_there });
        }
    }
    let order = highest(moves).filter(|best| best.score > here)?.item;
    Some(order.plainly("mans the length of wall that is most threatened"))
}

fn is_free(field: &Appraisal, force: &Force, post: Point) -> bool {
    let others = field.friends.iter().filter(|friend| friend.unit.id != force.unit.id);
    others.flat_map(|friend| friend.unit.bases()).all(|base| base.at().distance(post) > POST_TAKEN_WITHIN)
}

/// The enemy's weight before a post, the nearer counting for more.
fn weight_before(field: &Appraisal, rules: &Rules, force: &Force, post: Pose) -> f64 {
    let mut weight = 0.0;
    for enemy in field.enemies.iter().filter(|enemy| enemy.is_steady) {
        let nearness = 1.0 - enemy.at.distance(post.at) / (force.range * WATCHED_RANGES);
        if nearness > 0.0
            && post.has_in_arc(rules.charts.fire.arc + ARC_LEEWAY, enemy.at, TARGET_RADIUS)
            && field.has_sight(post.at, enemy.at)
        {
            weight += enemy.weight * nearness;
        }
    }
    weight
}
