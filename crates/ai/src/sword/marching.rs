//! Orders for foot, horse and machine guns in the movement phase: charge, advance, or hold and face.

use adelante_engine::{Choice, Model, Order, Subject, TerrainKind, UnitView, Value};
use adelante_geometry::{Heading, Inches, Point, least};
use adelante_rules::sword::{Action, Formation, Marker};

use super::driving::is_vehicle;
use super::{drill, forts, gunnery};
use crate::appraisal::{Appraisal, Force, risk};
use crate::luck::Luck;
use crate::view::{filled, targets, towards};

/// The distance within which friends and enemies count as being in the same fight.
const NEIGHBOURHOOD: Inches = 14.0;
/// Skirmish lines nearer than this to each other get tangled.
const ELBOW_ROOM: Inches = 6.0;
/// How many of its best spots it asks the umpire about.
const SHORTLIST: usize = 4;

pub fn choose(field: &Appraisal, unit: &UnitView, luck: &mut Luck) -> Option<Order> {
    let choice = field
        .choice(Subject::Unit(unit.id), Action::Move)
        .filter(|choice| !is_vehicle(unit) && !gunnery::is_for_a_gun(choice))?;
    let force = Force::new(unit);
    let goal = field.goal(&force);
    let first = drill::withdraw(field, &force, goal).or_else(|| charge(field, &force, goal));
    if let Some(order) = first.or_else(|| drill::change_mounts(field, &force, goal)) {
        return Some(order);
    }
    let is_in_square = unit.has(&Marker::Square.key());
    if !field.is_attacking() && forts::is_garrison(field, &force) && !is_breached(field, &force) {
        return forts::man_the_walls(field, &force, choice);
    }
    if drill::needs_square(field, &force, choice) {
        return drill::form(field, &force, choice, Formation::Square).filter(|_| !is_in_square);
    }
    if let Some(order) = forts::relieve(field, &force, choice) {
        return Some(order);
    }
    goal.and_then(|goal| forts::climb(field, &force, goal).or_else(|| advance(field, &force, choice, goal, luck)))
        .or_else(|| drill::form(field, &force, choice, Formation::Line).filter(|_| is_in_square))
        .or_else(|| face(field, &force, choice))
}

/// Whether the enemy is inside the walls with it.
fn is_breached(field: &Appraisal, force: &Force) -> bool {
    let is_inside =
        |enemy: &Force| forts::is_garrison(field, enemy) && !forts::is_walled_off(field, force.at, enemy.at);
    field.enemies.iter().any(|enemy| enemy.is_steady && is_inside(enemy))
}

fn formation(formation: Formation) -> Value {
    Value::Option(formation.key())
}

