//! When to charge, and when a shot is worth its points.

use adelante_engine::{Order, Preview, Value};
use adelante_geometry::{Segment, least};
use adelante_rules::santa_anna::{Action, Marker};

use super::Turn;
use crate::appraisal::risk;
use crate::view::{centre, filled, targets};

/// How many of its nearest targets a unit asks the umpire about.
const SHORTLIST: usize = 3;
/// An enemy this near is shot at with whatever there is.
const POINT_BLANK: f64 = 12.0;

/// The furthest that troops at their post will come out to charge.
const SALLY: f64 = 12.0;

fn hits(preview: &Preview) -> f64 {
    preview.distribution.as_ref().map_or(0.0, |hits| hits.mean())
}

/// The legal orders of one kind against the nearest few targets, each with whether its target is steady.
fn attacks(turn: &Turn, action: Action) -> Vec<(Order, Preview, bool)> {
    let Some(choice) = turn.choice(action) else { return Vec::new() };
    let mut enemies: Vec<_> =
        turn.field.enemies.iter().filter(|enemy| targets(choice).contains(&enemy.unit.id)).collect();
    enemies.sort_by(|a, b| a.at.distance(turn.force.at).total_cmp(&b.at.distance(turn.force.at)));
    let tried = enemies.into_iter().take(SHORTLIST).filter_map(|enemy| {
        turn.field
            .tried(filled(choice, [Value::Unit(enemy.unit.id)]))
            .map(|(order, preview)| (order, preview, enemy.is_steady))
    });
    tried.collect()
}

/// Fires at a charger if that is likely to hurt, and pursues when the odds are good.
pub fn answer(turn: &Turn) -> Option<Order> {
    let tried = |action| turn.field.tried(turn.choice(action)?.order(Vec::new()));
    let reply = tried(Action::FireAtCharger).filter(|(_, preview)| hits(preview) > 0.4 || turn.is_gun());
    let pursuit = || tried(Action::Pursue).filter(|(_, preview)| turn.goal.is_some() && preview.outlook > Some(0.6));
    reply.or_else(pursuit).map(|(order, _)| order)
}

/// The attacker takes longer odds as time runs out. Troops at their post leave it only for a sure thing.
pub fn charge(turn: &Turn) -> Option<Order> {
    if turn.goal.is_none() && turn.field.urgency(turn.force.unit) > SALLY {
        return None;
    }
    let good_enough = if turn.goal.is_some() { 0.5 - 0.4 * turn.field.pressure() } else { 0.75 };
    let worth = |(_, preview, is_steady): &(Order, Preview, bool)| {
        preview.outlook.unwrap_or(0.0) - risk(preview) * 0.1 - if *is_steady { 0.0 } else { 0.3 }
    };
    least(attacks(turn, Action::Charge), |charge| -worth(charge))
        .filter(|charge| worth(charge) > good_enough)
        .map(|(order, ..)| order)
}

/// Aiming costs one point and at least doubles the dice, so it aims whenever there is time.
pub fn shoot(turn: &Turn) -> Option<Order> {
    let worth = |(_, preview, is_steady): &(Order, Preview, bool)| {
        hits(preview) * if *is_steady { 1.0 } else { 0.3 } - risk(preview) * 3.0
    };
    let shots = [Action::Fire, Action::Roundshot].into_iter().flat_map(|action| attacks(turn, action));
    let best = least(shots, |shot| -worth(shot))?;
    let is_pressed = turn.field.urgency(turn.force.unit) < POINT_BLANK;
    let will_aim = !turn.has(Marker::Aimed) && (turn.points > 1 || !is_pressed);
    let wanted = match (turn.goal, turn.has(Marker::FirstVolley)) {
        _ if turn.is_gun() || is_pressed && turn.goal.is_none() => 0.25,
        (Some(_), _) if is_pressed => 0.8,
        (Some(_), _) => 1.5 + turn.field.pressure() * 2.0,
        (None, true) => 1.5,
        (None, false) => 0.5,
    };
    let is_worth_it = worth(&best) * if will_aim { 2.0 } else { 1.0 } >= wanted;
    is_worth_it.then(|| turn.press(Action::Aim).filter(|_| will_aim).unwrap_or(best.0))
}

/// A gun with nothing better to do batters the tall wall between it and its objective.
pub fn batter(turn: &Turn) -> Option<Order> {
    let (choice, line) = (turn.choice(Action::Batter)?, Segment::new(centre(turn.force.unit), turn.goal?));
    let crossings = turn
        .field
        .view
        .ground
        .walls
        .iter()
        .filter(|wall| wall.kind.is_tall())
        .filter_map(|wall| line.crossing(wall.line));
    let spot = line.at(least(crossings, |fraction| *fraction)?);
    turn.field.tried(filled(choice, [Value::Point(spot)])).map(|(order, _)| order)
}
