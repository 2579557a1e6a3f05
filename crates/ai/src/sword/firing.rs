//! Choosing a unit's shot, by the umpire's own odds.

use adelante_engine::{Model, Order, Preview, Subject, UnitView, Value};
use adelante_geometry::{Point, least};
use adelante_rules::sword::{Action, Marker};

use crate::appraisal::{Appraisal, Force, risk};
use crate::view::{filled, targets};

/// What a hit on a gun or a vehicle is worth, in hits on men.
const PIECE_HIT: f64 = 3.0;

/// What a gap in a fort's wall is worth, in hits on men.
const BREACH: f64 = 2.0;

/// The point of a fort's wall with most of a unit's men behind it, and how many they are.
fn most_crowded_wall(field: &Appraisal, unit: &UnitView) -> Option<(Point, f64)> {
    let men = || unit.figures.iter().map(|figure| figure.base.at());
    let points = super::forts::walls(field).flat_map(|wall| men().map(|man| wall.line.nearest(man)));
    let counted = points.map(|at| (at, men().filter(|man| man.distance(at) < 1.6).count() as f64));
    least(counted, |(_, men)| -men).filter(|(_, men)| *men > 0.0 && unit.inside.is_none() && field.is_attacking())
}

fn chance(preview: &Preview) -> f64 {
    preview.odds.as_ref().map_or(0.0, |odds| odds.chance)
}

/// What a shot at one unit is worth.
fn worth(field: &Appraisal, preview: &Preview, target: &UnitView) -> f64 {
    let force = Force::new(target);
    let hits = match &preview.distribution {
        Some(hits) => hits.mean().min(target.strength.into()) * force.weight / f64::from(target.strength.max(1)),
        // A wrecked prize is no prize, but the hit may only kill its crew.
        None if target.model == Model::Truck => chance(preview) * 0.3,
        None if matches!(target.model, Model::FieldGun | Model::Howitzer) => chance(preview) * force.weight / 6.0,
        None => chance(preview) * PIECE_HIT,
    };
    let is_at_objective = field.places().any(|(place, _)| place.outline.distance_to_point(force.at) < 6.0);
    let factors = [(!force.is_steady, 0.3), (target.has(&Marker::Charging.key()), 1.6), (is_at_objective, 1.4)];
    factors.into_iter().filter(|(applies, _)| *applies).fold(hits, |worth, (_, factor)| worth * factor)
}

pub fn choose(field: &Appraisal, unit: &UnitView) -> Option<Order> {
    let choice = |action| field.choice(Subject::Unit(unit.id), action);
    if let Some(throw) = choice(Action::ThrowAtVehicle) {
        return Some(filled(throw, [Value::Unit(*targets(throw).first()?)]));
    }
    let mut shots: Vec<(Order, f64)> = Vec::new();
    let mut weigh = |order: Order, worth: &dyn Fn(&Preview) -> f64| {
        shots.extend(field.tried(order).map(|(order, preview)| (order, worth(&preview))));
    };
    for (fire, target) in
        choice(Action::Fire).into_iter().flat_map(|fire| targets(fire).iter().map(move |id| (fire, *id)))
    {
        let enemy = field.view.unit(target)?;
        weigh(filled(fire, [Value::Unit(target)]), &|preview| worth(field, preview, enemy));
    }
    // A unit that has just run into cover may be caught in the open at the start of its move.
    if let Some(along) = choice(Action::FireAtMove) {
        for (target, mark) in targets(along).iter().zip(&along.marks) {
            let (adelante_engine::Mark::Route(path, _), Some(enemy)) = (mark, field.view.unit(*target)) else {
                continue;
            };
            let order = filled(along, [Value::Unit(*target), Value::Point(path.pose_at(path.length() / 3.0).at)]);
            weigh(order, &|preview| worth(field, preview, enemy) * 0.99);
        }
    }
    for enemy in &field.enemies {
        if let (Some(bombard), Some(_)) = (choice(Action::Bombard), enemy.unit.inside) {
            weigh(filled(bombard, [Value::Point(enemy.at)]), &|preview| chance(preview) * enemy.weight * 0.7);
        }
        if let (Some(bombard), Some((at, men))) = (choice(Action::Bombard), most_crowded_wall(field, enemy.unit)) {
            weigh(filled(bombard, [Value::Point(at)]), &|preview| chance(preview) * (men + BREACH));
        }
        if let Some(lob) = choice(Action::FireIndirect) {
            let kills = |preview: &Preview| preview.distribution.as_ref().map_or(0.0, |kills| kills.mean());
            weigh(filled(lob, [Value::Point(enemy.at)]), &|preview| kills(preview) * 1.3 - risk(preview) * 6.0);
        }
    }
    least(shots, |(_, worth)| -worth).filter(|(_, worth)| *worth > 0.0).map(|(order, _)| order)
}
