//! What a unit's mission asks of it now: where to be, and how badly.

use adelante_geometry::Bounds;

use crate::tactics::prelude::*;

/// Within this of its post, one spot serves as well as another.
const SLACK: Inches = 3.0;
/// What an inch nearer its goal is worth to an attack, and how much more when time has run out.
const HASTE: f64 = 0.03;
const LATE_HASTE: f64 = 0.06;
/// What it is worth under a human's mission, and what such a mission adds to an attack's.
const AIDES_HASTE: f64 = 0.2;
const AIDES_ADDED_HASTE: f64 = 0.03;
/// An inch ahead of the rest of the attack is as bad as so many behind.
const OUTRUNNING: f64 = 2.0;
/// The share of its caution that the boldest general drops, and that full pressure does.
const BOLD_DISREGARD: f64 = 0.3;
const PRESSED_DISREGARD: f64 = 0.5;
/// The share of its caution that an attack keeps against nobody, and how much more at even odds.
const UNOPPOSED_CAUTION: f64 = 0.4;
const CAUTION_FOR_ODDS: f64 = 0.4;
/// The pressure on a defender who counter-attacks.
const COUNTER_ATTACK_PRESSURE: f64 = 0.3;
/// Idle defenders go to meet an enemy who comes this near a place, and the boldest go this much further.
const INTRUDES_WITHIN: Inches = 9.0;
const BOLD_SALLY: Inches = 5.0;
/// Foot is idle if every enemy is this far out of its range.
const WELL_OUT_OF_RANGE: Inches = 2.0;
/// Units this near a place, or each other, are in the same fight.
const AT_HAND: Inches = 14.0;
/// A goal or an enemy that misses a place by less than this is at it.
const NEAR_ENOUGH: Inches = 1.0;
/// What guarding a place is worth, by the guards that it has already.
const GUARDING: [f64; 3] = [1.5, 0.3, 0.08];
/// What standing in the enemy's is worth, by the units that he has contesting it.
const OCCUPYING: [f64; 3] = [1.5, 0.3, 0.1];
/// A place needs guards when an enemy is within so many moves.
const THREAT_MOVES: f64 = 1.5;
/// A guard stands this far inside the distance at which it contests a place.
const GUARD_MARGIN: Inches = 0.5;
/// The share of a duty's worth that each inch still to go takes off.
const DUTY_PULL: f64 = 0.03;
/// Troops that shoot go this far inside their range, and end between these distances from the enemy.
const INSIDE_RANGE: Inches = 1.5;
const MIN_STRIKING_DISTANCE: Inches = 2.0;
const MAX_STRIKING_DISTANCE: Inches = 10.0;
/// Those that do not shoot go to within this share of a move.
const CHARGING_DISTANCE: f64 = 0.7;

pub struct Task<'a> {
    pub goal: Point,
    /// Within this of its goal, one spot serves as well as another.
    slack: Inches,
    /// What an inch nearer is worth.
    haste: f64,
    /// Nearer its goal than this, it would outrun the rest of the attack.
    nearest: Inches,
    pub duty: Option<Duty<'a>>,
    /// How much it minds its own losses, against the enemy's.
    pub caution: f64,
    intruder: Option<&'a Troop>,
}

/// A place that needs a unit.
#[derive(Clone, Copy)]
pub struct Duty<'a> {
    pub place: &'a Feature,
    /// How near it must be.
    within: Inches,
    worth: f64,
}

impl<'a> Task<'a> {
    pub fn of(survey: &'a Survey<'a>, troop: &Troop) -> Self {
        let field = survey.field;
        let force = survey.force(troop);
        let station = match force.mission {
            Some(Mission::Hold(at) | Mission::Reserve(at)) => at,
            _ => troop.post.at,
        };
        let goal = field.goal(force).unwrap_or(station);
        let mut task = Self {
            goal,
            slack: SLACK,
            haste: if field.is_aide { AIDES_HASTE } else { field.weight(weights::DRIFT) },
            nearest: 0.0,
            duty: duty(survey, troop, goal),
            caution: (1.0 - field.personality.boldness * BOLD_DISREGARD) * field.weight(weights::CAUTION),
            intruder: None,
        };
        if force.is_assaulting() {
            task.assault(survey, troop);
        } else if let Some(intruder) = intruder(survey, troop) {
            task.goal = intruder.post.at;
            task.slack = striking_distance(troop);
            task.intruder = Some(intruder);
        }
        task
    }

    fn assault(&mut self, survey: &Survey, troop: &Troop) {
        let field = survey.field;
        let from = troop.post.at;
        self.slack = 0.0;
        // A place is won by driving off whoever keeps it, and not by walking to its middle.
        let keepers = keepers(survey, self.goal).into_iter().filter(|foe| foe.is_steady());
        if let Some(keeper) = min_by_score(keepers, |foe| foe.distance_to(from)) {
            self.goal = keeper.post.at;
            self.slack = striking_distance(troop);
        }
        self.nearest = from.distance(self.goal) - field.leash(survey.force(troop));

        let pressure = if field.is_attacking() { field.pressure() } else { COUNTER_ATTACK_PRESSURE };
        let odds = field.enemy_weight_within(AT_HAND, self.goal) / field.own_weight_within(AT_HAND, from).max(1.0);
        // One who waits for the odds to be good for himself alone never goes in, though they are good for all together.
        self.caution *= (UNOPPOSED_CAUTION + odds * CAUTION_FOR_ODDS).min(1.0) * (1.0 - pressure * PRESSED_DISREGARD);
        self.haste = HASTE + LATE_HASTE * pressure * pressure + f64::from(field.is_aide) * AIDES_ADDED_HASTE;
    }

