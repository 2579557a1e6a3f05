//! Orders for foot, horse and machine guns in the movement phase: charge, advance, or hold and face.

use adelante_engine::{Choice, Mission, TerrainKind, Value};
use adelante_geometry::{Heading, Inches, Point, min_by_score};
use adelante_rules::sword::{Action, Formation, Marker};

use super::orders::{best_of, march};
use super::spots::{Spot, Tastes, spots};
use super::weights;
use super::{charging, commands_the_army, drill, forts, troops};
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::preview::{likely_route, risk, whole_route};
use crate::skill::Skill;
use crate::view::filled;

/// An enemy this near a place keeps it from being taken.
const CONTESTED: Inches = 5.0;

pub fn choose(field: &Appraisal, force: &Force, luck: &mut Luck) -> Option<Idea> {
    let choice = field.offered(force, Action::Move)?;
    let goal = goal(field, force);
    if field.offered(force, Action::RollFirst).is_none() {
        // The dice are down. Staying put is still an order, as nobody else may act before it.
        let idea = goal.and_then(|goal| advance(field, force, choice, goal, luck));
        return idea.or_else(|| face(field, force, choice));
    }
    if force.unit.pose().is_none() || field.is_in(TerrainKind::Mountains, force.unit.pose()?.at) {
        return march_on(field, force, choice, goal.unwrap_or(field.view.ground.size / 2.0), luck);
    }
    if let Some(idea) = finer_points(field, force, goal).or_else(|| charging::choose(field, force, goal)) {
        return Some(idea);
    }
    let is_in_square = force.unit.has(&Marker::Square.key());
    let form = |formation| field.legal(march(choice, force.unit.pose()?.at, None, formation));
    if let Some(idea) = drill::change_mounts(field, force, goal) {
        return Some(idea);
    }
    if !field.is_attacking() && commands_the_army(field) && !field.skill.is_beginner() {
        if forts::is_garrison(field, force) && !forts::is_breached(field, force) {
            return forts::man_the_walls(field, force, choice);
        }
        if let Some(idea) = forts::relieve(field, force, choice) {
            return Some(idea);
        }
    }
    let fears_horse = drill::fears_horse(field, force);
    if fears_horse && !is_in_square {
        return Some(form(Formation::Square)?.plainly("forms square, as the enemy's horse is within reach"));
    }
    let onward = |goal| forts::climb(field, force, goal).or_else(|| advance(field, force, choice, goal, luck));
    let deploy = || Some(form(Formation::Skirmish)?.plainly("leaves square, now that no horse threatens it"));
    goal.filter(|_| !force.unit.has(&Marker::Pinned.key()))
        .and_then(onward)
        .or_else(|| (is_in_square && !fears_horse).then(deploy)?)
        .or_else(|| (!is_in_square).then(|| take_cover(field, force, choice).or_else(|| face(field, force, choice)))?)
}

