//! Where each unit wants to be.

use adelante_engine::{Feature, Mission};
use adelante_geometry::{Inches, Point, min_by_score};

use super::weights;
use super::{bounds_left, is_battery, level, place_of};
use crate::appraisal::{Appraisal, Force};
use crate::skill::Skill;

/// How near the enemy a regiment likes to stand: in range, and within a charge.
pub const CLOSE_RANGE: Inches = 9.0;

/// How far from its place a side goes to meet the enemy, while it holds that place.
pub const OUTPOSTS: Inches = 16.0;

/// A brigade this low will not last another bound under fire.
pub const NEARLY_SPENT: f64 = 8.0;

pub struct Errand {
    pub to: Point,
    /// Whom to face there.
    pub watching: Point,
    /// Lower has first call on the dice.
    pub rank: f64,
    pub why: String,
}

pub fn errand(field: &Appraisal, force: &Force) -> Option<Errand> {
    let town = town_for(field, force);
    if place_of(field, force).is_some_and(|own| !field.is_aide || town.is_some_and(|(town, _)| town.id == own.id)) {
        return None;
    }
    let by_the_plan = match field.mission(force) {
        Some(Mission::Flank(at)) => field.goal(force) != Some(at) && field.urgency(force.unit) > force.range,
        Some(Mission::Reserve(_) | Mission::Escort(_)) => true,
        _ => field.is_aide && town.is_none(),
    };
    if by_the_plan {
        return follow_mission(field, force);
    }
    (town.and_then(|(town, _)| make_for(field, force, town)))
        .or_else(|| pull_out(field, force))
        .or_else(|| engage(field, force, town))
}

/// The town that a unit is fighting for, and whether it is ours. One that the enemy holds comes before a nearer one of our own.
fn town_for<'a>(field: &Appraisal<'a>, force: &Force) -> Option<(&'a Feature, bool)> {
    match field.mission(force).filter(|_| field.is_aide) {
        Some(Mission::Take(at) | Mission::Flank(at) | Mission::Hold(at)) => {
            field.places().find(|(town, _)| town.outline.contains(at))
        }
        Some(_) => None,
        None => min_by_score(field.places(), |(town, is_ours)| {
            town.outline.distance_to_point(force.at) + f64::from(*is_ours) * OUTPOSTS
        }),
    }
}

fn follow_mission(field: &Appraisal, force: &Force) -> Option<Errand> {
    let enemy = field.nearest_enemy(force.at).map_or(field.enemy_source(), |enemy| enemy.at);
    let is_faced = force.unit.pose().is_some_and(|pose| pose.has_in_arc(40.0, enemy, 1.0));
    let turning = (!is_faced && enemy.distance(force.at) < force.range).then_some(force.at);
    Some(Errand {
        to: field.goal(force).or(turning)?,
        watching: enemy,
        rank: 0.0,
        why: format!("moves {}", field.purpose(force)),
    })
}

/// The nearest regiment walks into an empty town, and the nearest few close up to storm a held one.
fn make_for(field: &Appraisal, force: &Force, town: &Feature) -> Option<Errand> {
    let gap = |force: &Force| town.outline.distance_to_point(force.at);
    let ahead =
        field.friends.iter().filter(|other| is_battery(other) == is_battery(force) && gap(other) < gap(force)).count();
    let (middle, gate) = (town.outline.centre(), town.outline.nearest_on_edge(force.at));
    let stormers = match field.skill {
        Skill::Easy => 2,
        Skill::Hard if bounds_left(field) < 4 => 7,
        Skill::Hard if field.is_attacking() => 2,
        Skill::Hard => 6,
        Skill::Normal => 4,
    };
    if !field.enemies.iter().any(|enemy| town.outline.contains(enemy.at)) {
        let is_wanted = ahead == 0 && (!is_battery(force) || gap(force) < CLOSE_RANGE && !field.skill.is_beginner());
        let why = format!("moves to garrison {}", town.title());
        return is_wanted.then(|| Errand {
            to: gate.lerp(middle, 0.7),
            watching: field.enemy_source(),
            rank: -100.0 + f64::from(is_battery(force)) * 110.0,
            why,
        });
    }
    let to = force.at.move_towards(gate.move_towards(force.at, 2.0), field.leash(force));
    (ahead < stormers && !is_battery(force) && gap(force) > CLOSE_RANGE / 2.0 && to.distance(force.at) > 2.0).then(
        || Errand {
            to,
            watching: middle,
            rank: ahead as f64 - 50.0,
            why: format!("closes up to storm {}", town.title()),
        },
    )
}

/// A brigade that is nearly spent takes its battery off the field with it, so its regiments get out of range while there is time.
fn pull_out(field: &Appraisal, force: &Force) -> Option<Errand> {
    let is_due = field.skill == Skill::Hard
        && !is_battery(force)
        && level(field, force) < NEARLY_SPENT
        && bounds_left(field) > 3;
    let enemy =
        field.nearest_enemy(force.at).filter(|enemy| is_due && enemy.at.distance(force.at) < CLOSE_RANGE + 3.0)?.at;
    let to = force.at.move_towards(enemy, -CLOSE_RANGE).clamp(Point::splat(4.0), field.view.ground.size - 4.0);
    Some(Errand { to, watching: enemy, rank: 5.0, why: "falls back, as its brigade is nearly spent".into() })
}

/// Into range of the enemy who matters most, and facing him, without straying from a town that is ours.
fn engage(field: &Appraisal, force: &Force, town: Option<(&Feature, bool)>) -> Option<Errand> {
    let post = town.map(|(town, is_ours)| (town.outline.centre(), is_ours));
    let threat = |enemy: &&Force| enemy.at.distance(force.at) + post.map_or(0.0, |(at, _)| enemy.at.distance(at) / 3.0);
    let enemy = min_by_score(&field.enemies, threat)?;
    let wanted = if is_battery(force) && field.has_sight(force.at, enemy.at) {
        force.range * field.weight(weights::BATTERY_RANGE)
    } else {
        CLOSE_RANGE
    };
    let mut to = force.at.move_towards(enemy.at.move_towards(force.at, wanted), field.leash(force));
    // Near the end, all that counts is being able to reach the town.
    let is_closing_in = field.skill == Skill::Hard && bounds_left(field) < 3 && !is_battery(force);
    let stray = post.map_or(0.0, |(middle, _)| middle.distance(force.at));
    if let Some((middle, true)) = post {
        to = middle.move_towards(
            to,
            if is_closing_in { OUTPOSTS - 3.0 } else { field.weight(weights::TETHER).max(stray - CLOSE_RANGE / 2.0) },
        );
    }
    let is_facing = |enemy: &Force| force.unit.pose().is_some_and(|pose| pose.has_in_arc(40.0, enemy.at, 1.0));
    let is_placed = |reach: Inches| field.enemies.iter().any(|it| it.at.distance(force.at) <= reach && is_facing(it));
    let may_stay = !(is_closing_in && stray > OUTPOSTS + 2.0);
    if may_stay && is_placed(wanted + 2.0) || to.distance(force.at) < 2.0 && is_placed(f64::INFINITY) {
        return None;
    }
    let why = format!(
        "{} {}",
        if to.distance(force.at) < 2.0 { "turns to face" } else { "moves to engage" },
        enemy.unit.name
    );
    Some(Errand { to, watching: enemy.at, rank: stray + f64::from(is_battery(force)) * OUTPOSTS, why })
}
