//! Tactics for the `brigade` rule set: it shares out each brigade's dice, and spends the three pools.

mod marching;
mod spending;

use adelante_engine::{Feature, Model, Order, Subject, Value};
use adelante_geometry::least;
use adelante_rules::brigade::{Action, Marker};

use crate::appraisal::{Appraisal, Force};
use crate::general::Tactics;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::view::{filled, targets};

/// The least chance of winning for which it charges a place that it wants, and anybody else.
const WORTH_STORMING: f64 = 0.15;
const WORTH_CHARGING: f64 = 0.62;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Tactician {}

impl Tactics for Tactician {
    const STRIDE: f64 = 6.0;
    const FORESIGHT: usize = 1200;

    fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        self.order(field, luck).map(|order| order.because("follows the plan"))
    }
}

impl Tactician {
    fn order(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        // Those who mean to stay fire first, since nobody fires into a melee. A unit that moves may still fire after.
        (spending::spend(field, luck))
            .or_else(|| shoot(field, |force| !wants_its_move(field, force)))
            .or_else(|| charge(field))
            .or_else(|| marching::march(field))
            .or_else(|| shoot(field, |_| true))
    }
}

fn wants_its_move(field: &Appraisal, force: &Force) -> bool {
    field.choice(Subject::Unit(force.unit.id), Action::Move).is_some() && marching::errand(field, force).is_some()
}

/// The place being fought for that a unit is in.
fn place_of<'a>(field: &Appraisal<'a>, force: &Force) -> Option<&'a Feature> {
    field.places().map(|(place, _)| place).find(|place| place.outline.contains(force.at))
}

fn is_battery(force: &Force) -> bool {
    force.unit.model == Model::FieldGun
}

/// Each of some friends' legal orders against each listed enemy.
fn attacks<'a>(
    field: &'a Appraisal,
    action: Action,
    is_willing: impl Fn(&Force) -> bool + 'a,
) -> impl Iterator<Item = (&'a Force<'a>, Order, adelante_engine::Preview)> {
    let choices = field
        .friends
        .iter()
        .filter_map(move |force| field.choice(Subject::Unit(force.unit.id), action).filter(|_| is_willing(force)));
    choices.flat_map(move |choice| {
        field.enemies.iter().filter(|enemy| targets(choice).contains(&enemy.unit.id)).filter_map(move |enemy| {
            let (order, preview) = field.tried(filled(choice, [Value::Unit(enemy.unit.id)]))?;
            Some((enemy, order, preview))
        })
    })
}

/// The best shot: at a charger or a garrison that has yet to be made to test, or at a brigade that is nearly spent.
fn shoot(field: &Appraisal, is_willing: impl Fn(&Force) -> bool) -> Option<Order> {
    let worth = |enemy: &Force| {
        let brigade = field.view.scene.commands.iter().find(|command| command.units.contains(&enemy.unit.id));
        let level = brigade.and_then(|brigade| brigade.gauge).map_or(1.0, |(level, _)| f64::from(level));
        let is_key = enemy.unit.has(&Marker::Charging.key()) || place_of(field, enemy).is_some() && !is_battery(enemy);
        let test = if enemy.unit.has(&Marker::MustTest.key()) { 0.0 } else { 0.2 + f64::from(is_key) };
        1.0 + test + 10.0 / (level + 10.0)
    };
    let shots = attacks(field, Action::Fire, is_willing);
    least(shots, |(enemy, _, preview)| -worth(enemy) * preview.odds.as_ref().map_or(0.0, |odds| odds.chance))
        .map(|shot| shot.1)
}

/// The best charge that is worth making. A garrison stays where it is.
fn charge(field: &Appraisal) -> Option<Order> {
    let margins = attacks(field, Action::Charge, |force| place_of(field, force).is_none()).filter_map(
        |(enemy, order, preview)| {
            let needed = if place_of(field, enemy).is_some() { WORTH_STORMING } else { WORTH_CHARGING };
            Some((preview.outlook? - needed, order))
        },
    );
    least(margins.filter(|(margin, _)| *margin >= 0.0), |(margin, _)| -margin).map(|(_, order)| order)
}