fn finer_points(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Idea> {
    let knows_them = !field.skill.is_beginner() && commands_the_army(field);
    knows_them.then(|| drill::withdraw(field, force, goal).or_else(|| drill::crew_a_gun(field, force)))?
}

/// Its mission's goal, except that a place is not taken until it is cleared, and a good post is not lightly left.
fn goal(field: &Appraisal, force: &Force) -> Option<Point> {
    let goal = field.goal(force)?;
    let place = field.places().find(|(place, _)| place.outline.contains(goal));
    match (field.mission(force)?, place) {
        (Mission::Take(_) | Mission::Flank(_), Some((place, _))) if place.outline.distance_to_point(force.at) < 4.0 => {
            let holds_out = |it: &&Force| it.is_steady && place.outline.distance_to_point(it.at) < CONTESTED;
            Some(
                min_by_score(field.enemies.iter().filter(holds_out), |it| it.at.distance(force.at))
                    .map_or(goal, |it| it.at),
            )
        }
        (Mission::Hold(_), _) if commands_the_army(field) && force.unit.pose().is_some() => {
            let guards = field.places().any(|(it, is_ours)| is_ours && it.outline.distance_to_point(force.at) < 10.0);
            let is_dug_in = field.exposure(force.at, field.enemy_source()) < 1.0;
            (field.is_attacking() || !guards || !is_dug_in).then_some(goal)
        }
        _ => Some(goal),
    }
}

/// Whether there is time to wait for the rest of the army, or to let the guns work on an enemy who is under cover.
fn is_preparing(field: &Appraisal) -> bool {
    let guns = |army: &[Force]| army.iter().filter(|it| troops::is_artillery(it)).count();
    let is_softening = guns(&field.friends) > guns(&field.enemies)
        && field.enemies.iter().any(|enemy| field.exposure(enemy.at, field.main_body()) < 1.0);
    // Once it has rolled for a unit, that unit's are the only choices, as if it had been handed over.
    let has_rolled = field.seat.decision.choices.iter().all(|choice| choice.action != Action::RollFirst.key());
    field.pressure() < 0.3
        && (commands_the_army(field) || has_rolled)
        && !field.skill.is_beginner()
        && (is_softening || field.coming.len() > 1)
}

/// Range makes no odds to a rifle, so troops who have a shot are in no hurry,
/// unless the clock is against them or they are getting the worst of it.
fn tastes(field: &Appraisal, force: &Force, goal: Point) -> Tastes {
    let is_guarded = field.enemy_weight_within(15.0, goal) > force.weight * 0.4;
    let is_engaged = is_guarded && field.is_assaulting(force) && field.opportunity(force, force.at) > 0.0;
    let is_outshot = field.threat(force.at) > field.opportunity(force, force.at) * 2.0 + 2.0;
    let haste = if is_engaged && !is_outshot && !field.skill.is_beginner() {
        (0.3 + field.pressure() * 1.2) * field.weight(weights::HASTE_IN_A_FIREFIGHT)
    } else {
        1.0
    };
    let waits =
        is_guarded && !is_outshot && field.is_attacking() && is_preparing(field) && field.urgency(force.unit) > 18.0;
    let (haste, wariness) = if waits { (haste * 0.4, 4.0) } else { (haste, 1.0) };
    let far = if field.urgency(force.unit) > 38.0 { 4.0 } else { 0.0 };
    let (stride, haste, shyness) = match force.role {
        Role::Guns => (10.0, if field.opportunity(force, force.at) > 0.0 { 0.1 } else { 0.5 }, 0.7),
        Role::Horse => (15.0, haste * 0.8, if is_guarded { 1.6 } else { 0.6 }),
        _ => (12.0, haste, 0.6),
    };
    Tastes {
        stride: stride + far,
        haste,
        fire: field.weight(weights::FIELD_OF_FIRE),
        shyness: shyness * wariness,
        elbow_room: 5.5,
    }
}

/// The way to face at a spot: towards the most exposed enemy in range.
fn facing_at(field: &Appraisal, force: &Force, at: Point) -> Option<Heading> {
    let in_reach = |enemy: &&Force| enemy.at.distance(at) < force.range + 1.0 && field.has_sight(at, enemy.at);
    let cost = |enemy: &&Force| {
        enemy.at.distance(at) - field.exposure(enemy.at, at) * 15.0 + if enemy.is_steady { 0.0 } else { 20.0 }
    };
    Heading::between(at, min_by_score(field.enemies.iter().filter(in_reach), cost)?.at)
}

/// About how far the dice let it go, if they are down.
fn rolled(field: &Appraisal, force: &Force, choice: &Choice, goal: Point) -> Option<Inches> {
    field.offered(force, Action::RollFirst).is_none().then_some(())?;
    let (_, preview) = field.tried(march(choice, force.at.move_towards(goal, 18.0), None, Formation::Skirmish))?;
    let (likely, whole) = (likely_route(&preview)?.length(), whole_route(&preview)?.length());
    (likely < whole - 0.5).then(|| likely.max(6.0))
}

fn advance(field: &Appraisal, force: &Force, choice: &Choice, goal: Point, luck: &mut Luck) -> Option<Idea> {
    let (from, usual) = (force.unit.pose()?.at, tastes(field, force, goal));
    let tastes = Tastes { stride: rolled(field, force, choice, goal).unwrap_or(usual.stride), ..usual };
    let mut ideas = spots(field, force, goal, tastes, luck);
    ideas.extend(forts::foot_of_the_wall(field, force, goal, tastes));
    ideas.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let is_in_square = drill::fears_horse(field, force);
    let formation = |at: Point| match () {
        () if is_in_square => Formation::Square,
        () if field.skill.is_beginner() => Formation::Column,
        () if field.threat(at) + field.threat(from) > 0.0 || field.urgency(force.unit) < 36.0 => Formation::Skirmish,
        () => Formation::Column,
    };
    let weigh = |spot: &Spot| {
        let order = march(choice, spot.at, facing_at(field, force, spot.at), formation(spot.at));
        let (order, preview) = field.tried(order)?;
        let (likely, whole) = (likely_route(&preview)?, whole_route(&preview)?);
        // A spot beyond a wall may be a long way round, and a short roll leaves the unit wherever it has got to.
        let short_by = (whole.length() - likely.length()).max(whole.end().distance(spot.at) - 2.0);
        let caught_out =
            if short_by > 1.0 { (field.threat(likely.end()) - field.threat(spot.at)).max(0.0) } else { 0.0 };
        let mishap = if force.unit.has(&Marker::Leaderless.key()) { 0.0 } else { risk(&preview) };
        let cost = short_by * tastes.haste * 0.4 + caught_out * tastes.shyness * 0.5 + mishap * 30.0;
        let house = field.view.ground.find(TerrainKind::House, spot.at).map(|house| house.id);
        let stays_in = force.unit.inside.is_some() && (house == force.unit.inside || whole.length() < 1.5);
        (whole.end().distance(from) > 1.0 && !stays_in).then_some(((order, *spot), spot.gain - cost))
    };
    // Every spot beyond a fort's wall means the same long way round, so one is enough to ask about.
    let mut beyond_wall = 0;
    ideas.retain(|spot| {
        let is_beyond = forts::is_walled_off(field, from, spot.at);
        beyond_wall += usize::from(is_beyond);
        !is_beyond || beyond_wall == 1
    });
    let best = best_of(&ideas, field.skill.shortlist(), |spot| spot.gain, weigh);
    let Some((order, spot)) = best else { return press_on(field, force, choice, goal) };
    let roll = field.offered(force, Action::RollFirst).filter(|_| field.skill == Skill::Hard);
    if let Some(roll) = roll.filter(|_| field.threat(spot.at) > 0.0 && commands_the_army(field)) {
        let declared = order.values.iter().filter(|value| matches!(value, Value::Option(_))).cloned();
        return Some(filled(roll, declared).plainly("rolls first, to pick its ground when it knows how far it can go"));
    }
    Some(order.because(format!("{}, {}", spot.deed, field.purpose(force))))
}

/// With no better spot in sight and no shot from this one, it leaves finding the way to the umpire.
fn press_on(field: &Appraisal, force: &Force, choice: &Choice, goal: Point) -> Option<Idea> {
    let is_open = field.enemy_weight_within(12.0, goal) < force.weight * 0.4;
    let is_idle = field.opportunity(force, force.at) == 0.0 && (is_open || field.pressure() > 0.5);
    let is_free = field.leash(force) > field.stride && force.at.distance(goal) > 2.0;
    let order = (is_idle && is_free).then(|| field.legal(march(choice, goal, None, Formation::Skirmish)))??;
    Some(order.because(format!("presses on, {}", field.purpose(force))))
}

/// Marches onto the table or out of the mountains, and off to one side, leaving the road for those behind.
fn march_on(field: &Appraisal, force: &Force, choice: &Choice, goal: Point, luck: &mut Luck) -> Option<Idea> {
    let from = force.unit.pose().map_or(force.at, |pose| pose.at);
    let (ahead, distance) = (Heading::between(from, goal)?, from.distance(goal).min(20.0));
    let spots = (0..8)
        .map(|_| from + ahead.turned((luck.fraction() - 0.5) * 64.0).vector() * (distance + luck.fraction() * 4.0));
    let formation = |at| if field.threat(at) > 1.5 { Formation::Skirmish } else { Formation::Column };
    let order = spots.chain([goal]).find_map(|at| field.legal(march(choice, at, None, formation(at))))?;
    Some(order.because(format!("marches on and clears the road, {}", field.purpose(force))))
}

/// Troops who are holding their ground in the open, under fire, get into a house or behind a wall near by.
fn take_cover(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    let enemy = field.nearest_enemy(force.at).filter(|_| force.role == Role::Foot && !field.is_assaulting(force))?;
    let danger = field.threat(force.at);
    if field.skill.is_beginner() || danger < 1.0 || field.exposure(force.at, enemy.at) < 1.0 {
        return None;
    }
    let houses = field.view.ground.all(TerrainKind::House).map(|house| house.outline.centre());
    let walls = field.view.ground.walls.iter().map(|wall| wall.line.middle().move_towards(enemy.at, -0.9));
    let reach = if commands_the_army(field) { 9.0 } else { 3.5 };
    let is_free = |at: &Point| field.friends.iter().all(|it| it.unit.id == force.unit.id || it.at.distance(*at) > 4.0);
    let shelters = houses.chain(walls).filter(|at| (1.0..reach).contains(&at.distance(force.at))).filter(is_free);
    let at = min_by_score(shelters.filter(|at| field.threat(*at) < danger * 0.6), |at| at.distance(force.at))?;
    let (order, preview) = field.tried(march(choice, at, Heading::between(at, enemy.at), Formation::Skirmish))?;
    (whole_route(&preview)?.length() < reach + 2.0).then(|| order.plainly("gets under cover from the enemy's fire"))
}

/// Turns on the spot if no enemy in range is in its arc.
fn face(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    let pose = force.unit.pose().filter(|_| force.unit.inside.is_none())?;
    let is_in_reach = |enemy: &&Force| {
        enemy.is_steady && enemy.at.distance(pose.at) < force.range + 2.0 && field.has_sight(pose.at, enemy.at)
    };
    if field.enemies.iter().filter(is_in_reach).any(|enemy| pose.has_in_arc(28.0, enemy.at, 1.5)) {
        return None;
    }
    let enemy = min_by_score(field.enemies.iter().filter(is_in_reach), |enemy| enemy.at.distance(pose.at))?;
    let formation = if field.exposure(force.at, enemy.at) < 1.0 { Formation::Line } else { Formation::Skirmish };
    let order = field.legal(march(choice, pose.at, Heading::between(pose.at, enemy.at), formation))?;
    Some(order.plainly(format!("turns to face {}", enemy.unit.name)))
}
