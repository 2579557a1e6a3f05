//! Where each unit wants to be.

use super::prelude::*;

/// How near the enemy a regiment likes to stand: in range, and within a charge.
pub const CLOSE_RANGE: Inches = 9.0;
/// How far from its place a side goes to meet the enemy, while it holds that place.
pub const OUTPOSTS: Inches = 16.0;
/// A brigade this low will not last another bound under fire.
pub const NEARLY_SPENT: f64 = 8.0;

/// A spot this near is as good as reached.
const NEAR_ENOUGH: Inches = 2.0;
/// An enemy within this many degrees of straight ahead is being faced.
const AHEAD: f64 = 40.0;
/// A unit that falls back keeps this far from the table's edge.
const EDGE_ROOM: Inches = 4.0;

/// The ranks of the errands. One that engages the enemy ranks by its inches from the town.
const GARRISON_RANK: f64 = -100.0;
const STORMING_RANK: f64 = -50.0;
const MISSION_RANK: f64 = 0.0;
const FALLING_BACK_RANK: f64 = 5.0;
const BATTERY_GARRISON_RANK: f64 = 10.0;

pub struct Errand<'a> {
    pub to: Point,
    /// Whom to face there.
    pub watching: Point,
    /// Lower has first call on the dice.
    pub rank: f64,
    pub purpose: Purpose<'a>,
}

pub enum Purpose<'a> {
    Mission,
    Garrison(&'a Feature),
    Storm(&'a Feature),
    FallBack,
    Face(UnitId),
    Engage(UnitId),
}

impl Purpose<'_> {
    pub fn words(&self, field: &Appraisal, force: &Force) -> String {
        match self {
            Self::Mission => format!("moves {}", field.purpose(force)),
            Self::Garrison(town) => format!("moves to garrison {}", town.title()),
            Self::Storm(town) => format!("closes up to storm {}", town.title()),
            Self::FallBack => "falls back, as its brigade is nearly spent".into(),
            Self::Face(enemy) => format!("turns to face {}", field.names.unit(*enemy)),
            Self::Engage(enemy) => format!("moves to engage {}", field.names.unit(*enemy)),
        }
    }
}

/// The town that a unit is fighting for.
#[derive(Clone, Copy)]
struct Town<'a> {
    place: &'a Feature,
    is_ours: bool,
}

pub fn errand<'a>(field: &Appraisal<'a>, rules: &Rules, force: &Force) -> Option<Errand<'a>> {
    let town = town_for(field, force);
    if let Some(garrisoned) = place_of(field, force)
        && (!field.is_aide || town.is_some_and(|town| town.place.id == garrisoned.id))
    {
        return None;
    }
    let by_the_plan = match force.mission {
        Some(Mission::Flank(at)) => field.goal(force) != Some(at) && field.room(force) > force.range,
        Some(Mission::Reserve(_) | Mission::Escort(_)) => true,
        _ => field.is_aide && town.is_none(),
    };
    if by_the_plan {
        return follow_mission(field, force);
    }
    town.and_then(|town| make_for(field, force, town.place))
        .or_else(|| pull_out(field, rules, force))
        .or_else(|| engage(field, force, town))
}

/// One that the enemy holds comes before a nearer one of our own.
fn town_for<'a>(field: &Appraisal<'a>, force: &Force) -> Option<Town<'a>> {
    let mut towns = field.places().map(|(place, is_ours)| Town { place, is_ours });
    match force.mission {
        Some(Mission::Take(at) | Mission::Flank(at) | Mission::Hold(at)) if field.is_aide => {
            towns.find(|town| town.place.outline.contains(at))
        }
        Some(_) if field.is_aide => None,
        _ => min_by_score(towns, |town| {
            town.place.outline.distance_to_point(force.at) + if town.is_ours { OUTPOSTS } else { 0.0 }
        }),
    }
}

fn is_facing(force: &Force, point: Point) -> bool {
    force.unit.pose.is_some_and(|pose| pose.has_in_arc(AHEAD, point, 1.0))
}

fn follow_mission<'a>(field: &Appraisal, force: &Force) -> Option<Errand<'a>> {
    let enemy = field.nearest_enemy(force.at).map_or_else(|| field.enemy_source(), |enemy| enemy.at);
    let to = match field.goal(force) {
        Some(goal) => goal,
        None if enemy.distance(force.at) < force.range && !is_facing(force, enemy) => force.at,
        None => return None,
    };
    Some(Errand { to, watching: enemy, rank: MISSION_RANK, purpose: Purpose::Mission })
}

