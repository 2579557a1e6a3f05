//! The charges that are worth a thought, as the rules measure them.

use adelante_ai::manoeuvre::{self, ChargeOdds};

use super::mover::ORDINARY_UNIT;
use super::orders::risk;
use crate::rules::movement::allowance::AVERAGE_FACE;
use crate::rules::movement::charge::Charge;
use crate::tactics::prelude::*;

/// A charge that is less likely than this to reach only leaves its men bunched in the open.
const FAIR_CHANCE: f64 = 0.25;
/// A unit with less than this share of its target's weight thinks of charging only for a goal.
const HOPELESS: f64 = 0.8;
/// What a beginner thinks any charge is worth.
const TEMPTING: f64 = 0.3;
/// The chance of reaching and winning at which a charge breaks even.
const EVEN_ODDS: f64 = 0.55;
/// What clearing the way adds for an attack with no time to spare, which loses nothing by charging at long odds.
const DO_OR_DIE: f64 = 1.8;
/// It does not think of charging anyone who is further than this beyond an average roll.
const BEYOND_AVERAGE: Inches = 2.0;
/// How much further off each ordinary man makes an enemy seem, in making the shortlist.
const DAUNTING: Inches = 0.4;
/// What winning any melee is worth, besides the weight of the loser; and the share of all that for men who are running.
const A_WIN: f64 = 8.0;
const ON_RUNAWAYS: f64 = 0.4;
/// A friend who has charged and is this near an enemy has reached him.
const REACHED: Inches = 3.0;
/// Chargers of this many times an enemy's weight, and so much more, need no help. The unit can fire instead.
const ENOUGH_TIMES: f64 = 4.0;
const ENOUGH_MORE: f64 = 4.0;

pub fn likeliest(field: &Appraisal, rules: &Rules, force: &Force) -> Vec<manoeuvre::Charge> {
    let Some(choice) = field.offered(force, Action::Charge) else { return Vec::new() };
    let enemies = targets(choice).iter().filter_map(|id| field.enemy(*id));
    let in_reach = enemies.filter(|enemy| gap(force, enemy) < charge_reach(rules, force.role));
    let daunting = if field.is_beginner() { 0.0 } else { DAUNTING };
    let likeliest = best_first(in_reach, |enemy| -(gap(force, enemy) + enemy.weight * daunting));
    let tried = likeliest.into_iter().take(field.shortlist() + 1);
    tried
        .filter_map(|enemy| measure(field, rules, force, choice, enemy.item))
        .take(field.shortlist().div_ceil(2))
        .collect()
}

/// How far off a charge by troops of some role is to be reckoned with.
pub fn charge_reach(rules: &Rules, role: Role) -> Inches {
    let chart = &rules.charts.movement;
    let row = if role == Role::Horse { &chart.horse } else { &chart.foot };
    let dice = f64::from(row.loose.max(row.line)) + f64::from(chart.charge_dice);
    dice * AVERAGE_FACE + BEYOND_AVERAGE
}

/// By eye, from the nearest man of one unit to the nearest of another.
fn gap(force: &Force, enemy: &Force) -> Inches {
    nearest_man(force, enemy.at).distance(nearest_man(enemy, force.at))
}

fn nearest_man(force: &Force, to: Point) -> Point {
    min_by_score(force.unit.bases().map(|base| base.at()), |at| at.distance(to)).unwrap_or(force.at)
}

fn measure(
    field: &Appraisal,
    rules: &Rules,
    force: &Force,
    choice: &Choice,
    enemy: &Force,
) -> Option<manoeuvre::Charge> {
    let helpers: Vec<&Force> =
        field.friends.iter().filter(|it| rules.is_charging(it) && gap(it, enemy) < REACHED).collect();
    if helpers.iter().map(|helper| helper.weight).sum::<f64>() > enemy.weight * ENOUGH_TIMES + ENOUGH_MORE {
        return None;
    }
    let is_hopeless = enemy.is_steady && helpers.is_empty() && force.weight < enemy.weight * HOPELESS;
    if is_hopeless && !field.is_in_the_way(enemy) && !field.is_beginner() {
        return None;
    }
    let formation = if force.role == Role::Horse { Formation::Line } else { Formation::Column };
    let order = filled(choice, [Value::Unit(enemy.unit.id), Value::Option(formation.key())]);
    let charge: Charge = field.measure(&order)?;
    let reaches = charge.chance * (1.0 - risk(field, rules, force, &charge.journey, &charge.stop));
    if reaches < FAIR_CHANCE {
        return None;
    }

    let outlook = rules.melees.prospects(field.table, &charge).wins;
    let with_help =
        outlook * left_by_the_volley(force, enemy, helpers.len()) + field.dial(Dials::Help) * helpers.len() as f64;
    let wins = reaches * with_help.min(1.0);
    let prize = (A_WIN + enemy.weight) * if enemy.is_steady { 1.0 } else { ON_RUNAWAYS };
    // A large unit that is beaten by a small one loses only a few men.
    let stake = A_WIN + force.weight.min(enemy.weight);
    let mut gain = (wins * (1.0 - EVEN_ODDS) * prize - (1.0 - wins) * EVEN_ODDS * stake) / ORDINARY_UNIT;
    if field.is_attacking() && force.is_assaulting() && field.is_in_the_way(enemy) {
        gain += DO_OR_DIE * field.pressure() * wins.sqrt();
    }

    let name = field.name(enemy);
    let why = if field.is_beginner() {
        format!("charges {name}, the nearest enemy")
    } else if !enemy.is_steady {
        format!("charges {name} before they can rally")
    } else if !helpers.is_empty() {
        format!("joins the charge on {name}")
    } else {
        format!("charges {name}, with odds of {:.0}% if it gets there", outlook * 100.0)
    };
    let odds = ChargeOdds { target: enemy.unit.id, wins, gain: if field.is_beginner() { TEMPTING } else { gain } };
    Some(manoeuvre::Charge {
        idea: order.plainly(why),
        odds,
        end: charge.journey.route.path.end(),
        fire_taken: 0.0,
        is_known_to_be_legal: true,
    })
}

/// The share of its odds that the volley which meets a charge leaves it.
fn left_by_the_volley(force: &Force, enemy: &Force, helpers: usize) -> f64 {
    /// Chargers are in close order, and so are hit this much more often.
    const BUNCHED: f64 = 1.2;
    /// Losing the first tenth of the men makes little odds.
    const UNSCATHED: f64 = 1.1;
    const MIN_LEFT: f64 = 0.5;
    let hits = enemy.firepower * BUNCHED / (1.0 + helpers as f64);
    (UNSCATHED - hits / strength(force)).clamp(MIN_LEFT, 1.0)
}
