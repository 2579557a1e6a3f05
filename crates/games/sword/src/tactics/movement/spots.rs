//! The places worth a unit's while to move to, ranked by eye. The rules' measurements have the last word.

use crate::tactics::prelude::*;

/// The distance within which friends and enemies count as being in the same fight.
const NEIGHBOURHOOD: Inches = 14.0;
/// How much heavier the enemy in that fight seems, and the worst odds against that it tells apart.
const ENEMY_LOOMS: f64 = 1.5;
const MAX_ODDS_AGAINST: f64 = 2.0;
/// How fast pressure wears caution away, and what is always left of it.
const PRESSURE_ON_CAUTION: f64 = 1.6;
const MIN_CAUTION: f64 = 0.1;
/// Friends nearer than this get in its way, at the cost of so many strides.
const ELBOW_ROOM: Inches = 5.5;
const JOSTLING: f64 = 0.6;
/// How much better than staying put a spot must be.
const INERTIA: Inches = 0.5;
/// How far out its judgement of a spot may be.
const BLUR: Inches = 1.0;
const VETERANS_BLUR: Inches = 0.1;
/// No spot is more strides away than this, or nearer than that to the table's edge.
const MAX_STRIDES: f64 = 1.2;
const EDGE_ROOM: Inches = 1.0;

/// The degrees to either side of its goal at which it looks.
const FAN: [f64; 7] = [0.0, 22.0, -22.0, 45.0, -45.0, 80.0, -80.0];
const VETERANS_FAN: [f64; 11] = [0.0, 12.0, -12.0, 25.0, -25.0, 40.0, -40.0, 60.0, -60.0, 85.0, -85.0];
/// It looks for cover about so many strides ahead.
const COVER_AHEAD: f64 = 0.7;
/// From the middle of a wall to the men behind it.
const BEHIND_A_WALL: Inches = 0.8;
/// How clearly it likes to be out of the enemy's range, and to have him in its own.
const OUT_OF_RANGE_BY: Inches = 2.5;
const IN_RANGE_BY: Inches = 1.5;
/// It enfilades from this share of its range, and from no further than that.
const ENFILADE_SHARE: f64 = 0.6;
const MAX_ENFILADE: Inches = 9.0;

/// How much a unit cares for each thing, in inches of progress.
#[derive(Clone, Copy)]
pub struct MoveWeights {
    /// About how far the unit can go in this move.
    pub stride: Inches,
    /// For each inch nearer its goal.
    pub haste: f64,
    /// For each hit that it could make from there.
    pub fire: f64,
    /// Against each hit that it could suffer there.
    pub threat_weight: f64,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// What going there is, in words that can follow a unit's name and come before its purpose.
    pub deed: &'static str,
}

/// The spots that beat staying put, each scored by how much.
pub fn spots(
    field: &Appraisal,
    force: &Force,
    goal: Point,
    weights: MoveWeights,
    rng: &mut AiRng,
) -> Vec<Scored<Spot>> {
    /// So that a spot exactly at the end of the leash is allowed.
    const SLACK: Inches = 0.01;
    let from = force.unit.pose.map_or(force.at, |pose| pose.at);
    let leash = field.leash(force);
    let here = appeal(field, force, goal, weights, from) + INERTIA;
    let blur = if field.skill == Skill::Hard { VETERANS_BLUR } else { BLUR };

    let mut spots = Vec::new();
    for spot in candidates(field, force, from, goal, weights.stride.min(leash.max(1.0))) {
        let at = spot.at;
        let is_usable = at.distance(from) <= weights.stride * MAX_STRIDES
            && at.distance(goal) >= from.distance(goal) - leash - SLACK
            && field.ground.bounds().grown(-EDGE_ROOM).contains(at);
        if !is_usable {
            continue;
        }
        let is_crowded = field.friends.iter().any(|it| it.at.distance(at) < ELBOW_ROOM && it.unit.id != force.unit.id);
        let jostling = if is_crowded { weights.stride * JOSTLING } else { 0.0 };
        let gain = appeal(field, force, goal, weights, at) + (rng.fraction() - 0.5) * blur - jostling - here;
        if gain > 0.0 {
            spots.push(Scored { item: spot, score: gain });
        }
    }
    spots
}

