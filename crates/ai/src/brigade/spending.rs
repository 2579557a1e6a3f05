//! The division commander's points, which go to the fight for the places.

use adelante_engine::{Choice, CommandView, FieldKind, Order, Subject, Value};
use adelante_geometry::least;
use adelante_rules::brigade::{Action, Marker};

use super::{is_battery, place_of};
use crate::appraisal::{Appraisal, Force};
use crate::luck::Luck;
use crate::view::filled;

/// A brigade this low is propped up wherever it is.
const NEARLY_SPENT: u32 = 10;

/// The order that spends points, if this is a question of points and they are worth spending.
pub fn spend(field: &Appraisal, luck: &mut Luck) -> Option<Order> {
    bid(field, luck).or_else(|| steady(field)).or_else(|| top_up(field))
}

/// The most that a choice allows.
fn most(choice: &Choice) -> u32 {
    choice
        .fields
        .iter()
        .find_map(|it| if let FieldKind::Number { max, .. } = it.kind { Some(max) } else { None })
        .unwrap_or(0)
}

/// How much of a pool one occasion deserves: little at first, and all of it in the last bound.
fn share(field: &Appraisal) -> f64 {
    0.08 + 0.92 * field.pressure().powi(4)
}

/// It bids only for a place, and never the same way twice.
fn bid(field: &Appraisal, luck: &mut Luck) -> Option<Order> {
    let choice = field.choice(Subject::Side, Action::Bid)?;
    let is_fighting = |force: &&Force| force.unit.has(&Marker::Fighting.key());
    let mut fighters = field.friends.iter().chain(&field.enemies).filter(is_fighting);
    let is_for_a_place = fighters.any(|force| place_of(field, force).is_some()) || field.places().next().is_none();
    let points = (f64::from(most(choice)) * share(field) * (0.5 + luck.fraction())).round() as u32;
    (is_for_a_place && points > 0).then(|| filled(choice, [Value::Number(points.min(most(choice)))]))
}

/// Morale points hold a garrison in place, and carry a charge home.
fn steady(field: &Appraisal) -> Option<Order> {
    field.friends.iter().find_map(|force| {
        let choice = field.choice(Subject::Unit(force.unit.id), Action::Test)?;
        let is_garrison = place_of(field, force).is_some() && !is_battery(force);
        let is_needed = is_garrison || force.unit.has(&Marker::Charging.key()) && field.pressure() > 0.7;
        let points = (f64::from(most(choice)) * (share(field) + 0.2).min(1.0)).ceil() as u32;
        is_needed.then(|| filled(choice, [Value::Number(points)]))
    })
}

/// Efficiency points go to a brigade that is nearly spent, or else, later on, to one that holds a place.
fn top_up(field: &Appraisal) -> Option<Order> {
    let choice = field.choice(Subject::Side, Action::TopUp)?;
    let holds_a_place = |brigade: &CommandView| {
        field.friends.iter().any(|force| brigade.units.contains(&force.unit.id) && place_of(field, force).is_some())
    };
    let wants = field.view.scene.commands.iter().filter(|brigade| brigade.side == field.side).filter_map(|brigade| {
        let (level, start) = brigade.gauge.filter(|(level, _)| *level > 0)?;
        let floor = match holds_a_place(brigade) {
            _ if field.view.turn + 1 >= field.view.scenario.turns => start,
            true => (f64::from(start) * field.pressure()) as u32,
            false => 0,
        };
        Some((brigade, floor.max(NEARLY_SPENT).min(start).checked_sub(level).filter(|points| *points > 0)?))
    });
    let (brigade, points) = least(wants, |(brigade, _)| -f64::from(holds_a_place(brigade)))?;
    let named = choice.fields.iter().find_map(|it| match &it.kind {
        FieldKind::Option { options, .. } => options.iter().find(|(_, label)| *label == brigade.name),
        _ => None,
    });
    let to = named.map(|(key, _)| Value::Option(key.clone()));
    Some(filled(choice, [Value::Number(points.min(most(choice)))].into_iter().chain(to)))
}
