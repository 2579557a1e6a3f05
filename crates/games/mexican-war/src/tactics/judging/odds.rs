//! What a volley or a charge is worth, given the rules' odds for it.

use crate::rules::combat::charge::is_flank_attack;
use crate::rules::combat::factors::{Situation, chance_of_most};
use crate::rules::fire::{FireDice, Load, Row};
use crate::rules::morale::chance_to_pass;
use crate::tactics::prelude::*;

/// The share of a unit's worth that falling back costs, and how much more if it is sure to fail its rally.
const RETREAT: f64 = 0.2;
const SLOW_RALLY: f64 = 0.2;
/// What is left of that cost for a unit that is falling back already.
const FURTHER_RETREAT: f64 = 0.5;
/// The share of a unit's worth that casualties alone can take.
const BLEEDING: f64 = 0.75;
/// The share of the pairs that the loser of a close combat usually loses.
const LOSERS_PAIRS: f64 = 0.75;

/// A unit as it would stand somewhere, with the officer's bonus that it would have there.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub survey: &'a Survey<'a>,
    pub troop: &'a Troop,
    pub post: Post,
    pub bonus: f64,
}

/// What some dice are likely to do.
#[derive(Clone, Copy, Default)]
pub struct ExpectedFire {
    pub hits: f64,
    pub any_hit: f64,
}

impl ExpectedFire {
    pub fn of(dice: FireDice) -> Self {
        Self { hits: dice.mean_hits(), any_hit: dice.chance_of_any_hit() }
    }

    /// As if it came only so often.
    pub fn part(self, share: f64) -> Self {
        Self { hits: self.hits * share, any_hit: self.any_hit * share }
    }

    pub fn and(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, any_hit: 1.0 - (1.0 - self.any_hit) * (1.0 - other.any_hit) }
    }

    /// The hits to expect, given that there is at least one.
    fn hits_if_any(self) -> f64 {
        if self.any_hit > 0.0 { self.hits / self.any_hit } else { 0.0 }
    }
}

impl Survey<'_> {
    pub fn as_it_stands<'a>(&'a self, troop: &'a Troop) -> Placed<'a> {
        Placed { survey: self, troop, post: troop.post, bonus: troop.bonus }
    }
}

impl Placed<'_> {
    /// Its chance in a morale test.
    pub fn passes(&self) -> f64 {
        if self.troop.is_officer() {
            return 1.0;
        }
        chance_to_pass(&self.survey.rules.charts, self.troop.rating + self.bonus)
    }

    /// The same, when it is hit or charged.
    pub fn stands(&self) -> f64 {
        if self.troop.is_officer() || self.post.shelter == Shelter::Open {
            return self.passes();
        }
        let charts = &self.survey.rules.charts;
        chance_to_pass(charts, self.troop.rating + self.bonus + f64::from(charts.morale.cover_bonus))
    }

    /// What one failed test costs, after so many more casualties. If they leave it worn, that is the unit.
    pub fn shaking(&self, casualties: f64) -> f64 {
        let mut retreat = RETREAT + SLOW_RALLY * (1.0 - self.passes());
        if self.troop.is_falling_back {
            retreat *= FURTHER_RETREAT;
        }
        let short_of_worn = f64::from(self.troop.losses_until_worn) - casualties;
        let rout_chance = (1.0 - short_of_worn).clamp(0.0, 1.0);
        self.troop.worth * (rout_chance + (1.0 - rout_chance) * retreat)
    }

    /// A unit is usually lost somewhere between being worn and losing its last man.
    fn bleeding(&self, hits: f64) -> f64 {
        let men_to_lose = f64::from(self.troop.strength + self.troop.losses_until_worn) / 2.0;
        self.troop.worth * (hits / (men_to_lose + 1.0)).min(1.0) * BLEEDING
    }

    /// What some fire would cost it, with `stake` more for being shaken.
    pub fn harm(&self, fire: ExpectedFire, stake: f64) -> f64 {
        let shaking = self.shaking(fire.hits_if_any());
        fire.any_hit * (1.0 - self.stands()) * (shaking + stake) + self.bleeding(fire.hits)
    }

    /// What losing a close combat of so many pairs costs. Guns are taken and officers fall.
    fn defeat(&self, pairs: f64) -> f64 {
        if self.troop.is_gun() || self.troop.is_officer() {
            return self.troop.worth;
        }
        self.shaking((pairs * LOSERS_PAIRS).ceil())
    }

    pub fn is_flanked_by(&self, charger: &Placed) -> bool {
        !self.troop.is_officer() && is_flank_attack(charger.post.at, self.post.pose(), self.post.formation)
    }

    fn situation(&self) -> Situation {
        Situation {
            is_in_village: self.post.shelter == Shelter::Village,
            is_in_square: self.post.formation == Formation::Square && !self.troop.is_in_house,
            is_flanked: false,
            is_falling_back: self.troop.is_falling_back,
        }
    }

    /// Its chance of winning most of the pairs, if it charges.
    fn wins_against(&self, target: &Placed) -> f64 {
        let survey = self.survey;
        let defence = Situation { is_flanked: target.is_flanked_by(self), ..target.situation() };
        let fighters = &survey.rules.fighters;
        let pairs = fighters.pairs_in(survey.body(self.troop), self.situation(), survey.body(target.troop), defence);
        chance_of_most(&survey.rules.charts, &pairs)
    }

    /// What a charge that goes in gains, less what it loses. It meets `fire`, and then has a chance of `wins`.
    pub fn clash(&self, target: &Placed, fire: ExpectedFire, wins: f64, stake: f64) -> f64 {
        let stands = target.stands();
        let arrives = 1.0 - fire.any_hit * (1.0 - self.passes());
        let pairs = f64::from(self.troop.stands.min(target.troop.stands));
        let blood = target.bleeding(pairs * wins) - self.bleeding(pairs * (1.0 - wins));
        let combat = wins * (target.defeat(pairs) + stake) - (1.0 - wins) * self.defeat(pairs) + blood;
        (1.0 - stands) * (target.shaking(0.0) + stake) + stands * (arrives * combat - self.harm(fire, 0.0))
    }

    /// The same, if nobody but the target fires at it.
    pub fn lone_clash(&self, target: &Placed, stake: f64) -> f64 {
        self.clash(target, target.reception(self), self.wins_against(target), stake)
    }

    /// The fire with which it would meet a charge.
    fn reception(&self, charger: &Placed) -> ExpectedFire {
        let troop = self.troop;
        if !troop.is_steady() || troop.is_limbered || troop.range == 0.0 || self.is_flanked_by(charger) {
            return ExpectedFire::default();
        }
        self.fire(0.0, self.stands_abreast(), Row::TroopsOpen)
    }

    pub(super) fn stands_abreast(&self) -> u32 {
        if self.post.formation == Formation::Line { self.troop.stands } else { 1 }
    }

    /// The fire of so many of its stands, at some range.
    pub(super) fn fire(&self, range: Inches, stands: u32, row: Row) -> ExpectedFire {
        let rules = self.survey.rules;
        let firer = self.survey.body(self.troop);
        let load = Load::at(range, rules.profiles.of(firer));
        ExpectedFire::of(rules.gunnery.dice(firer, load, stands as usize, row))
    }
}