fn charge(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Order> {
    let choice = field.choice(Subject::Unit(force.unit.id), Action::Charge)?;
    let (shape, reach) =
        if force.unit.model == Model::Rider { (Formation::Line, 25.0) } else { (Formation::Column, 18.0) };
    // The attacker takes longer odds as time runs out. Troops at their post leave it only for a sure thing.
    let good_enough = match goal {
        Some(_) => 0.5 - 0.45 * field.pressure(),
        None if force.unit.model == Model::Rider => 0.45,
        None => 0.7,
    };
    let is_worth_it = |enemy: &&Force| {
        let is_in_the_way = goal.is_none_or(|goal| enemy.at.distance(goal) < force.at.distance(goal) + 8.0);
        targets(choice).contains(&enemy.unit.id)
            && enemy.is_steady
            && is_in_the_way
            && enemy.at.distance(force.at) < reach
    };
    let charges = field.enemies.iter().filter(is_worth_it).filter_map(|enemy| {
        let (order, preview) = field.tried(filled(choice, [Value::Unit(enemy.unit.id), formation(shape)]))?;
        let reaches = preview.odds.as_ref()?.chance * (1.0 - risk(&preview));
        // A second charge at the same unit meets it already mauled.
        let help = field
            .friends
            .iter()
            .filter(|friend| friend.unit.has(&Marker::Charging.key()) && friend.at.distance(enemy.at) < 7.0);
        Some((order, reaches * (preview.outlook? + 0.15 * help.count() as f64))).filter(|_| reaches > 0.45)
    });
    least(charges, |(_, odds)| -odds).filter(|(_, odds)| *odds > good_enough).map(|(order, _)| order)
}

/// How good a spot is: nearer the goal, with a shot, out of fire, and not far ahead of friends.
fn appeal(field: &Appraisal, force: &Force, goal: Point, at: Point) -> f64 {
    let caution = (1.0 - field.pressure() * 1.6).max(0.1);
    let friends = field.own_weight_within(NEIGHBOURHOOD, at).max(force.weight);
    let odds_against = (field.enemy_weight_within(NEIGHBOURHOOD, at) * 1.5 / friends - 1.0).clamp(0.0, 2.0);
    let (haste, shyness) = match force.unit.model {
        Model::MachineGun => (0.25, 0.7),
        Model::Rider => (0.8, 1.3),
        _ => (1.0, 0.6),
    };
    field.opportunity(force, at) * 2.0
        - at.distance(goal) * haste
        - (field.threat(at) * shyness + odds_against * 8.0) * caution
}

fn advance(field: &Appraisal, force: &Force, choice: &Choice, goal: Point, luck: &mut Luck) -> Option<Order> {
    let from = force.unit.pose().map_or(force.at, |pose| pose.at);
    let stride = if force.unit.model == Model::Rider { 14.0 } else { 10.5 };
    if force.unit.pose().is_none() || field.is_in(TerrainKind::Mountains, from) {
        return debouch(field, choice, from, goal, luck);
    }
    let ahead = Heading::between(from, goal).unwrap_or(Heading::EAST);
    let fan = [0.0, 22.0, -22.0, 45.0, -45.0, 80.0, -80.0]
        .into_iter()
        .flat_map(|turn| [1.0, 0.5].map(|part| (turn, stride * part)));
    let fan = fan.map(|(turn, distance)| from + ahead.turned(turn).vector() * distance);
    let shelters =
        field.view.ground.features.iter().filter(|_| force.unit.model != Model::Rider).filter_map(|feature| {
            match feature.kind {
                TerrainKind::Riverbed => Some(feature.line()?.nearest(from.move_towards(goal, stride / 2.0)).at),
                TerrainKind::House if !feature.ruined => Some(feature.outline.centre()),
                _ => None,
            }
        });
    let is_taken = |at: Point| {
        field.friends.iter().any(|friend| friend.unit.id != force.unit.id && friend.at.distance(at) < ELBOW_ROOM)
    };
    // The foot of a wall is cover too, and the way to climb it.
    let walls = forts::posts(field, from).into_iter().filter(|_| force.unit.model == Model::Foot).map(|post| post.at);
    let spots = fan
        .chain(shelters)
        .chain(walls)
        .chain([goal])
        .filter(|at| at.distance(from) <= stride + 2.0 && field.view.ground.bounds().grown(-1.0).contains(*at));
    let mut spots: Vec<(Point, f64)> = spots
        .map(|at| (at, appeal(field, force, goal, at) + luck.fraction() - if is_taken(at) { 6.0 } else { 0.0 }))
        .collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let here = appeal(field, force, goal, from) + 0.5;
    let danger = if force.unit.has(&Marker::Leaderless.key()) { 0.0 } else { 30.0 };
    let tried = spots.into_iter().filter(|(_, appeal)| *appeal > here).filter_map(|(at, appeal)| {
        let shape = if field.threat(at) > 0.0 || field.opportunity(force, at) > 0.0 {
            Formation::Skirmish
        } else {
            Formation::Column
        };
        let (order, preview) = field.tried(filled(choice, [towards(at, None), formation(shape)]))?;
        // A spot beyond a wall may be a long way round.
        let is_out_of_reach = preview.odds.as_ref().is_some_and(|odds| odds.chance < 0.1);
        if is_out_of_reach && forts::is_walled_off(field, from, at) && force.unit.model == Model::Foot {
            return None;
        }
        Some((order, appeal - risk(&preview) * danger))
    });
    least(tried.take(SHORTLIST), |(_, appeal)| -appeal).map(|(order, _)| order)
}

/// Marches out of the mountains and off to one side, leaving the road for those behind.
fn debouch(field: &Appraisal, choice: &Choice, from: Point, goal: Point, luck: &mut Luck) -> Option<Order> {
    let ahead = Heading::between(from, goal)?;
    let spots =
        (0..8).map(|_| from + ahead.turned((luck.fraction() - 0.5) * 64.0).vector() * (20.0 + luck.fraction() * 6.0));
    let orders = spots.chain([goal]).map(|at| {
        filled(
            choice,
            [
                towards(at, None),
                formation(if field.threat(at) > 2.0 { Formation::Skirmish } else { Formation::Column }),
            ],
        )
    });
    orders.into_iter().find_map(|order| field.tried(order)).map(|(order, _)| order)
}

/// Turns on the spot if the nearest enemy is out of its arc.
fn face(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Order> {
    let pose = force.unit.pose().filter(|_| force.unit.inside.is_none())?;
    let in_reach = || {
        field
            .enemies
            .iter()
            .filter(|enemy| enemy.at.distance(pose.at) < force.range && field.has_sight(pose.at, enemy.at))
    };
    if in_reach().any(|enemy| pose.has_in_arc(28.0, enemy.at, 1.5)) {
        return None;
    }
    let facing = Heading::between(pose.at, least(in_reach(), |enemy| enemy.at.distance(pose.at))?.at);
    field.tried(filled(choice, [towards(pose.at, facing)])).map(|(order, _)| order)
}
