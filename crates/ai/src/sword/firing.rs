//! Choosing a unit's shot: a shortlist by eye, and then the umpire's own odds.

use adelante_engine::{Mark, Model, Order, Preview, TerrainKind, Value};
use adelante_geometry::{Inches, Point, min_by_score};
use adelante_rules::sword::{Action, Marker};

use super::explosives;
use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};
use crate::preview::{chance, hits, risk};
use crate::skill::Skill;
use crate::view::{filled, targets};

/// What a hit on an armed vehicle is worth, in hits on men.
const VEHICLE_HIT: f64 = 9.0;
/// What a gap in a wall is worth, in hits on men.
const BREACH: f64 = 1.5;
/// Men this near the point where a shell strikes their wall fall with it.
const BEHIND_THE_WALL: Inches = 1.8;

/// A shot, with what it is worth.
type Shot = (Idea, f64);

/// What one man of a unit is worth, and why it matters now.
fn interest(field: &Appraisal, enemy: &Force) -> (f64, &'static str) {
    let each = (enemy.weight + enemy.firepower * 2.0) / f64::from(enemy.unit.strength.max(1)) / 1.4;
    let (strength, half) = (enemy.unit.strength, enemy.unit.full_strength.div_ceil(2));
    let is_expert = field.skill == Skill::Hard;
    let is_at_objective = field.places().any(|(place, _)| place.outline.distance_to_point(enemy.at) < 5.0);
    let factors = [
        (!enemy.is_steady, field.weight(weights::HIT_ON_RUNAWAYS), "to keep them running"),
        (enemy.unit.has(&Marker::Charging.key()), 1.8, "to break up their charge"),
        (is_expert && is_charged(field, enemy), 1.6, "to thin them before the charge goes in"),
        (
            is_expert && enemy.role != Role::Guns && (half..half + 3).contains(&strength),
            1.5,
            "to bring them under half strength",
        ),
        (is_expert && strength < half && enemy.role != Role::Guns, 0.75, "to finish them"),
        (is_expert && enemy.unit.why_idle.is_none() && enemy.firepower > 0.0, 1.15, "before they can fire"),
        (is_at_objective, field.weight(weights::HIT_AT_OBJECTIVE), "close to the objective"),
    ];
    let applying = || factors.iter().filter(|(applies, ..)| *applies);
    let why = applying().next().map_or("where its fire will tell most", |(.., why)| why);
    (applying().fold(each, |worth, (_, factor, _)| worth * factor), why)
}

fn is_charged(field: &Appraisal, enemy: &Force) -> bool {
    field.friends.iter().any(|friend| friend.unit.has(&Marker::Charging.key()) && friend.at.distance(enemy.at) < 7.0)
}

/// What a direct shot is worth.
fn worth(field: &Appraisal, preview: &Preview, enemy: &Force) -> f64 {
    let strength = f64::from(enemy.unit.strength);
    match &preview.distribution {
        Some(hits) => hits.mean().min(strength) * interest(field, enemy).0,
        // A wrecked prize is no prize, but the hit may only kill its crew.
        None if enemy.unit.model == Model::Truck => chance(preview) * 0.3,
        None if enemy.role == Role::Guns => chance(preview) * strength / 6.0 * interest(field, enemy).0,
        None => chance(preview) * VEHICLE_HIT,
    }
}

pub fn choose(field: &Appraisal, force: &Force) -> Option<Idea> {
    if let Some(idea) = explosives::throw(field, force) {
        return Some(idea);
    }
    let mut shots = volleys(field, force);
    if !field.skill.is_beginner() || shots.is_empty() {
        shots.extend(shells(field, force));
    }
    min_by_score(shots, |(_, worth)| -worth).filter(|(_, worth)| *worth > 0.0).map(|(idea, _)| idea)
}

fn volleys(field: &Appraisal, force: &Force) -> Vec<Shot> {
    let Some(fire) = field.offered(force, Action::Fire) else { return Vec::new() };
    let promise = |enemy: &Force| match field.skill {
        Skill::Easy => -enemy.at.distance(force.at),
        _ => {
            interest(field, enemy).0 * field.exposure(enemy.at, force.at)
                - enemy.at.distance(force.at) / force.range / 3.0
        }
    };
    let listed = field.enemies.iter().filter(|enemy| targets(fire).contains(&enemy.unit.id));
    let mut enemies: Vec<(&Force, f64)> = listed.map(|enemy| (enemy, promise(enemy))).collect();
    enemies.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut shots = Vec::new();
    for (enemy, _) in enemies.into_iter().take(field.skill.shortlist()) {
        let why = if field.skill.is_beginner() { "the nearest target" } else { interest(field, enemy).1 };
        shots.extend(field.tried(filled(fire, [Value::Unit(enemy.unit.id)])).map(|(order, preview)| {
            (order.plainly(format!("fires at {}, {why}", enemy.unit.name)), worth(field, &preview, enemy))
        }));
        shots.extend(on_the_move(field, force, enemy));
    }
    shots
}