    /// In words that can follow a verb.
    pub(super) fn purpose(&self, survey: &Survey, troop: &Troop) -> String {
        match self.intruder {
            Some(intruder) => format!("to meet {}", survey.name(intruder)),
            None => survey.field.purpose(survey.force(troop)),
        }
    }

    /// How well a spot serves the mission.
    pub fn served_at(&self, post: &Post) -> f64 {
        let too_far = self.way_to_go(post.at);
        let too_near = (self.nearest - post.at.distance(self.goal)).max(0.0);
        self.duty.map_or(0.0, |duty| duty.served_at(post)) - self.haste * (too_far + too_near * OUTRUNNING)
    }

    pub fn way_to_go(&self, from: Point) -> Inches {
        (from.distance(self.goal) - self.slack).max(0.0)
    }
}

impl Duty<'_> {
    pub fn is_done_at(&self, post: &Post) -> bool {
        self.way_to_go(post) <= 0.0
    }

    fn served_at(&self, post: &Post) -> f64 {
        let way_to_go = self.way_to_go(post);
        if way_to_go <= 0.0 { self.worth } else { -way_to_go * self.worth * DUTY_PULL }
    }

    fn way_to_go(&self, post: &Post) -> Inches {
        self.place.outline.distance_to_point(post.at) - self.within
    }
}

/// The box that holds the middle of every unit whose front is within reach of a place.
fn surroundings(survey: &Survey, place: &Feature, reach: Inches) -> Bounds {
    place.outline.bounds().grown(reach + survey.spread)
}

/// The enemy who stand at a goal, or contest the place that it is in.
fn keepers<'a>(survey: &'a Survey, goal: Point) -> Vec<&'a Troop> {
    let contested_within = survey.rules.charts.victory.contested_within;
    let mut places = survey.field.places().map(|(place, _)| place);
    let Some(place) = places.find(|place| place.outline.distance_to_point(goal) < NEAR_ENOUGH) else {
        return survey.foes_within(contested_within, goal).collect();
    };
    let reach = contested_within + NEAR_ENOUGH;
    let near = survey.troops_in(survey.field.side.enemy(), surroundings(survey, place, reach));
    near.filter(|foe| place.outline.distance_to(foe.post.front) < reach).collect()
}

/// How near an enemy a unit must be to do him harm.
fn striking_distance(troop: &Troop) -> Inches {
    if troop.range > 0.0 {
        (troop.range - INSIDE_RANGE).clamp(MIN_STRIKING_DISTANCE, MAX_STRIKING_DISTANCE)
    } else {
        troop.pace * CHARGING_DISTANCE
    }
}

/// The enemy whom a defender with nothing to do should go and meet.
fn intruder<'a>(survey: &'a Survey, troop: &Troop) -> Option<&'a Troop> {
    let field = survey.field;
    if field.is_aide || field.is_attacking() || field.is_beginner() || troop.is_gun() {
        return None;
    }
    if troop.role != Role::Horse && survey.distance_to_foe(troop.post.at) <= troop.range + WELL_OUT_OF_RANGE {
        return None;
    }
    let reach = INTRUDES_WITHIN + field.personality.boldness * BOLD_SALLY;
    let mut intruders = Vec::new();
    for (place, _) in field.places() {
        let near = survey.troops_in(field.side.enemy(), place.outline.bounds().grown(reach));
        intruders.extend(near.filter(|foe| foe.is_steady() && place.outline.distance_to_point(foe.post.at) < reach));
    }
    min_by_score(intruders, |foe| foe.distance_to(troop.post.at))
}

/// A place of its side's that is short of guards, or one of the enemy's that wants only a unit to stand in it.
fn duty<'a>(survey: &Survey<'a>, troop: &Troop, goal: Point) -> Option<Duty<'a>> {
    let field = survey.field;
    let reach = if field.is_aide { NEAR_ENOUGH } else { AT_HAND };
    let near = field.places().filter(|(place, _)| place.outline.distance_to_point(goal) < reach);
    let (place, is_ours) = min_by_score(near, |(place, _)| place.outline.distance_to_point(troop.post.at))?;

    let steady_near = |side, reach| {
        let troops = survey.troops_in(side, surroundings(survey, place, reach));
        troops.filter(|other| other.is_steady() && other.id != troop.id)
    };
    let gap = |other: &Troop| place.outline.distance_to(other.post.front);
    let count_within = |side, reach| steady_near(side, reach).filter(|other| gap(other) <= reach).count();
    let contested_within = survey.rules.charts.victory.contested_within;
    if is_ours {
        let worth = *GUARDING.get(count_within(field.side, contested_within))?;
        let mut foes = steady_near(field.side.enemy(), survey.rules.paces.longest() * THREAT_MOVES);
        let is_threatened = foes.any(|foe| gap(foe) <= foe.pace * THREAT_MOVES);
        is_threatened.then_some(Duty { place, within: contested_within - GUARD_MARGIN, worth })
    } else {
        let worth = *OCCUPYING.get(count_within(field.side.enemy(), contested_within))?;
        (count_within(field.side, 0.0) == 0).then_some(Duty { place, within: 0.0, worth })
    }
}
