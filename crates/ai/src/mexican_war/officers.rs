//! Where an officer does most good: just behind the units that are most likely to test.

use adelante_engine::Order;
use adelante_geometry::{Inches, Point};
use adelante_rules::mexican_war::{Formation, Marker};

use super::{Turn, has};
use crate::appraisal::Force;

/// From an officer to the middle of a unit that he surely reaches.
const REACH: Inches = 7.0;
const BEHIND: Inches = 3.0;
/// Nearer than this to the enemy, he invites a charge.
const DANGER: Inches = 7.0;

pub fn follow(turn: &Turn) -> Option<Order> {
    let (field, own) = (turn.field, turn.force);
    let (officers, troops): (Vec<&Force>, Vec<&Force>) = field.friends.iter().partition(|it| has(it, Marker::Officer));
    let brigade = field.view.scene.commands.iter().find(|command| command.units.contains(&own.unit.id));
    let need = |unit: &Force| {
        let is_led = officers.iter().any(|other| other.unit.id != own.unit.id && other.at.distance(unit.at) < REACH);
        let is_his = brigade.is_some_and(|brigade| brigade.units.contains(&unit.unit.id));
        // A general outranks whoever is there already, and a brigadier adds nothing to him.
        let share = if is_led { brigade.map_or(0.7, |_| 0.2) } else { 1.0 };
        (f64::from(is_his) + f64::from(!unit.is_steady) + 24.0 / field.urgency(unit.unit).max(8.0)) * share
    };
    let needs: Vec<(Point, f64)> = troops.iter().map(|unit| (unit.at, need(unit))).collect();
    let worth = |at: Point| {
        let helped: f64 = needs.iter().filter(|(unit, _)| unit.distance(at) < REACH).map(|(_, need)| need).sum();
        helped - f64::from(field.enemy_weight_within(DANGER, at) > 1.6) * 4.0 - at.distance(own.at) * 0.15
    };
    let rear = field.view.scenario.side(field.side).home.heading();
    let behind = |(at, _): &(Point, f64)| {
        [0.0, 3.5, -3.5].map(|aside| *at + rear.vector() * BEHIND + rear.left().vector() * aside)
    };
    let mut spots: Vec<(f64, Point)> = needs.iter().flat_map(behind).map(|at| (worth(at), at)).collect();
    spots.retain(|(value, _)| *value > worth(own.at));
    spots.sort_by(|a, b| b.0.total_cmp(&a.0));
    spots.into_iter().take(4).find_map(|(_, at)| turn.go(at, None, Formation::Line)).map(|(order, _)| order)
}
