//! Orders for foot, horse and machine guns: charge, advance, or hold and face.

use super::advancing::{advance, march_on};
use super::holding::{face, take_cover};
use super::orders::march;
use super::{charging, drill, siege};
use crate::rules::troop::is_in_square;
use crate::tactics::forts;
use crate::tactics::prelude::*;

/// A unit this near the place that it is attacking has got there.
const AT_THE_PLACE: Inches = 4.0;
/// An enemy this near a place must be driven off before the place is safely taken.
const HOLDING_OUT: Inches = 5.0;
/// A defender this near a place guards it.
const GUARDING: Inches = 10.0;

pub fn choose(field: &Appraisal, rules: &Rules, force: &Force, rng: &mut AiRng) -> Option<Idea> {
    let choice = field.offered(force, Action::Move)?;
    let goal = goal(field, force);
    if rules.has_rolled(force) {
        let idea = goal.and_then(|goal| advance(field, rules, force, choice, goal, rng));
        return idea.or_else(|| face(field, rules, force, choice));
    }
    if force.unit.pose.is_none_or(|pose| field.is_in(TerrainKind::Mountains, pose.at)) {
        return march_on(field, force, choice, goal.unwrap_or(field.ground.size / 2.0), rng);
    }

    let knows_finer_points = !field.is_beginner() && !field.is_aide;
    if knows_finer_points
        && let Some(idea) = drill::withdraw(field, force, goal).or_else(|| drill::crew_a_gun(field, rules, force))
    {
        return Some(idea);
    }
    if let Some(idea) = charging::choose(field, rules, force, goal).or_else(|| drill::change_mounts(field, force, goal))
    {
        return Some(idea);
    }
    if knows_finer_points && !field.is_attacking() {
        if forts::is_garrison(field, force) && !forts::is_breached(field, force) {
            return siege::man_the_walls(field, rules, force, choice);
        }
        if let Some(idea) = siege::relieve(field, force, choice) {
            return Some(idea);
        }
    }
    advance_or_stand(field, rules, force, choice, goal, rng)
}

fn advance_or_stand(
    field: &Appraisal,
    rules: &Rules,
    force: &Force,
    choice: &Choice,
    goal: Option<Point>,
    rng: &mut AiRng,
) -> Option<Idea> {
    let form = |formation| field.legal(march(choice, force.unit.pose?.at, None, formation));
    let is_in_square = is_in_square(force.unit);
    let fears_horse = drill::fears_horse(field, rules, force);
    if fears_horse && !is_in_square {
        return Some(form(Formation::Square)?.plainly("forms square, as the enemy's horse is within reach"));
    }
    if let Some(goal) = goal
        && !rules.is_pinned(force)
        && let Some(idea) = siege::climb(field, force, goal).or_else(|| advance(field, rules, force, choice, goal, rng))
    {
        return Some(idea);
    }
    if !is_in_square {
        take_cover(field, force, choice).or_else(|| face(field, rules, force, choice))
    } else if fears_horse {
        None
    } else {
        Some(form(Formation::Skirmish)?.plainly("leaves square, now that no horse threatens it"))
    }
}

/// Its mission's goal, except that a place is not taken until it is cleared, and a good post is not lightly left.
fn goal(field: &Appraisal, force: &Force) -> Option<Point> {
    let goal = field.goal(force)?;
    match force.mission? {
        Mission::Take(_) | Mission::Flank(_) => Some(enemy_holding_out(field, force, goal).unwrap_or(goal)),
        Mission::Hold(_) if !field.is_aide && is_well_posted(field, force) => None,
        _ => Some(goal),
    }
}

/// Where the nearest enemy is who still stands at a place that the unit has reached.
fn enemy_holding_out(field: &Appraisal, force: &Force, goal: Point) -> Option<Point> {
    let (place, _) = field.places().find(|(place, _)| place.outline.contains(goal))?;
    if place.outline.distance_to_point(force.at) >= AT_THE_PLACE {
        return None;
    }
    let enemies =
        field.enemies.iter().filter(|it| it.is_steady && place.outline.distance_to_point(it.at) < HOLDING_OUT);
    Some(min_by_score(enemies, |enemy| enemy.at.distance(force.at))?.at)
}

/// Whether a defender is under cover, and near a place that his side holds.
fn is_well_posted(field: &Appraisal, force: &Force) -> bool {
    force.is_on_table()
        && !field.is_attacking()
        && field.places().any(|(place, is_ours)| is_ours && place.outline.distance_to_point(force.at) < GUARDING)
        && field.exposure(force.at, field.enemy_source()) < 1.0
}
