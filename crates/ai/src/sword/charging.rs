//! Whether to charge, and whom.

use adelante_engine::{Order, Value};
use adelante_geometry::{Inches, Point, min_by_score};
use adelante_rules::sword::{Action, Formation, Marker};

use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};
use crate::preview::{chance, risk};
use crate::skill::Skill;
use crate::view::{filled, targets};

/// A charge that is less likely than this to reach only leaves its men bunched in the open.
const FAIR_CHANCE: f64 = 0.5;

fn gap(force: &Force, enemy: &Force) -> Inches {
    let nearest = |of: &Force, to: Point| {
        min_by_score(of.unit.figures.iter().map(|figure| figure.base.at()), |at| at.distance(to)).unwrap_or(of.at)
    };
    nearest(force, enemy.at).distance(nearest(enemy, force.at))
}

/// The chance of reaching and winning that it wants. The attacker takes longer odds as time runs out, and
/// troops at their post leave it only for a sure thing.
fn odds_wanted(field: &Appraisal, force: &Force, enemy: &Force) -> f64 {
    let usual = match (field.is_assaulting(force), force.role) {
        (true, _) => field.weight(weights::ASSAULT_ODDS) - 0.45 * field.pressure(),
        (false, Role::Horse) => 0.45,
        (false, _) if field.exposure(force.at, enemy.at) < 1.0 => field.weight(weights::SALLY_ODDS_FROM_COVER),
        (false, _) => field.weight(weights::SALLY_ODDS),
    };
    usual - field.temper.boldness * 0.1
}

pub fn choose(field: &Appraisal, force: &Force, goal: Option<Point>) -> Option<Idea> {
    let choice = field.offered(force, Action::Charge)?;
    let (shape, reach) = if force.role == Role::Horse { (Formation::Line, 23.0) } else { (Formation::Column, 16.0) };
    let is_worth_it = |enemy: &&Force| {
        let is_in_the_way = goal.is_none_or(|goal| enemy.at.distance(goal) < force.at.distance(goal) + 8.0);
        // Runaways are left to run, unless they could rally on the objective.
        let matters = enemy.is_steady || goal.is_some_and(|goal| enemy.at.distance(goal) < 10.0);
        targets(choice).contains(&enemy.unit.id) && matters && is_in_the_way && gap(force, enemy) < reach
    };
    let mut near: Vec<&Force> = field.enemies.iter().filter(is_worth_it).collect();
    let order = |enemy: &Force| filled(choice, [Value::Unit(enemy.unit.id), Value::Option(shape.key())]);
    if field.skill.is_beginner() {
        let enemy = min_by_score(near, |enemy| gap(force, enemy))?;
        let (order, _) = field.tried(order(enemy)).filter(|(_, preview)| chance(preview) > 0.3)?;
        return Some(order.plainly(format!("charges {}, the nearest enemy", enemy.unit.name)));
    }
    near.sort_by(|a, b| (gap(force, a) + a.weight * 0.4).total_cmp(&(gap(force, b) + b.weight * 0.4)));
    let likeliest = near.into_iter().take(field.skill.shortlist() - 1);
    let charges = likeliest.filter_map(|enemy| weigh(field, force, enemy, order(enemy)));
    let Charge { order, enemy, help, outlook, .. } = min_by_score(charges, |it| -it.margin * (8.0 + it.enemy.weight))?;
    let name = &enemy.unit.name;
    Some(order.plainly(match () {
        () if !enemy.is_steady => format!("charges {name} before they can rally"),
        () if help > 0 => format!("joins the charge on {name}"),
        () if outlook < 0.35 && field.pressure() > 0.6 => format!("charges {name} at long odds, as time is short"),
        () => format!("charges {name}, with odds of {:.0}% if it gets there", outlook * 100.0),
    }))
}

struct Charge<'a> {
    order: Order,
    enemy: &'a Force<'a>,
    /// The friends who have already reached him.
    help: usize,
    outlook: f64,
    /// Its chance of reaching and winning, over the chance that was wanted.
    margin: f64,
}

/// A charge as the umpire measures it, if it is good enough.
fn weigh<'a>(field: &Appraisal, force: &Force, enemy: &'a Force<'a>, order: Order) -> Option<Charge<'a>> {
    let helpers = || field.friends.iter().filter(|it| it.unit.has(&Marker::Charging.key()) && gap(it, enemy) < 3.0);
    // Enough is enough: it can fire instead.
    if helpers().map(|it| it.weight).sum::<f64>() > enemy.weight * 4.0 + 4.0 {
        return None;
    }
    let (order, preview) = field.tried(order)?;
    let (help, outlook) = (helpers().count(), preview.outlook?);
    let wins = outlook * after_the_volley(field, force, enemy, help) + field.weight(weights::HELP) * help as f64;
    // A unit that will not budge without its leader loses nothing by being asked.
    let mishap = if force.unit.has(&Marker::Leaderless.key()) { 0.0 } else { risk(&preview) };
    let reaches = chance(&preview) * (1.0 - mishap);
    let margin = reaches * wins.min(1.0) - odds_wanted(field, force, enemy);
    let is_good = reaches >= FAIR_CHANCE - 0.3 * libm::pow(field.pressure(), 2.0) && margin > 0.0;
    is_good.then_some(Charge { order, enemy, help, outlook, margin })
}

/// The umpire's odds leave out the volley that meets a charge, and only an expert allows for it.
fn after_the_volley(field: &Appraisal, force: &Force, enemy: &Force, help: usize) -> f64 {
    if field.skill != Skill::Hard {
        return 1.0;
    }
    (1.1 - enemy.firepower * 1.2 / (1.0 + help as f64) / f64::from(force.unit.strength.max(1))).clamp(0.5, 1.0)
}