/// A vehicle, or men who have gone out of reach, can be caught on the way.
fn on_the_move(field: &Appraisal, force: &Force, enemy: &Force) -> Option<Shot> {
    let choice = field.offered(force, Action::FireAtMove).filter(|_| !field.skill.is_beginner())?;
    let (_, Mark::Route(path, _)) = targets(choice).iter().zip(&choice.marks).find(|(id, _)| **id == enemy.unit.id)?
    else {
        return None;
    };
    let parts: &[f64] = match field.skill {
        Skill::Hard => &[0.05, 0.35, 0.7],
        _ if field.exposure(enemy.at, force.at) < 1.0 => &[0.3],
        _ => &[],
    };
    let tried = parts.iter().filter_map(|part| {
        let at = path.pose_at(path.length() * part).at;
        let (order, preview) = field.tried(filled(choice, [Value::Unit(enemy.unit.id), Value::Point(at)]))?;
        Some((order, worth(field, &preview, enemy) * 0.98))
    });
    let (order, worth) = min_by_score(tried, |(_, worth)| -worth)?;
    Some((order.plainly(format!("catches {} on the move, where they were easiest to hit", enemy.unit.name)), worth))
}

/// The point of a wall with most of a unit's men behind it, and how many they are.
pub fn most_crowded_wall(field: &Appraisal, enemy: &Force) -> Option<(Point, f64)> {
    let men = || enemy.unit.figures.iter().map(|figure| figure.base.at());
    let walls = field.view.ground.walls.iter().filter(|wall| wall.line.distance_to_point(enemy.at) < 3.0);
    let points = walls.flat_map(|wall| men().step_by(2).map(|man| wall.line.nearest(man)));
    let counted = points.map(|at| (at, men().filter(|man| man.distance(at) < BEHIND_THE_WALL).count() as f64));
    min_by_score(counted, |(_, men)| -men).filter(|(_, men)| *men > 0.0 && enemy.unit.inside.is_none())
}

/// Shells at houses and walls, and a howitzer's over whatever is in the way.
fn shells(field: &Appraisal, force: &Force) -> Vec<Shot> {
    let [bombard, lob] = [Action::Bombard, Action::FireIndirect].map(|action| field.offered(force, action));
    let Some(pose) = force.unit.pose().filter(|_| bombard.or(lob).is_some()) else { return Vec::new() };
    let bears = |it: &&Force| it.at.distance(pose.at) < force.range + 4.0 && pose.has_in_arc(30.0, it.at, 3.0);
    let mut shots = Vec::new();
    for enemy in field.enemies.iter().filter(bears) {
        let (each, name) = (interest(field, enemy).0, &enemy.unit.name);
        let mut weigh = |order: Option<Order>, why: String, men: &dyn Fn(&Preview) -> f64| {
            let tried = order.and_then(|order| field.tried(order));
            shots.extend(tried.map(|(order, preview)| (order.plainly(why), men(&preview) * each)));
        };
        let shell = |at| bombard.map(|choice| filled(choice, [Value::Point(at)]));
        if enemy.unit.inside.is_some() {
            let men = f64::from(enemy.unit.strength) / 2.0 + BREACH;
            weigh(shell(enemy.at), format!("shells the house that shelters {name}"), &|it| chance(it) * men);
        } else if let Some((at, men)) = most_crowded_wall(field, enemy) {
            // A defender has no wish to open his own walls.
            let men = men + if field.is_attacking() { BREACH } else { -BREACH };
            weigh(shell(at), format!("shells the wall where {name} stand thickest"), &|it| chance(it) * men);
        }
        if !field.skill.is_beginner() && !field.is_in(TerrainKind::Mountains, enemy.at) {
            let kills = |it: &Preview| hits(it) - risk(it) * 5.0;
            weigh(lob.map(|it| filled(it, [Value::Point(enemy.at)])), format!("lobs a shell at {name}"), &kills);
        }
    }
    shots
}
