//! What a volley or a charge is likely to do, from the charts. It is for spots that the umpire cannot yet be asked about.

use adelante_engine::chance;
use adelante_geometry::{Inches, Segment};
use adelante_rules::mexican_war::Formation;
use adelante_rules::mexican_war::particulars::Edge;

use super::post::{Post, Shelter};
use super::table::Table;
use super::troop::Troop;
use crate::appraisal::Role;

/// The degrees that the width of a target adds to a stand's arc.
const WIDTH: f64 = 5.0;
/// From the middles of two stands to their edges.
const BASES: Inches = 0.9;
/// The share of a unit's worth that falling back costs, and how much more if it is sure to fail its rally.
const RETREAT: f64 = 0.2;
const SLOW_RALLY: f64 = 0.2;
/// What is left of that cost for a unit that is falling back already.
const FURTHER_RETREAT: f64 = 0.5;
/// The share of the pairs that the loser of a close combat usually loses.
const LOSERS_PAIRS: f64 = 0.75;

/// A unit as it would stand somewhere, with the officer's bonus that it would have there.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub troop: &'a Troop<'a>,
    pub post: Post,
    pub bonus: f64,
}

/// What some dice are likely to do.
#[derive(Clone, Copy, Default)]
pub struct Effect {
    pub hits: f64,
    pub any_hit: f64,
}

impl Effect {
    /// As if it came only so often.
    pub fn part(self, share: f64) -> Self {
        Self { hits: self.hits * share, any_hit: self.any_hit * share }
    }

    /// The hits to expect, given that there is at least one.
    fn hits_if_any(self) -> f64 {
        if self.any_hit > 0.0 { self.hits / self.any_hit } else { 0.0 }
    }

    pub fn and(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, any_hit: 1.0 - (1.0 - self.any_hit) * (1.0 - other.any_hit) }
    }
}

impl<'a> Placed<'a> {
    pub fn now(troop: &'a Troop<'a>) -> Self {
        Self { troop, post: troop.post, bonus: troop.bonus }
    }

    pub fn passes(&self) -> f64 {
        let highest = f64::from(self.troop.numbers.always_fails.clamp(1, 7) - 1);
        if self.troop.is_officer() { 1.0 } else { (self.troop.rating + self.bonus).min(highest) / 6.0 }
    }

    /// What one failed test costs, after so many more casualties. If they leave it worn, that is the unit.
    pub fn shaking(&self, casualties: f64) -> f64 {
        let troop = self.troop;
        let mut retreat = RETREAT + SLOW_RALLY * (1.0 - self.passes());
        if troop.is_shaken {
            retreat *= FURTHER_RETREAT;
        }
        let short_of_worn = f64::from(troop.sheet.losses_until_worn) - casualties;
        let rout_chance = (1.0 - short_of_worn).clamp(0.0, 1.0);
        troop.worth * (rout_chance + (1.0 - rout_chance) * retreat)
    }

    /// A unit is usually lost somewhere between being worn and losing its last man.
    fn bleeding(&self, hits: f64) -> f64 {
        let troop = self.troop;
        let men_to_lose = f64::from(troop.force.unit.strength + troop.sheet.losses_until_worn) / 2.0;
        troop.worth * (hits / (men_to_lose + 1.0)).min(1.0) * 0.75
    }

    /// What some fire would cost it, with `stake` more for being shaken.
    pub fn harm(&self, fire: Effect, stake: f64) -> f64 {
        let shaking = self.shaking(fire.hits_if_any());
        fire.any_hit * (1.0 - self.passes()) * (shaking + stake) + self.bleeding(fire.hits)
    }

    /// What losing a close combat of so many pairs costs. Guns are taken and officers fall.
    fn defeat(&self, pairs: f64) -> f64 {
        if self.troop.is_gun() || self.troop.is_officer() {
            return self.troop.worth;
        }
        self.shaking((pairs * LOSERS_PAIRS).ceil())
    }

    /// What it adds to its die against an enemy. Ties count only if it takes them from foot and horse alike.
    fn edge(&self, enemy: &Troop) -> f64 {
        let (troop, sheet) = (self.troop, self.troop.sheet);
        let line = sheet.edges[usize::from(matches!(enemy.role(), Role::Horse | Role::Staff))];
        let own = Edge { wins_ties: sheet.edges.iter().all(|line| line.wins_ties), ..line };
        let wounds = if troop.is_gun() { troop.force.unit.full_strength - troop.force.unit.strength } else { 0 };
        let is_square = self.post.formation == Formation::Square && troop.force.unit.inside.is_none();
        points(own, true)
            + points(sheet.in_square, is_square)
            + points(sheet.in_village, self.post.shelter == Shelter::Village)
            + points(sheet.falling_back, troop.is_shaken)
            + f64::from(troop.numbers.each_casualty) * f64::from(wounds)
    }

