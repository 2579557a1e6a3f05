//! Going forward: how much care to take, and which of the likely spots is best once its route is known.

use super::orders::{MISHAP, march, measure_march, risk};
use super::spots::{MoveWeights, Spot, spots};
use super::{drill, siege};
use crate::tactics::forts;
use crate::tactics::prelude::*;
use crate::tactics::ranking::{best_when_measured, sorted};

/// A goal is guarded if the enemy has this share of the unit's own weight near it.
const GUARD_SHARE: f64 = 0.4;
const GUARDED_WITHIN: Inches = 15.0;
/// The same distance, for a unit that has nothing better to do than go there.
const BARRED_WITHIN: Inches = 12.0;
/// Under less pressure than this there is time to prepare an attack, for those who are not already too near.
const UNHURRIED: f64 = 0.3;
const TOO_NEAR_TO_WAIT: Inches = 18.0;
/// What waiting does to a unit's haste and to its fear of fire.
const HASTE_WHILE_WAITING: f64 = 0.4;
const WARINESS_WHILE_WAITING: f64 = 4.0;
/// Under more pressure than this, an idle unit goes on whatever is in its way.
const HURRIED: f64 = 0.5;
/// Further than this from the enemy it looks further ahead, by about a road die.
const FAR_FROM_THE_ENEMY: Inches = 38.0;
const LONGER_STRIDE: Inches = 4.0;
/// Nearer than this to the enemy it leaves its column.
const DEPLOYS_WITHIN: Inches = 36.0;
/// A march onto the table is made in open order if it would end under more hits a turn than this.
const HEAVY_FIRE: f64 = 1.5;

/// How far a unit that has rolled tries to go, to find out what its dice allow.
const PROBE: Inches = 18.0;
/// However low it rolls, it looks this far for a spot.
const MIN_STRIDE: Inches = 6.0;
/// A route that ends this near its spot has got there.
const NEAR_THE_SPOT: Inches = 2.0;
/// A shorter move than this is not worth a card, and nor is one that only goes to the door of its own house.
const MIN_MOVE: Inches = 1.0;
const MIN_MOVE_FROM_A_HOUSE: Inches = 1.5;
/// How much of the lost progress and the extra fire counts, when a roll may leave a unit short.
const SHORTFALL_SHARE: f64 = 0.4;
const CAUGHT_OUT_SHARE: f64 = 0.5;

/// In choosing whom to face, how much nearer an enemy in the open seems, and how much further one who is running.
const EXPOSED_SEEMS_NEARER: Inches = 15.0;
const RUNAWAY_SEEMS_FURTHER: Inches = 20.0;

/// A unit that is marching on tries so many spots, in a fan so many degrees wide, about so far ahead.
const MARCH_SPOTS: usize = 8;
const MARCH_FAN: f64 = 64.0;
const MARCH_DISTANCE: Inches = 20.0;
const MARCH_SCATTER: Inches = 4.0;

/// A move that the rules allow.
struct Advance {
    order: Order,
    spot: Spot,
}

pub fn advance(
    field: &Appraisal,
    rules: &Rules,
    force: &Force,
    choice: &Choice,
    goal: Point,
    rng: &mut AiRng,
) -> Option<Idea> {
    let from = force.unit.pose?.at;
    let mut weights = move_weights(field, rules, force, goal);
    if let Some(distance) = distance_rolled(field, rules, force, choice, goal) {
        weights.stride = distance;
    }
    let mut ideas = spots(field, force, goal, weights, rng);
    ideas.extend(siege::foot_of_the_wall(field, force, goal, weights));
    let mut ideas = sorted(ideas);

    // Every spot beyond a fort's wall means the same long way round, so one is enough to ask about.
    let mut beyond_wall = 0;
    ideas.retain(|idea| {
        let is_beyond = forts::is_walled_off(field, from, idea.item.at);
        beyond_wall += usize::from(is_beyond);
        !is_beyond || beyond_wall == 1
    });
    let best =
        best_when_measured(&ideas, field.shortlist(), |idea| measure(field, rules, force, choice, weights, idea));
    let Some(Advance { order, spot }) = best else { return press_on(field, force, choice, goal) };

    if field.skill == Skill::Hard
        && !field.is_aide
        && let Some(roll) = field.offered(force, Action::RollFirst)
        && field.threat(spot.at) > 0.0
    {
        let declared = order.values.into_iter().filter(|value| matches!(value, Value::Option(_)));
        return Some(filled(roll, declared).plainly("rolls first, to pick its ground when it knows how far it can go"));
    }
    Some(order.because(format!("{}, {}", spot.deed, field.purpose(force))))
}

