//! Where to build walls.

use crate::tactics::prelude::*;

/// From a unit's front to the wall built before it.
const WALL_AHEAD: Inches = 1.0;
/// A wall further than this from a man is not his.
const OWN_WALL: Inches = 2.0;
/// How many places it tries for a spare wall.
const TRIES: usize = 150;
/// How far a spare wall may be angled back, for each inch that it goes out.
const MAX_SWEEP: f64 = 0.5;
/// A spare wall further than this from any post is wasted.
const NEAR_A_POST: Inches = 10.0;

/// The best wall that it still has.
pub fn best_wall<'a>(field: &'a Appraisal) -> Option<&'a Choice> {
    let walls = [Action::BuildWorks, Action::BuildTallWall, Action::BuildShortWall];
    walls.into_iter().find_map(|action| field.choice(Subject::Side, action))
}

pub fn wall_before(choice: &Choice, post: Pose) -> Order {
    filled(choice, [Value::Placement(post.shifted(WALL_AHEAD, 0.0))])
}

/// More wall for any unit that overhangs the end of its own.
pub fn lengthen_wall(field: &Appraisal) -> Option<Idea> {
    let choice = best_wall(field)?;
    for force in field.friends.iter().filter(|force| force.role == Role::Foot && force.unit.house.is_none()) {
        if let Some(place) = next_length(field, force.unit)
            && let Some(order) = field.legal(filled(choice, [Value::Placement(place)]))
        {
            return Some(order.because(format!("lengthens the wall to cover all of {}", field.name(force))));
        }
    }
    None
}

/// The place for a length that carries a unit's wall on, towards its first man who has none.
fn next_length(field: &Appraisal, unit: &Body) -> Option<Pose> {
    let walls = &field.ground.walls;
    let front = unit.pose?.at;
    let wall = min_by_score(walls.iter(), |wall| wall.line.distance_to_point(front))?.line;
    if wall.distance_to_point(front) >= OWN_WALL {
        return None;
    }
    let is_bare = |man: &Point| walls.iter().all(|wall| wall.line.distance_to_point(*man) > OWN_WALL);
    let man = unit.bases().map(|base| base.at()).find(is_bare)?;
    let step = if man.distance(wall.to) < man.distance(wall.from) { wall.to - wall.from } else { wall.from - wall.to };
    Some(Pose::new(wall.middle() + step, wall.heading().left()))
}

/// Walls left over go on the flanks of those already manned, where they hinder a charge.
pub fn spare_wall(field: &Appraisal, rng: &mut AiRng) -> Option<Idea> {
    let choice = best_wall(field)?;
    for _ in 0..TRIES {
        if let Some(place) = on_a_flank(field, rng)
            && field.friends.iter().any(|it| it.unit.house.is_none() && it.at.distance(place.at) < NEAR_A_POST)
            && let Some(order) = field.legal(filled(choice, [Value::Placement(place)]))
        {
            return Some(order.because("carries a wall round a flank, to hinder a charge"));
        }
    }
    None
}

/// The place for a length that goes on from one end of some wall, angled back.
fn on_a_flank(field: &Appraisal, rng: &mut AiRng) -> Option<Pose> {
    let wall = rng.pick(&field.ground.walls)?.line;
    let (end, outwards) =
        if rng.fraction() < 0.5 { (wall.to, wall.heading()) } else { (wall.from, wall.heading().reversed()) };
    let back = Heading::between(field.enemy_source(), end)?;
    let along = Heading::along(outwards.vector() + back.vector() * rng.fraction() * MAX_SWEEP)?;
    Some(Pose::new(end + along.vector() * wall.length() / 2.0, along.left()))
}
