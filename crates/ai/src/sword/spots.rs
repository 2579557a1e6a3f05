//! The places worth a unit's while to move to, ranked by eye. The umpire's previews have the last word.

use adelante_engine::{Feature, TerrainKind};
use adelante_geometry::{Heading, Inches, Point};

use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::luck::Luck;
use crate::skill::Skill;

/// How much a unit cares for each thing, in inches of progress.
#[derive(Clone, Copy)]
pub struct Tastes {
    /// About how far the unit can go in this move.
    pub stride: Inches,
    /// For each inch nearer its goal.
    pub haste: f64,
    /// For each hit that it could make from there.
    pub fire: f64,
    /// Against each hit that it could suffer there.
    pub shyness: f64,
    /// Friends nearer than this get in its way.
    pub elbow_room: Inches,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// How much better it is than staying put.
    pub gain: f64,
    /// What going there is, in words that can follow a unit's name and come before its purpose.
    pub deed: &'static str,
}

/// The distance within which friends and enemies count as being in the same fight.
const NEIGHBOURHOOD: Inches = 14.0;

/// The spots that beat staying put, best first.
pub fn spots(field: &Appraisal, force: &Force, goal: Point, tastes: Tastes, luck: &mut Luck) -> Vec<Spot> {
    let from = force.unit.pose().map_or(force.at, |pose| pose.at);
    let nearest_allowed = from.distance(goal) - field.leash(force);
    let is_usable = |at: Point| {
        let is_in_reach = at.distance(from) <= tastes.stride * 1.2 && at.distance(goal) >= nearest_allowed - 0.01;
        is_in_reach && field.view.ground.bounds().grown(-1.0).contains(at)
    };
    let here = appeal(field, force, goal, tastes, from) + 0.5;
    let blur = if field.skill == Skill::Hard { 0.1 } else { 1.0 };
    let spot = |(at, deed): (Point, &'static str)| {
        let mut others = field.friends.iter().filter(|friend| friend.unit.id != force.unit.id);
        let jostling = if others.any(|it| it.at.distance(at) < tastes.elbow_room) { tastes.stride * 0.6 } else { 0.0 };
        Spot {
            at,
            gain: appeal(field, force, goal, tastes, at) + (luck.fraction() - 0.5) * blur - jostling - here,
            deed,
        }
    };
    let all = candidates(field, force, from, goal, tastes.stride.min(field.leash(force).max(1.0)));
    let mut spots: Vec<Spot> =
        all.into_iter().filter(|(at, _)| is_usable(*at)).map(spot).filter(|spot| spot.gain > 0.0).collect();
    spots.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    spots
}

fn candidates(
    field: &Appraisal,
    force: &Force,
    from: Point,
    goal: Point,
    stride: Inches,
) -> Vec<(Point, &'static str)> {
    let ahead = Heading::between(from, goal).unwrap_or(Heading::EAST);
    let turns: &[f64] = match field.skill {
        Skill::Hard => &[0.0, 12.0, -12.0, 25.0, -25.0, 40.0, -40.0, 60.0, -60.0, 85.0, -85.0],
        _ => &[0.0, 22.0, -22.0, 45.0, -45.0, 80.0, -80.0],
    };
    let fan = turns.iter().flat_map(|turn| [1.0, 0.5].map(|part| from + ahead.turned(*turn).vector() * stride * part));
    let mut spots: Vec<_> = fan.chain([goal]).map(|at| (at, "advances")).collect();
    if field.skill.is_beginner() {
        return spots;
    }
    let next = from.move_towards(goal, stride * 0.7);
    if force.role != Role::Horse {
        let source = field.nearest_enemy(next).map_or(goal, |enemy| enemy.at);
        let behind_walls =
            field.view.ground.walls.iter().map(|wall| wall.line.nearest(next).move_towards(source, -0.8));
        let shelters = field.view.ground.features.iter().filter_map(|feature| shelter(feature, force, next, source));
        spots.extend(behind_walls.chain(shelters).map(|at| (at, "makes for cover")));
    }
    if let Some(enemy) = field.nearest_enemy(from) {
        spots.push((enemy.at.move_towards(from, enemy.range + 2.5), "halts just out of range"));
        spots.push((enemy.at.move_towards(from, force.range - 1.5), "comes into range"));
        let flanks =
            enemy.unit.pose().map(|pose| [-1.0, 1.0].map(|side| pose.offset(0.0, side * (force.range * 0.6).min(9.0))));
        spots.extend(flanks.into_iter().flatten().map(|at| (at, "works round for an enfilade")));
    }
    spots
}

/// The spot in a piece of terrain, near `next`, that covers troops from `source` and lets them fire out.
fn shelter(feature: &Feature, force: &Force, next: Point, source: Point) -> Option<Point> {
    let outline = &feature.outline;
    match feature.kind {
        TerrainKind::Riverbed => Some(feature.line()?.nearest(next).at),
        TerrainKind::House if force.role == Role::Foot => Some(outline.centre()),
        TerrainKind::Wood | TerrainKind::Rough | TerrainKind::Village if outline.bounds().grown(4.0).contains(next) => {
            Some(outline.nearest_on_edge(next.move_towards(source, 2.0)).move_towards(outline.centre(), 1.2))
        }
        _ => None,
    }
}

/// How good a spot is: nearer the goal, with a shot, out of fire, and among friends.
fn appeal(field: &Appraisal, force: &Force, goal: Point, tastes: Tastes, at: Point) -> f64 {
    let reward = field.opportunity(force, at) * tastes.fire - at.distance(goal) * tastes.haste;
    if field.skill.is_beginner() {
        return reward;
    }
    let caution = (1.0 - field.pressure() * 1.6).max(0.1);
    let friends = field.own_weight_within(NEIGHBOURHOOD, at).max(force.weight);
    let odds_against = (field.enemy_weight_within(NEIGHBOURHOOD, at) * 1.5 / friends - 1.0).clamp(0.0, 2.0);
    reward
        - (field.threat(at) * tastes.shyness + odds_against * tastes.stride * field.weight(weights::OUTNUMBERED))
            * caution
}