/// A spot beyond a wall may be a long way round, and a short roll leaves the unit wherever it has got to.
fn measure(
    field: &Appraisal,
    rules: &Rules,
    force: &Force,
    choice: &Choice,
    weights: MoveWeights,
    &Scored { item: spot, score: gain }: &Scored<Spot>,
) -> Option<Scored<Advance>> {
    let from = force.unit.pose?.at;
    let order = march(choice, spot.at, facing_at(field, force, spot.at), formation_for(field, rules, force, spot.at)?);
    let march = measure_march(field, &order)?;
    let whole = &march.journey.route.path;
    let likely = whole.truncated(march.likely_distance(&rules.charts));

    let house = field.ground.find(TerrainKind::House, spot.at).map(|house| house.id);
    let stays_in = force.unit.house.is_some() && (house == force.unit.house || whole.length() < MIN_MOVE_FROM_A_HOUSE);
    if stays_in || whole.end().distance(from) <= MIN_MOVE {
        return None;
    }
    let short_by = (whole.length() - likely.length()).max(whole.end().distance(spot.at) - NEAR_THE_SPOT);
    let mut cost = short_by * weights.haste * SHORTFALL_SHARE;
    if short_by > MIN_MOVE {
        let extra_hits = (field.threat(likely.end()) - field.threat(spot.at)).max(0.0);
        cost += extra_hits * weights.threat_weight * CAUGHT_OUT_SHARE;
    }
    cost += risk(field, rules, force, &march.journey, &march.stop) * MISHAP;
    Some(Scored { item: Advance { order, spot }, score: gain - cost })
}

fn formation_for(field: &Appraisal, rules: &Rules, force: &Force, to: Point) -> Option<Formation> {
    let from = force.unit.pose?.at;
    Some(if drill::fears_horse(field, rules, force) {
        Formation::Square
    } else if field.is_beginner() {
        Formation::Column
    } else if field.room(force) < DEPLOYS_WITHIN || field.threat(to) > 0.0 || field.threat(from) > 0.0 {
        Formation::Skirmish
    } else {
        Formation::Column
    })
}

/// The way to face at a spot: towards the most exposed enemy in range.
fn facing_at(field: &Appraisal, force: &Force, at: Point) -> Option<Heading> {
    let apparent_distance = |enemy: &&Force| {
        let running = if enemy.is_steady { 0.0 } else { RUNAWAY_SEEMS_FURTHER };
        enemy.at.distance(at) - field.exposure(enemy.at, at) * EXPOSED_SEEMS_NEARER + running
    };
    let in_reach =
        field.enemies.iter().filter(|it| it.at.distance(at) < force.range + 1.0 && field.has_sight(at, it.at));
    Heading::between(at, min_by_score(in_reach, apparent_distance)?.at)
}

/// About how far the dice let it go, if they are down and fall short of a long move.
fn distance_rolled(field: &Appraisal, rules: &Rules, force: &Force, choice: &Choice, goal: Point) -> Option<Inches> {
    const CLEARLY_SHORT: Inches = 0.5;
    if !rules.has_rolled(force) {
        return None;
    }
    let march = measure_march(field, &march(choice, force.at.move_towards(goal, PROBE), None, Formation::Skirmish))?;
    let distance = march.likely_distance(&rules.charts);
    if distance < march.journey.route.path.length() - CLEARLY_SHORT { Some(distance.max(MIN_STRIDE)) } else { None }
}

