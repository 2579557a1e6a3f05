//! When to charge.

use super::prelude::*;
use crate::rules::charge::{charging_of, defender};
use crate::rules::melee::Score;

/// The chances of winning that a charge needs: a beginner's, one on a town, and one that guards a town at the last.
const BEGINNERS_ODDS: f64 = 0.2;
const STORMING_ODDS: f64 = 0.28;
const VETERANS_STORMING_ODDS: f64 = 0.38;
const SPOILING_ODDS: f64 = 0.3;

/// A charge whose odds are good enough, if there is a way to make it.
struct Candidate<'a> {
    charger: &'a Force<'a>,
    target: &'a Force<'a>,
    /// Over the odds needed.
    margin: f64,
    purpose: &'static str,
}

/// The least chance of winning for which a charge is worth its die, and what it is for. A garrison stays where it is.
fn odds_needed(field: &Appraisal, rules: &Rules, force: &Force, enemy: &Force) -> Option<(f64, &'static str)> {
    if place_of(field, force).is_some() || field.is_aide && !force.is_assaulting() {
        return None;
    }
    if field.is_beginner() {
        return Some((BEGINNERS_ODDS, "because it is within reach"));
    }
    let is_hard = field.skill == Skill::Hard;
    let is_late = bounds_left(field) < 3;
    let boldness = field.personality.boldness * 0.1;
    if place_of(field, enemy).is_some() {
        if is_late {
            return Some((0.0, "while there is still time"));
        }
        let odds = if is_hard { VETERANS_STORMING_ODDS } else { STORMING_ODDS - boldness };
        return Some((odds, "to win it early and wear its garrison down"));
    }
    if is_hard && bounds_left(field) < 2 && threatens_a_place(field, rules, enemy) {
        return Some((SPOILING_ODDS, "to throw it beyond charging the town"));
    }
    if is_hard && is_late && field.places().any(|(_, is_ours)| !is_ours) {
        return None;
    }
    Some((field.weight(weights::CHARGE_ODDS) - boldness, "with the odds on its side"))
}

/// Bids aside.
fn chance_of_winning(field: &Appraisal, rules: &Rules, charger: &Body, target: &Body) -> f64 {
    let charging = charging_of(charger, target);
    let defender = defender(field.table, charger, charging).unwrap_or(target);
    let attack = Score::of_attacker(&rules.charts, &rules.brigades, charger, charging);
    attack.chance_to_beat(&Score::of_defender(&rules.charts, &rules.brigades, defender))
}

fn candidates<'a>(field: &'a Appraisal, rules: &Rules, charger: &'a Force, dead_ends: &DeadEnds) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for &id in field.offered(charger, Action::Charge).map_or(&[][..], targets) {
        if !dead_ends.contains(&(charger.unit.id, Some(id)))
            && let Some(target) = field.enemy(id)
            && let Some((needed, purpose)) = odds_needed(field, rules, charger, target)
        {
            let margin = chance_of_winning(field, rules, charger.unit, target.unit) - needed;
            candidates.push(Candidate { charger, target, margin, purpose });
        }
    }
    candidates.retain(|candidate| candidate.margin >= 0.0);
    candidates
}

pub fn would_charge(field: &Appraisal, rules: &Rules, force: &Force, dead_ends: &DeadEnds) -> bool {
    !candidates(field, rules, force, dead_ends).is_empty()
}

/// The best charge that is worth making.
pub fn charge(field: &Appraisal, rules: &Rules, dead_ends: &mut DeadEnds) -> Option<Idea> {
    let chargers = field.in_hand().filter(|force| rules.may_move(force));
    let mut charges: Vec<Candidate> = chargers.flat_map(|force| candidates(field, rules, force, dead_ends)).collect();
    charges.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    for Candidate { charger, target, purpose, .. } in charges {
        let order = filled(field.offered(charger, Action::Charge)?, [Value::Unit(target.unit.id)]);
        if let Some(order) = field.legal(order) {
            let name = place_of(field, target).map_or(field.name(target), Feature::title);
            return Some(order.because(format!("charges {name}, {purpose}")));
        }
        dead_ends.push((charger.unit.id, Some(target.unit.id)));
    }
    None
}
