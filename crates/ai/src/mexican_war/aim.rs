//! What a unit's mission asks of it now: where to be, and how badly.

use adelante_engine::{Feature, Mission};
use adelante_geometry::{Inches, Point, min_by_score};

use super::post::Post;
use super::table::Table;
use super::troop::Troop;
use super::weights;
use crate::appraisal::Role;

/// What an inch nearer its goal is worth to an attack, and how much more when time has run out.
const HASTE: f64 = 0.03;
const LATE_HASTE: f64 = 0.06;
/// Idle defenders go to meet an enemy who comes this near a place.
const INTRUDES_WITHIN: Inches = 9.0;
/// Units this near a place, or each other, are in the same fight.
const AT_HAND: Inches = 14.0;

pub struct Aim<'a> {
    pub goal: Point,
    /// Within this of its goal, one spot serves as well as another.
    slack: Inches,
    /// What an inch nearer is worth.
    haste: f64,
    /// Nearer its goal than this, it would outrun the rest of the attack.
    nearest: Inches,
    /// A place that needs it, how near it must be, and what being there is worth.
    pub duty: Option<(&'a Feature, Inches, f64)>,
    /// How much it minds its own losses, against the enemy's.
    pub caution: f64,
    /// In words that can follow a verb.
    pub purpose: String,
}

impl<'a> Aim<'a> {
    pub fn of(table: &Table<'a>, troop: &Troop) -> Self {
        let (field, force, from) = (table.field, troop.force, troop.post.at);
        let post = match field.mission(force) {
            Some(Mission::Hold(at) | Mission::Reserve(at)) => at,
            _ => from,
        };
        let goal = field.goal(force).unwrap_or(post);
        let mut aim = Self {
            goal,
            slack: 3.0,
            haste: if field.is_aide { 0.2 } else { field.weight(weights::DRIFT) },
            nearest: 0.0,
            duty: duty(table, troop, goal),
            caution: (1.0 - field.temper.boldness * 0.3) * field.weight(weights::CAUTION),
            purpose: field.purpose(force),
        };
        if field.is_assaulting(force) {
            aim.assault(table, troop);
        } else if let Some(intruder) = intruder(table, troop) {
            (aim.goal, aim.slack) = (intruder.post.at, striking_distance(troop));
            aim.purpose = format!("to meet {}", intruder.name());
        }
        aim
    }

    fn assault(&mut self, table: &Table, troop: &Troop) {
        let (field, from) = (table.field, troop.post.at);
        self.nearest = from.distance(self.goal) - field.leash(troop.force);
        self.slack = 0.0;
        // A place is won by driving off whoever keeps it, and not by walking to its middle.
        let place =
            field.places().map(|(place, _)| place).find(|place| place.outline.distance_to_point(self.goal) < 1.0);
        let keeps = |foe: &&Troop| match place {
            Some(place) => place.outline.distance_to(foe.post.front) < table.numbers.contested_within + 1.0,
            None => foe.post.at.distance(self.goal) < table.numbers.contested_within,
        };
        let keepers = table.foes().filter(|foe| foe.is_steady()).filter(keeps);
        if let Some(keeper) = min_by_score(keepers, |foe| foe.post.at.distance(from)) {
            self.nearest = from.distance(keeper.post.at) - field.leash(troop.force);
            (self.goal, self.slack) = (keeper.post.at, striking_distance(troop));
        }
        let pressure = if field.is_attacking() { field.pressure() } else { 0.3 };
        let odds = field.enemy_weight_within(AT_HAND, self.goal) / field.own_weight_within(AT_HAND, from).max(1.0);
        // One who waits for the odds to be good for himself alone never goes in, though they are good for all together.
        self.caution *= (0.4 + odds * 0.4).min(1.0) * (1.0 - pressure * 0.5);
        self.haste = HASTE + LATE_HASTE * pressure * pressure + f64::from(field.is_aide) * 0.03;
    }

    /// How well a spot serves the mission.
    pub fn served_at(&self, post: &Post) -> f64 {
        let distance = post.at.distance(self.goal);
        let duty = self.duty.filter(|_| self.is_on_duty_at(post)).map_or(0.0, |(.., worth)| worth);
        let way_to_duty = self.duty.map_or(0.0, |(place, within, worth)| {
            (place.outline.distance_to_point(post.at) - within).max(0.0) * worth * 0.03
        });
        duty - way_to_duty - self.haste * ((distance - self.slack).max(0.0) + (self.nearest - distance).max(0.0) * 2.0)
    }

    pub fn is_on_duty_at(&self, post: &Post) -> bool {
        self.duty.is_some_and(|(place, within, _)| place.outline.distance_to_point(post.at) <= within)
    }

    pub fn way_to_go(&self, from: Point) -> Inches {
        (from.distance(self.goal) - self.slack).max(0.0)
    }
}

/// How near an enemy a unit must be to do him harm.
fn striking_distance(troop: &Troop) -> Inches {
    if troop.range() > 0.0 { (troop.range() - 1.5).clamp(2.0, 10.0) } else { troop.sheet.pace * 0.7 }
}

/// The enemy whom a defender with nothing to do should go and meet.
fn intruder<'a>(table: &'a Table, troop: &Troop) -> Option<&'a Troop<'a>> {
    let field = table.field;
    if field.is_aide || field.is_attacking() || field.skill.is_beginner() || troop.is_gun() {
        return None;
    }
    let reach = INTRUDES_WITHIN + field.temper.boldness * 5.0;
    let is_close = |foe: &&Troop| field.places().any(|(place, _)| place.outline.distance_to_point(foe.post.at) < reach);
    let intruder = min_by_score(table.foes().filter(|foe| foe.is_steady()).filter(is_close), |it| {
        it.post.at.distance(troop.post.at)
    });
    intruder.filter(|_| troop.role() == Role::Horse || table.distance_to_foe(troop.post.at) > troop.range() + 2.0)
}

/// A place of its side's that is short of guards, or one of the enemy's that wants only a unit to stand in it.
fn duty<'a>(table: &Table<'a>, troop: &Troop, goal: Point) -> Option<(&'a Feature, Inches, f64)> {
    let (field, reach) = (table.field, if table.field.is_aide { 1.0 } else { AT_HAND });
    let near = field.places().filter(|(place, _)| place.outline.distance_to_point(goal) < reach);
    let (place, is_ours) = min_by_score(near, |(place, _)| place.outline.distance_to_point(troop.post.at))?;
    let within = |troops: &[Troop], reach: &dyn Fn(&Troop) -> Inches| {
        let others = troops.iter().filter(|it| it.is_steady() && it.id != troop.id);
        others.filter(|it| place.outline.distance_to(it.post.front) <= reach(it)).count()
    };
    if is_ours {
        let worth = [1.5, 0.3, 0.08].get(within(&table.friends, &|_| table.numbers.contested_within))?;
        (within(&table.enemies, &|foe| foe.sheet.pace * 1.5) > 0).then_some((
            place,
            table.numbers.contested_within - 0.5,
            *worth,
        ))
    } else {
        let worth = [1.5, 0.3, 0.1].get(within(&table.enemies, &|_| table.numbers.contested_within))?;
        (within(&table.friends, &|_| 0.0) == 0).then_some((place, 0.0, *worth))
    }
}