fn candidates(field: &Appraisal, force: &Force, from: Point, goal: Point, stride: Inches) -> Vec<Spot> {
    let mut spots = Vec::new();
    let mut add = |at, deed| spots.push(Spot { at, deed });

    let ahead = Heading::between(from, goal).unwrap_or(Heading::EAST);
    let fan: &[f64] = if field.skill == Skill::Hard { &VETERANS_FAN } else { &FAN };
    for turn in fan {
        let step = ahead.turned(*turn).vector() * stride;
        add(from + step, "advances");
        add(from + step * 0.5, "advances");
    }
    add(goal, "advances");
    if field.is_beginner() {
        return spots;
    }

    if force.role != Role::Horse {
        let next = from.move_towards(goal, stride * COVER_AHEAD);
        let source = field.nearest_enemy(next).map_or(goal, |enemy| enemy.at);
        for wall in field.ground.walls.iter() {
            add(wall.line.nearest(next).move_towards(source, -BEHIND_A_WALL), "makes for cover");
        }
        for at in field.ground.features.iter().filter_map(|feature| shelter(feature, force, next, source)) {
            add(at, "makes for cover");
        }
    }
    if let Some(enemy) = field.nearest_enemy(from) {
        add(enemy.at.move_towards(from, enemy.range + OUT_OF_RANGE_BY), "halts just out of range");
        add(enemy.at.move_towards(from, force.range - IN_RANGE_BY), "comes into range");
        if let Some(pose) = enemy.unit.pose {
            let distance = (force.range * ENFILADE_SHARE).min(MAX_ENFILADE);
            add(pose.offset(0.0, -distance), "works round for an enfilade");
            add(pose.offset(0.0, distance), "works round for an enfilade");
        }
    }
    spots
}

/// The spot in a piece of terrain, near `next`, that covers troops from `source` and lets them fire out.
fn shelter(feature: &Feature, force: &Force, next: Point, source: Point) -> Option<Point> {
    const WITHIN_REACH: Inches = 4.0;
    const TOWARDS_THE_ENEMY: Inches = 2.0;
    const INSIDE_THE_EDGE: Inches = 1.2;
    let outline = &feature.outline;
    match feature.kind {
        TerrainKind::Riverbed => Some(feature.line()?.nearest(next).at),
        TerrainKind::House if force.role == Role::Foot => Some(outline.centre()),
        TerrainKind::Wood | TerrainKind::Rough | TerrainKind::Village
            if outline.bounds().grown(WITHIN_REACH).contains(next) =>
        {
            let edge = outline.nearest_on_edge(next.move_towards(source, TOWARDS_THE_ENEMY));
            Some(edge.move_towards(outline.centre(), INSIDE_THE_EDGE))
        }
        _ => None,
    }
}

/// How good a spot is: nearer the goal, with a shot, out of fire, and among friends.
fn appeal(field: &Appraisal, force: &Force, goal: Point, weights: MoveWeights, at: Point) -> f64 {
    let reward = field.opportunity(force, at) * weights.fire - at.distance(goal) * weights.haste;
    if field.is_beginner() {
        return reward;
    }
    let caution = (1.0 - field.pressure() * PRESSURE_ON_CAUTION).max(MIN_CAUTION);
    let outnumbered = odds_against(field, force, at) * weights.stride * field.weight(weights::OUTNUMBERED);
    reward - (field.threat(at) * weights.threat_weight + outnumbered) * caution
}

/// From 0, where it would not be outnumbered.
fn odds_against(field: &Appraisal, force: &Force, at: Point) -> f64 {
    let enemies = field.enemy_weight_within(NEIGHBOURHOOD, at) * ENEMY_LOOMS;
    if enemies <= force.weight {
        return 0.0;
    }
    let friends = field.own_weight_within(NEIGHBOURHOOD, at).max(force.weight);
    (enemies / friends - 1.0).clamp(0.0, MAX_ODDS_AGAINST)
}
