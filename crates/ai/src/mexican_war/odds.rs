//! What a volley or a charge is likely to do, from the printed charts. It is for spots that the umpire cannot yet be asked about.

use adelante_engine::chance;
use adelante_geometry::{Inches, Segment};
use adelante_rules::mexican_war::Formation;

use super::post::{Post, Shelter};
use super::table::Table;
use super::troop::{Mettle, Troop};
use crate::appraisal::Role;

/// A stand's arc, with a little for the width of its target.
const ARC: f64 = 50.0;
/// From the middles of two stands to their edges.
const BASES: Inches = 0.9;

/// A unit as it would stand somewhere, with the officer's bonus that it would have there.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub troop: &'a Troop<'a>,
    pub post: Post,
    pub bonus: f64,
}

/// What some dice are likely to do.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Effect {
    pub hits: f64,
    pub any_hit: f64,
}

impl Effect {
    pub fn and(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, any_hit: 1.0 - (1.0 - self.any_hit) * (1.0 - other.any_hit) }
    }
}

impl<'a> Placed<'a> {
    pub fn now(troop: &'a Troop<'a>) -> Self {
        Self { troop, post: troop.post, bonus: troop.bonus }
    }

    pub fn passes(&self) -> f64 {
        if self.troop.is_officer() { 1.0 } else { (self.troop.rating + self.bonus).min(5.0) / 6.0 }
    }

    /// What one failed test costs. At a rating of 1, or when already falling back, that is the unit.
    pub fn shaking(&self) -> f64 {
        let troop = self.troop;
        let share =
            if troop.is_shaken || troop.rating < 1.5 { 1.0 } else { 0.15 + (1.6 - self.passes()) * 0.8 / troop.rating };
        troop.worth * share
    }

    fn bleeding(&self, hits: f64) -> f64 {
        self.troop.worth * (hits / (f64::from(self.troop.force.unit.strength) + 1.0)).min(1.0) * 0.75
    }

    /// What some fire would cost it, with `stake` more for being shaken.
    pub fn harm(&self, fire: Effect, stake: f64) -> f64 {
        fire.any_hit * (1.0 - self.passes()) * (self.shaking() + stake) + self.bleeding(fire.hits)
    }

    /// What losing a close combat costs. Guns are taken and officers fall.
    fn defeat(&self) -> f64 {
        if self.troop.is_gun() || self.troop.is_officer() { self.troop.worth } else { self.shaking() }
    }

    /// What it adds to its die against an enemy, a won tie being worth half a point.
    fn edge(&self, enemy: &Troop) -> f64 {
        let troop = self.troop;
        let own = match troop.mettle {
            Mettle::Militia => -1.0,
            Mettle::Ordinary => 0.0,
            Mettle::Strong => 1.0,
            Mettle::Lancers if matches!(enemy.role(), Role::Horse | Role::Staff) => 0.5,
            Mettle::Lancers | Mettle::Best => 1.5,
        };
        let wounds = if troop.is_gun() { troop.force.unit.full_strength - troop.force.unit.strength } else { 0 };
        let is_square = self.post.formation == Formation::Square && troop.force.unit.inside.is_none();
        own + f64::from(is_square) + f64::from(self.post.shelter == Shelter::Village) * 0.5
            - f64::from(troop.is_shaken)
            - f64::from(wounds)
    }

    pub fn is_flanked_by(&self, charger: &Self) -> bool {
        self.post.formation != Formation::Square && !self.troop.is_officer() && !self.post.faces(charger.post.at, 45.0)
    }

    /// Its chance of winning most of the pairs, if it charges.
    pub fn wins_against(&self, target: &Self) -> f64 {
        let lead = self.edge(target.troop) - target.edge(self.troop) + f64::from(target.is_flanked_by(self)) * 2.0;
        let pairs = self.troop.stands.min(target.troop.stands) as usize;
        let each = (0.5 + lead * 0.18 - lead * lead.abs() * 0.012).clamp(0.02, 0.98);
        chance::at_least(&chance::successes(std::iter::repeat_n(each, pairs)), pairs / 2 + 1)
    }

    /// What a charge that goes in gains, less what it loses. It meets `fire`, and then has a chance of `wins`.
    pub fn charge(&self, target: &Self, fire: Effect, wins: f64, stake: f64) -> f64 {
        let (stands, arrives) = (target.passes(), 1.0 - fire.any_hit * (1.0 - self.passes()));
        let pairs = f64::from(self.troop.stands.min(target.troop.stands));
        let blood = target.bleeding(pairs * wins) - self.bleeding(pairs * (1.0 - wins));
        let combat = wins * (target.defeat() + stake) - (1.0 - wins) * self.defeat() + blood;
        (1.0 - stands) * (target.shaking() + stake) + stands * (arrives * combat - self.harm(fire, 0.0))
    }

