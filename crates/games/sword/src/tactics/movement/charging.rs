//! Whether to charge, and whom.

use super::orders::risk;
use crate::rules::movement::allowance::AVERAGE_FACE;
use crate::rules::movement::charge::Charge;
use crate::tactics::prelude::*;

/// A charge that is less likely than this to reach only leaves its men bunched in the open.
const FAIR_CHANCE: f64 = 0.5;
const BEGINNERS_FAIR_CHANCE: f64 = 0.3;
/// How much full pressure takes off that chance, and off the odds that an assault needs.
const PRESSURE_ON_CHANCE: f64 = 0.3;
const PRESSURE_ON_ODDS: f64 = 0.45;
/// The odds that horse needs when it is not assaulting.
const HORSE_ODDS: f64 = 0.45;
/// How much full boldness takes off any odds.
const BOLDNESS_ON_ODDS: f64 = 0.1;
/// Under this much pressure, a charge at worse odds than these is put down to the clock.
const SHORT_OF_TIME: f64 = 0.6;
const LONG_ODDS: f64 = 0.35;

/// It does not think of charging anyone who is further than this beyond an average roll.
const BEYOND_AVERAGE: Inches = 2.0;
/// An enemy is in the way unless he is this much further from the goal than the unit is.
const OUT_OF_THE_WAY: Inches = 8.0;
/// Runaways are left to run, unless they are this near the goal and could rally on it.
const RALLIES_ON_THE_GOAL: Inches = 10.0;
/// How much further off each ordinary man makes an enemy seem, in making the shortlist.
const DAUNTING: Inches = 0.4;
/// What winning any melee is worth, besides the weight of the loser.
const A_WIN: f64 = 8.0;
/// A friend who has charged and is this near an enemy has reached him.
const REACHED: Inches = 3.0;
/// Chargers of this many times an enemy's weight, and so much more, need no help. The unit can fire instead.
const ENOUGH_TIMES: f64 = 4.0;
const ENOUGH_MORE: f64 = 4.0;

/// A charge that is good enough.
struct Candidate<'a> {
    order: Order,
    enemy: &'a Force<'a>,
    /// The friends who have already reached him.
    helpers: usize,
    /// The chance of winning, once it has reached.
    outlook: f64,
    /// Its chance of reaching and winning, over the chance that was wanted.
    margin: f64,
}

pub fn choose(field: &Appraisal, rules: &Rules, force: &Force, goal: Option<Point>) -> Option<Idea> {
    let choice = field.offered(force, Action::Charge)?;
    let formation = if force.role == Role::Horse { Formation::Line } else { Formation::Column };
    let order_at = |enemy: &Force| filled(choice, [Value::Unit(enemy.unit.id), Value::Option(formation.key())]);
    let enemies = targets(choice).iter().filter_map(|id| field.enemy(*id));
    let enemies = enemies.filter(|enemy| is_worth_a_thought(rules, force, enemy, goal));

    if field.is_beginner() {
        let enemy = min_by_score(enemies, |enemy| gap(force, enemy))?;
        let order = order_at(enemy);
        if field.measure::<Charge>(&order)?.chance <= BEGINNERS_FAIR_CHANCE {
            return None;
        }
        return Some(order.plainly(format!("charges {}, the nearest enemy", field.name(enemy))));
    }

    let likeliest = best_first(enemies, |enemy| -(gap(force, enemy) + enemy.weight * DAUNTING));
    let mut charges = Vec::new();
    for Scored { item: enemy, .. } in likeliest.into_iter().take(field.shortlist() - 1) {
        charges.extend(measure(field, rules, force, enemy, order_at(enemy)));
    }
    let charge = best(charges, |charge| charge.margin * (A_WIN + charge.enemy.weight))?.item;
    let why = reason(field, &charge);
    Some(charge.order.plainly(why))
}

fn reason(field: &Appraisal, charge: &Candidate) -> String {
    let name = field.name(charge.enemy);
    if !charge.enemy.is_steady {
        format!("charges {name} before they can rally")
    } else if charge.helpers > 0 {
        format!("joins the charge on {name}")
    } else if charge.outlook < LONG_ODDS && field.pressure() > SHORT_OF_TIME {
        format!("charges {name} at long odds, as time is short")
    } else {
        format!("charges {name}, with odds of {:.0}% if it gets there", charge.outlook * 100.0)
    }
}

