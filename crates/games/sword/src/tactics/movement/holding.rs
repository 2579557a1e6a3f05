//! Troops who are going nowhere: getting under cover, and facing the enemy.

use super::orders::{march, measure_march};
use crate::tactics::prelude::*;

/// Fewer hits a turn than this are not worth moving for, and nor is shelter that leaves this share of them.
const LIGHT_FIRE: f64 = 1.0;
const POOR_SHELTER: f64 = 0.6;
/// How far it will go for shelter. A unit that a human has posted stays close to its post.
const SHELTER_REACH: Inches = 9.0;
const AIDES_SHELTER_REACH: Inches = 3.5;
/// Shelter nearer than this is where it already stands.
const UNDERFOOT: Inches = 1.0;
/// How much longer than the straight line the way to it may be.
const DETOUR: Inches = 2.0;
/// Shelter this near a friend is taken.
const TAKEN_WITHIN: Inches = 4.0;
/// From the middle of a wall to the men behind it.
const BEHIND_A_WALL: Inches = 0.9;

/// An enemy whose middle is this far out of range may have men who are in it.
const RANGE_LEEWAY: Inches = 2.0;
/// An enemy is in the arc if a circle of this radius round his middle is, with so many degrees to spare.
const TARGET_RADIUS: Inches = 1.5;
const ARC_TO_SPARE: f64 = 2.0;

/// Foot that is holding its ground in the open, under fire, gets into a house or behind a wall near by.
pub fn take_cover(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    if field.is_beginner() || force.role != Role::Foot || force.is_assaulting() {
        return None;
    }
    let enemy = field.nearest_enemy(force.at)?;
    let danger = field.threat(force.at);
    if danger < LIGHT_FIRE || field.exposure(force.at, enemy.at) < 1.0 {
        return None;
    }

    let reach = if field.is_aide { AIDES_SHELTER_REACH } else { SHELTER_REACH };
    let is_good_shelter = |at: &Point| {
        (UNDERFOOT..reach).contains(&at.distance(force.at))
            && field.friends.iter().all(|it| it.unit.id == force.unit.id || it.at.distance(*at) > TAKEN_WITHIN)
            && field.threat(*at) < danger * POOR_SHELTER
    };
    let houses = field.ground.all(TerrainKind::House).map(|house| house.outline.centre());
    let walls = field.ground.walls.iter().map(|wall| wall.line.middle().move_towards(enemy.at, -BEHIND_A_WALL));
    let at = min_by_score(houses.chain(walls).filter(is_good_shelter), |at| at.distance(force.at))?;

    let order = march(choice, at, Heading::between(at, enemy.at), Formation::Skirmish);
    if measure_march(field, &order)?.journey.route.path.length() >= reach + DETOUR {
        return None;
    }
    Some(order.plainly("gets under cover from the enemy's fire"))
}

/// Turns on the spot if no enemy in range is in its arc.
pub fn face(field: &Appraisal, rules: &Rules, force: &Force, choice: &Choice) -> Option<Idea> {
    if force.unit.house.is_some() {
        return None;
    }
    let pose = force.unit.pose?;
    let mut in_reach = Vec::new();
    for enemy in field.enemies.iter().filter(|enemy| enemy.is_steady) {
        if enemy.at.distance(pose.at) < force.range + RANGE_LEEWAY && field.has_sight(pose.at, enemy.at) {
            if pose.has_in_arc(rules.charts.fire.arc - ARC_TO_SPARE, enemy.at, TARGET_RADIUS) {
                return None;
            }
            in_reach.push(enemy);
        }
    }
    let enemy = min_by_score(in_reach, |enemy| enemy.at.distance(pose.at))?;
    let formation = if field.exposure(force.at, enemy.at) < 1.0 { Formation::Line } else { Formation::Skirmish };
    let order = field.legal(march(choice, pose.at, Heading::between(pose.at, enemy.at), formation))?;
    Some(order.plainly(format!("turns to face {}", field.name(enemy))))
}