    pub fn is_flanked_by(&self, charger: &Self) -> bool {
        self.post.formation != Formation::Square && !self.troop.is_officer() && !self.post.faces(charger.post.at, 45.0)
    }

    /// Its chance of winning most of the pairs, if it charges.
    pub fn wins_against(&self, target: &Self) -> f64 {
        let lead = self.edge(target.troop)
            - target.edge(self.troop)
            - points(target.troop.sheet.flanked, target.is_flanked_by(self));
        let pairs = self.troop.stands.min(target.troop.stands) as usize;
        let each = (0.5 + lead * 0.18 - lead * lead.abs() * 0.012).clamp(0.02, 0.98);
        chance::at_least(&chance::successes(std::iter::repeat_n(each, pairs)), pairs / 2 + 1)
    }

    /// What a charge that goes in gains, less what it loses. It meets `fire`, and then has a chance of `wins`.
    pub fn charge(&self, target: &Self, fire: Effect, wins: f64, stake: f64) -> f64 {
        let (stands, arrives) = (target.passes(), 1.0 - fire.any_hit * (1.0 - self.passes()));
        let pairs = f64::from(self.troop.stands.min(target.troop.stands));
        let blood = target.bleeding(pairs * wins) - self.bleeding(pairs * (1.0 - wins));
        let combat = wins * (target.defeat(pairs) + stake) - (1.0 - wins) * self.defeat(pairs) + blood;
        (1.0 - stands) * (target.shaking(0.0) + stake) + stands * (arrives * combat - self.harm(fire, 0.0))
    }

    /// The fire with which it would meet a charge.
    pub fn reception(&self, charger: &Self) -> Effect {
        let troop = self.troop;
        let dice = match self.post.formation {
            _ if !troop.is_steady() || troop.force.range == 0.0 || self.is_flanked_by(charger) => 0,
            _ if troop.is_gun() => troop.sheet.canister_dice.into(),
            Formation::Line => troop.stands * u32::from(troop.sheet.dice),
            _ => troop.sheet.dice.into(),
        };
        throw(troop, dice, false, false)
    }
}

/// What a line of the close-combat chart is worth if it applies, a won tie being half a point.
fn points(edge: Edge, applies: bool) -> f64 {
    if applies { f64::from(edge.plus) + f64::from(edge.wins_ties) * 0.5 } else { 0.0 }
}

fn throw(firer: &Troop, dice: u32, is_at_gun: bool, is_covered: bool) -> Effect {
    let each = firer.sheet.hits[usize::from(is_at_gun)][usize::from(is_covered)];
    Effect { hits: f64::from(dice) * each, any_hit: 1.0 - libm::pow(1.0 - each, dice.into()) }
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
                    step.is_some()
                        || from.formation == Formation::Square
                        || from.facing.is_within(self.numbers.arc + WIDTH, line.heading())
                };
                line.length() <= range + slack && is_in_arc() && masks.iter().all(|mask| mask.distance_to(line) > 0.7)
            })
        };
        let stands = (0..muzzles).filter(bears).count() as u32;
        if stands == 0 || !self.field.has_sight(from.at, to.at) {
            return None;
        }
        let is_canister = to.front.distance_to_point(from.at) <= troop.sheet.canister + slack + 0.3;
        let dice = match troop.is_gun() {
            true => u32::from(if is_canister { troop.sheet.canister_dice } else { troop.sheet.dice }),
            false => stands * u32::from(troop.sheet.dice),
        };
        Some(throw(troop, dice, target.troop.is_gun(), self.country.is_covered(to, from.at)))
    }

    /// What a charge is worth to the charger, allowing for his test to go in, if he is within a move of the target.
    pub fn charge(&self, charger: &Placed, target: &Placed, stake: f64) -> Option<f64> {
        let (troop, from, to) = (charger.troop, &charger.post, &target.post);
        let can_charge = matches!(troop.role(), Role::Foot | Role::Horse) && from.formation != Formation::Square;
        if !can_charge || from.at.distance(to.at) > troop.sheet.pace + 4.0 {
            return None;
        }
        let contact = to.front.nearest(from.at);
        let is_barred = troop.role() == Role::Horse && target.troop.force.unit.inside.is_some();
        if is_barred
            || from.at.distance(contact) - BASES > troop.sheet.pace
            || self.country.effort(from.at, contact) - 1.3 > troop.sheet.pace
        {
            return None;
        }
        Some(charger.passes() * charger.charge(target, target.reception(charger), charger.wins_against(target), stake))
    }
}