/// The nearest regiment walks into an empty town, and the nearest few close up to storm a held one.
fn make_for<'a>(field: &Appraisal, force: &Force, town: &'a Feature) -> Option<Errand<'a>> {
    let gap = town.outline.distance_to_point(force.at);
    let same_arm = field.friends.iter().filter(|other| other.role == force.role);
    let ahead = same_arm.filter(|other| town.outline.distance_to_point(other.at) < gap).count();
    let middle = town.outline.centre();
    let gate = town.outline.nearest_on_edge(force.at);
    let is_battery = is_battery(force.unit);

    if !field.enemies.iter().any(|enemy| town.outline.contains(enemy.at)) {
        if ahead > 0 || is_battery && (gap >= CLOSE_RANGE || field.is_beginner()) {
            return None;
        }
        let rank = if is_battery { BATTERY_GARRISON_RANK } else { GARRISON_RANK };
        let purpose = Purpose::Garrison(town);
        return Some(Errand { to: gate.lerp(middle, 0.7), watching: field.enemy_source(), rank, purpose });
    }
    if ahead >= stormers(field) || is_battery || gap <= CLOSE_RANGE / 2.0 {
        return None;
    }
    let to = force.at.move_towards(gate.move_towards(force.at, NEAR_ENOUGH), field.leash(force));
    if to.distance(force.at) <= NEAR_ENOUGH {
        return None;
    }
    Some(Errand { to, watching: middle, rank: STORMING_RANK + ahead as f64, purpose: Purpose::Storm(town) })
}

/// How many regiments close up on a held town.
fn stormers(field: &Appraisal) -> usize {
    match field.skill {
        Skill::Easy => 2,
        Skill::Normal => 4,
        Skill::Hard if bounds_left(field) < 4 => 7,
        Skill::Hard if field.is_attacking() => 2,
        Skill::Hard => 6,
    }
}

/// A brigade that is nearly spent takes its battery off the field with it, so its regiments get out of range in time.
fn pull_out<'a>(field: &Appraisal, rules: &Rules, force: &Force) -> Option<Errand<'a>> {
    let is_due = field.skill == Skill::Hard
        && !is_battery(force.unit)
        && rules.level(force) < NEARLY_SPENT
        && bounds_left(field) > 3;
    if !is_due {
        return None;
    }
    let enemy = field.nearest_enemy(force.at).filter(|enemy| enemy.at.distance(force.at) < CLOSE_RANGE + 3.0)?;
    let away = force.at.move_towards(enemy.at, -CLOSE_RANGE);
    let to = away.clamp(Point::splat(EDGE_ROOM), field.ground.size - EDGE_ROOM);
    Some(Errand { to, watching: enemy.at, rank: FALLING_BACK_RANK, purpose: Purpose::FallBack })
}

/// Into range of the enemy who matters most, and facing him, without straying from a town that is ours.
fn engage<'a>(field: &Appraisal, force: &Force, town: Option<Town>) -> Option<Errand<'a>> {
    let middle = town.map(|town| town.place.outline.centre());
    let from_town = |at: Point| middle.map_or(0.0, |middle| middle.distance(at));
    let enemy = min_by_score(&field.enemies, |enemy| enemy.at.distance(force.at) + from_town(enemy.at) / 3.0)?;
    let is_battery = is_battery(force.unit);
    let wanted_range = if is_battery && field.has_sight(force.at, enemy.at) {
        force.range * field.weight(weights::BATTERY_RANGE)
    } else {
        CLOSE_RANGE
    };
    let faces_enemy_within =
        |reach: Inches| field.enemies.iter().any(|it| it.at.distance(force.at) <= reach && is_facing(force, it.at));

    // Near the end, all that counts is being able to reach the town.
    let is_closing_in = field.skill == Skill::Hard && bounds_left(field) < 3 && !is_battery;
    let strayed = from_town(force.at);
    let must_return = is_closing_in && strayed > OUTPOSTS + NEAR_ENOUGH;
    if !must_return && faces_enemy_within(wanted_range + NEAR_ENOUGH) {
        return None;
    }
    let mut to = force.at.move_towards(enemy.at.move_towards(force.at, wanted_range), field.leash(force));
    if let Some(Town { place, is_ours: true }) = town {
        let tether =
            if is_closing_in { OUTPOSTS - 3.0 } else { field.weight(weights::TETHER).max(strayed - CLOSE_RANGE / 2.0) };
        to = place.outline.centre().move_towards(to, tether);
    }
    let is_there = to.distance(force.at) < NEAR_ENOUGH;
    if is_there && faces_enemy_within(f64::INFINITY) {
        return None;
    }
    let purpose = if is_there { Purpose::Face(enemy.unit.id) } else { Purpose::Engage(enemy.unit.id) };
    Some(Errand { to, watching: enemy.at, rank: strayed + if is_battery { OUTPOSTS } else { 0.0 }, purpose })
}