/// Range makes no odds to a rifle, so troops who have a shot are in no hurry,
/// unless the clock is against them or they are getting the worst of it.
fn move_weights(field: &Appraisal, rules: &Rules, force: &Force, goal: Point) -> MoveWeights {
    let room = field.room(force);
    let hits_given = field.opportunity(force, force.at);
    let is_guarded = field.enemy_weight_within(GUARDED_WITHIN, goal) > force.weight * GUARD_SHARE;
    let can_take_its_time = is_guarded && !field.is_beginner() && !is_outshot(hits_given, field.threat(force.at));

    let mut haste = 1.0;
    let mut wariness = 1.0;
    if can_take_its_time && force.is_assaulting() && hits_given > 0.0 {
        haste = haste_in_a_firefight(field);
    }
    if can_take_its_time && room > TOO_NEAR_TO_WAIT && is_preparing_attack(field, rules, force) {
        haste *= HASTE_WHILE_WAITING;
        wariness = WARINESS_WHILE_WAITING;
    }

    let fire = field.weight(weights::FIELD_OF_FIRE);
    let mut weights = match force.role {
        Role::Guns if hits_given > 0.0 => MoveWeights { stride: 10.0, haste: 0.1, fire, threat_weight: 0.7 },
        Role::Guns => MoveWeights { stride: 10.0, haste: 0.5, fire, threat_weight: 0.7 },
        Role::Horse if is_guarded => MoveWeights { stride: 15.0, haste: haste * 0.8, fire, threat_weight: 1.6 },
        Role::Horse => MoveWeights { stride: 15.0, haste: haste * 0.8, fire, threat_weight: 0.6 },
        _ => MoveWeights { stride: 12.0, haste, fire, threat_weight: 0.6 },
    };
    weights.threat_weight *= wariness;
    if room > FAR_FROM_THE_ENEMY {
        weights.stride += LONGER_STRIDE;
    }
    weights
}

fn is_outshot(hits_given: f64, hits_taken: f64) -> bool {
    const BEARABLE_RATIO: f64 = 2.0;
    const BEARABLE_HITS: f64 = 2.0;
    hits_taken > hits_given * BEARABLE_RATIO + BEARABLE_HITS
}

fn haste_in_a_firefight(field: &Appraisal) -> f64 {
    const AT_LEISURE: f64 = 0.3;
    const UNDER_PRESSURE: f64 = 1.2;
    (AT_LEISURE + field.pressure() * UNDER_PRESSURE) * field.weight(weights::HASTE_IN_A_FIREFIGHT)
}

/// Whether there is time to wait for the rest of the army, or to let the guns work on an enemy who is under cover.
fn is_preparing_attack(field: &Appraisal, rules: &Rules, force: &Force) -> bool {
    let is_left_to_judge = !field.is_aide || rules.has_rolled(force);
    if !field.is_attacking() || !is_left_to_judge || field.pressure() >= UNHURRIED {
        return false;
    }
    let guns = |army: &[Force]| army.iter().filter(|it| is_artillery(it)).count();
    let is_enemy_covered = || field.enemies.iter().any(|enemy| field.exposure(enemy.at, field.main_body()) < 1.0);
    field.coming.len() > 1 || guns(&field.friends) > guns(&field.enemies) && is_enemy_covered()
}

/// With no better spot in sight and no shot from this one, it leaves finding the way to the umpire.
fn press_on(field: &Appraisal, force: &Force, choice: &Choice, goal: Point) -> Option<Idea> {
    let is_open = field.enemy_weight_within(BARRED_WITHIN, goal) < force.weight * GUARD_SHARE;
    let is_idle = (is_open || field.pressure() > HURRIED) && field.opportunity(force, force.at) == 0.0;
    if !is_idle || field.leash(force) <= field.stride || force.at.distance(goal) <= NEAR_THE_SPOT {
        return None;
    }
    let order = field.legal(march(choice, goal, None, Formation::Skirmish))?;
    Some(order.because(format!("presses on, {}", field.purpose(force))))
}

/// Marches onto the table or out of the mountains, and off to one side, leaving the road for those behind.
pub fn march_on(field: &Appraisal, force: &Force, choice: &Choice, goal: Point, rng: &mut AiRng) -> Option<Idea> {
    let from = force.unit.pose.map_or(force.at, |pose| pose.at);
    let ahead = Heading::between(from, goal)?;
    let distance = from.distance(goal).min(MARCH_DISTANCE);
    let spots = (0..MARCH_SPOTS).map(|_| {
        let heading = ahead.turned((rng.fraction() - 0.5) * MARCH_FAN);
        from + heading.vector() * (distance + rng.fraction() * MARCH_SCATTER)
    });
    for at in spots.chain([goal]) {
        let formation = if field.threat(at) > HEAVY_FIRE { Formation::Skirmish } else { Formation::Column };
        if let Some(order) = field.legal(march(choice, at, None, formation)) {
            return Some(order.because(format!("marches on and clears the road, {}", field.purpose(force))));
        }
    }
    None
}