    /// The fire with which it would meet a charge.
    pub fn reception(&self, charger: &Self) -> Effect {
        let troop = self.troop;
        let dice = match self.post.formation {
            _ if !troop.is_steady() || troop.force.range == 0.0 || self.is_flanked_by(charger) => 0,
            _ if troop.is_gun() => 4,
            Formation::Line => troop.stands,
            _ => 1,
        };
        throw(troop, dice, false, false)
    }
}

fn throw(firer: &Troop, dice: u32, is_at_gun: bool, is_covered: bool) -> Effect {
    let faces = match (firer.is_american, is_at_gun, is_covered) {
        (true, false, false) => 3.0,
        (true, true, false) | (true, false, true) => 2.0,
        (false, false, false) => 2.0 + f64::from(firer.is_gun()),
        _ => 1.0,
    };
    let each: f64 = faces / 6.0;
    Effect { hits: f64::from(dice) * each, any_hit: 1.0 - (1.0 - each).powi(dice as i32) }
}

impl Table<'_> {
    /// A shot from where the firer stands; or, given a `step`, after it has turned and come so much nearer.
    pub fn shot(&self, firer: &Placed, target: &Placed, step: Option<Inches>) -> Option<Effect> {
        let (troop, from, to) = (firer.troop, &firer.post, &target.post);
        let (range, slack) = (troop.range(), BASES + step.unwrap_or(0.0));
        if range == 0.0 || target.troop.is_officer() || from.at.distance(to.at) > range + slack + 4.5 {
            return None;
        }
        let (axis, eye) = (Segment::new(from.at, to.at), from.is_high || to.is_high);
        let is_near_axis = |it: &&Troop| {
            it.id != troop.id
                && it.id != target.troop.id
                && it.post.is_high >= eye
                && axis.distance_to_point(it.post.at) < 4.5
        };
        let may_mask = self.friends.iter().chain(&self.enemies).filter(|_| step.is_none());
        let masks: Vec<Segment> = may_mask.filter(is_near_axis).map(|it| it.post.front).collect();
        let muzzles = if from.formation == Formation::Line { troop.stands } else { 1 };
        let bears = |stand: &u32| {
            let muzzle = from.front.at(if muzzles > 1 { f64::from(*stand) / f64::from(muzzles - 1) } else { 0.5 });
            [to.front.nearest(muzzle), to.front.from, to.front.to].into_iter().any(|mark| {
                let line = Segment::new(muzzle, mark);
                let is_in_arc = || {
                    step.is_some() || from.formation == Formation::Square || from.facing.is_within(ARC, line.heading())
                };
                line.length() <= range + slack && is_in_arc() && masks.iter().all(|mask| mask.distance_to(line) > 0.7)
            })
        };
        let stands = (0..muzzles).filter(bears).count() as u32;
        if stands == 0 || !self.field.has_sight(from.at, to.at) {
            return None;
        }
        let is_canister = to.front.distance_to_point(from.at) <= troop.canister + slack + 0.3;
        let dice = if troop.is_gun() { 2 + 2 * u32::from(is_canister) } else { stands };
        Some(throw(troop, dice, target.troop.is_gun(), self.country.is_covered(to, from.at)))
    }

    /// What a charge is worth to the charger, allowing for his test to go in, if he is within a move of the target.
    pub fn charge(&self, charger: &Placed, target: &Placed, stake: f64) -> Option<f64> {
        let (troop, from, to) = (charger.troop, &charger.post, &target.post);
        let can_charge = matches!(troop.role(), Role::Foot | Role::Horse) && from.formation != Formation::Square;
        if !can_charge || from.at.distance(to.at) > troop.pace + 4.0 {
            return None;
        }
        let contact = to.front.nearest(from.at);
        let is_barred = troop.role() == Role::Horse && target.troop.force.unit.inside.is_some();
        if is_barred
            || from.at.distance(contact) - BASES > troop.pace
            || self.country.effort(from.at, contact) - 1.3 > troop.pace
        {
            return None;
        }
        Some(charger.passes() * charger.charge(target, target.reception(charger), charger.wins_against(target), stake))
    }
}
