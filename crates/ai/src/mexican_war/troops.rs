//! What a unit does on its card: charge at good odds, stand where it has a shot, or else close with the enemy.

use adelante_engine::{Model, Order, Value};
use adelante_geometry::{Heading, Inches, Point, Segment, least};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::{Turn, has};
use crate::appraisal::Force;
use crate::luck::Luck;
use crate::view::{filled, targets};

/// A gun comes into action this near the enemy, which even a horse gun reaches.
const GUN_RANGE: Inches = 22.0;
/// An enemy this near can be on a unit next turn.
const CLOSE: Inches = 14.0;
/// Half the front of a line, and so the room that a friend's line of fire needs.
const HALF_FRONT: Inches = 3.0;
/// From this share of the battle on, an attacker makes for the objectives whoever is firing.
const LATE: f64 = 0.7;

pub fn act(turn: &Turn, luck: &mut Luck) -> Option<Order> {
    let (field, force) = (turn.field, turn.force);
    let in_sight = enemies(turn).filter(|enemy| field.has_sight(force.at, enemy.at));
    let foe = least(in_sight, |enemy| enemy.at.distance(force.at) + f64::from(!enemy.is_steady) * 3.0);
    let is_within = |reach: Inches| foe.is_some_and(|foe| gap(force.at, foe) < reach);
    let goal = goal(turn);
    match force.unit.model {
        Model::Limber if goal.is_none() || is_within(GUN_RANGE) => turn.press(Action::Unlimber),
        Model::Limber => advance(turn, goal?, foe, luck),
        Model::FieldGun if is_within(force.range - 1.0) => face(turn, foe?),
        Model::FieldGun => turn.press(Action::Limber).filter(|_| goal.is_some() && field.is_attacking()),
        _ => charge(turn).or_else(|| {
            if is_threatened_by_horse(turn) {
                let square = turn.go(force.unit.pose()?.at, None, Formation::Square);
                return square.filter(|_| !has(force, Marker::Square)).map(|(order, _)| order);
            }
            let is_pressing = field.is_attacking() && field.pressure() >= LATE;
            match goal.filter(|_| is_pressing || !is_within(force.range - 1.0)) {
                Some(goal) => advance(turn, goal, foe.filter(|_| !is_pressing), luck),
                None => face(turn, foe.filter(|_| is_within(CLOSE))?),
            }
        }),
    }
}

fn enemies<'a>(turn: &'a Turn) -> impl Iterator<Item = &'a Force<'a>> {
    turn.field.enemies.iter().filter(|enemy| !has(enemy, Marker::Officer))
}

/// From a spot to the nearest base of a unit.
fn gap(from: Point, to: &Force) -> Inches {
    to.unit.figures.iter().map(|figure| figure.base.gap_to_point(from)).fold(f64::INFINITY, f64::min)
}

/// A defender in cover stays there. The rest go for whoever comes near the places that they guard.
fn goal(turn: &Turn) -> Option<Point> {
    let (field, force) = (turn.field, turn.force);
    if field.is_attacking() || field.places().all(|(_, is_ours)| !is_ours) {
        return field.goal(force);
    }
    let is_near = |enemy: &&Force| {
        enemy.is_steady && field.places().any(|(place, _)| place.outline.distance_to_point(enemy.at) < CLOSE / 2.0)
    };
    let intruder = least(enemies(turn).filter(is_near), |enemy| enemy.at.distance(force.at))?;
    let is_posted = field.exposure(force.at, intruder.at) < 1.0 && field.urgency(force.unit) < CLOSE;
    (!is_posted).then_some(intruder.at)
}

/// The attacker takes longer odds as time runs out, and troops that cannot shoot have nothing else to do.
fn charge(turn: &Turn) -> Option<Order> {
    let (field, choice) = (turn.field, turn.choice(Action::Charge)?);
    let caution = if field.is_attacking() { 0.7 - 0.3 * field.pressure() } else { 0.8 };
    let good_enough = caution - if turn.force.range > 0.0 { 0.0 } else { 0.25 };
    let charges = targets(choice).iter().filter_map(|target| field.tried(filled(choice, [Value::Unit(*target)])));
    let best = least(charges, |(_, preview)| -preview.outlook.unwrap_or(0.0));
    best.filter(|(_, preview)| preview.outlook > Some(good_enough)).map(|(order, _)| order)
}

/// Foot in the open forms square when horse is near and nobody is near enough to shoot it down.
fn is_threatened_by_horse(turn: &Turn) -> bool {
    let (field, force) = (turn.field, turn.force);
    let near: Vec<&Force> = enemies(turn).filter(|it| it.is_steady && it.at.distance(force.at) < CLOSE).collect();
    let is_open =
        near.iter().all(|horse| horse.unit.model == Model::Rider && field.exposure(force.at, horse.at) == 1.0);
    force.unit.model == Model::Foot && near.len() > 1 && is_open
}

/// Turns to an enemy who is out of its arc, and comes out of square.
fn face(turn: &Turn, foe: &Force) -> Option<Order> {
    let pose = turn.force.unit.pose().filter(|_| turn.force.unit.inside.is_none())?;
    let is_due = !pose.has_in_arc(45.0, foe.at, 1.0) || has(turn.force, Marker::Square);
    turn.go(pose.at, Heading::between(pose.at, foe.at), Formation::Line).filter(|_| is_due).map(|(order, _)| order)
}

/// Towards the goal, or to shooting range of an enemy in the way, by the lane that is clearest of friends.
fn advance(turn: &Turn, goal: Point, foe: Option<&Force>, luck: &mut Luck) -> Option<Order> {
    let (field, force, from) = (turn.field, turn.force, turn.force.unit.pose()?.at);
    let foe = foe.filter(|foe| foe.is_steady && gap(from, foe) < CLOSE);
    let aim = foe.map_or(goal, |foe| foe.at);
    // Horse keeps pace with the foot until it is near enough to strike.
    let step = foe.map_or(from.distance(goal), |foe| (gap(from, foe) - force.range + 2.0).max(2.0)).min(6.0);
    let ahead = Heading::between(from, aim).filter(|_| step > 1.0)?;
    let friends = || field.friends.iter().filter(|it| it.unit.id != force.unit.id && !has(it, Marker::Officer));
    let cost = |at: Point| {
        let lane = Segment::new(at, at.move_towards(aim, 8.0));
        let in_the_way = friends().filter(|friend| lane.distance_to_point(friend.at) < HALF_FRONT).count();
        let crowding: f64 = friends().map(|friend| (HALF_FRONT * 2.0 - friend.at.distance(at)).max(0.0)).sum();
        at.distance(aim) + in_the_way as f64 * 1.5 + crowding * 0.6
    };
    let turns = [(luck.fraction() - 0.5) * 10.0, 20.0, -20.0, 40.0, -40.0, 65.0, -65.0];
    let mut spots = turns.map(|degrees| from + ahead.turned(degrees).vector() * step);
    spots.sort_by(|a, b| cost(*a).total_cmp(&cost(*b)));
    let moves = spots.into_iter().filter_map(|at| turn.go(at, Heading::between(at, aim), Formation::Line));
    let lead = force.unit.figures.first()?.base.at();
    let mut gains =
        moves.filter(|(_, preview)| preview.ghosts().next().is_some_and(|it| it.at().distance(lead) > 0.75));
    gains.next().map(|(order, _)| order)
}