/// How far off a charge by troops of some role is to be reckoned with.
pub fn charge_reach(rules: &Rules, role: Role) -> Inches {
    let chart = &rules.charts.movement;
    let row = if role == Role::Horse { &chart.horse } else { &chart.foot };
    let dice = f64::from(row.loose.max(row.line)) + f64::from(chart.charge_dice);
    dice * AVERAGE_FACE + BEYOND_AVERAGE
}

fn is_worth_a_thought(rules: &Rules, force: &Force, enemy: &Force, goal: Option<Point>) -> bool {
    let reach = charge_reach(rules, force.role);
    let is_in_the_way = goal.is_none_or(|goal| enemy.at.distance(goal) < force.at.distance(goal) + OUT_OF_THE_WAY);
    let matters = enemy.is_steady || goal.is_some_and(|goal| enemy.at.distance(goal) < RALLIES_ON_THE_GOAL);
    matters && is_in_the_way && gap(force, enemy) < reach
}

/// By eye, from the nearest man of one unit to the nearest of another.
fn gap(force: &Force, enemy: &Force) -> Inches {
    nearest_man(force, enemy.at).distance(nearest_man(enemy, force.at))
}

fn nearest_man(force: &Force, to: Point) -> Point {
    min_by_score(force.unit.bases().map(|base| base.at()), |at| at.distance(to)).unwrap_or(force.at)
}

fn measure<'a>(
    field: &Appraisal,
    rules: &Rules,
    force: &Force,
    enemy: &'a Force<'a>,
    order: Order,
) -> Option<Candidate<'a>> {
    let helpers: Vec<&Force> =
        field.friends.iter().filter(|it| rules.is_charging(it) && gap(it, enemy) < REACHED).collect();
    if helpers.iter().map(|helper| helper.weight).sum::<f64>() > enemy.weight * ENOUGH_TIMES + ENOUGH_MORE {
        return None;
    }
    let charge: Charge = field.measure(&order)?;
    let reaches = charge.chance * (1.0 - risk(field, rules, force, &charge.journey, &charge.stop));
    if reaches < FAIR_CHANCE - PRESSURE_ON_CHANCE * field.pressure() * field.pressure() {
        return None;
    }

    let helpers = helpers.len();
    let outlook = rules.melees.prospects(field.table, &charge).wins;
    let wins =
        outlook * left_by_the_volley(field, force, enemy, helpers) + field.weight(weights::HELP) * helpers as f64;
    let margin = reaches * wins.min(1.0) - odds_wanted(field, force, enemy);
    if margin > 0.0 { Some(Candidate { order, enemy, helpers, outlook, margin }) } else { None }
}

/// The chance of reaching and winning that it wants. The attacker takes longer odds as time runs out, and
/// troops at their post leave it only for a sure thing.
fn odds_wanted(field: &Appraisal, force: &Force, enemy: &Force) -> f64 {
    let usual = if force.is_assaulting() {
        field.weight(weights::ASSAULT_ODDS) - PRESSURE_ON_ODDS * field.pressure()
    } else if force.role == Role::Horse {
        HORSE_ODDS
    } else if field.exposure(force.at, enemy.at) < 1.0 {
        field.weight(weights::SALLY_ODDS_FROM_COVER)
    } else {
        field.weight(weights::SALLY_ODDS)
    };
    usual - field.personality.boldness * BOLDNESS_ON_ODDS
}

/// The share of its odds that the volley which meets a charge leaves it. Only a veteran allows for that volley.
fn left_by_the_volley(field: &Appraisal, force: &Force, enemy: &Force, helpers: usize) -> f64 {
    /// Chargers are in close order, and so are hit this much more often.
    const BUNCHED: f64 = 1.2;
    /// Losing the first tenth of the men makes little odds.
    const UNSCATHED: f64 = 1.1;
    const MIN_LEFT: f64 = 0.5;
    if field.skill != Skill::Hard {
        return 1.0;
    }
    let hits = enemy.firepower * BUNCHED / (1.0 + helpers as f64);
    (UNSCATHED - hits / strength(force)).clamp(MIN_LEFT, 1.0)
}
