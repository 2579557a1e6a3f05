//! Where a move can get to: for men, on any roll, on half of them and on the best.

use adelante_engine::{Reach, UnitId};

use super::allowance::{MoveDice, driving};
use super::vehicles;
use crate::sword::prelude::*;
use crate::tabletop::deploy::formation_in;
use crate::tabletop::reach::Allowed;
use crate::tabletop::routing::starting_point;

const ROLLS: [(&str, f64); 3] = [("Any roll", 1.0), ("Even chance", 0.5), ("Best roll", 1e-9)];

pub fn reach(table: &Table, unit: UnitId, order: &Order) -> Vec<Reach> {
    let (chart, troop) = (&table.charts.movement, table.troop(unit));
    // A gun that is swung round is given a path too, but goes nowhere.
    if order.action != Action::Move.key() {
        return Vec::new();
    }
    if let Some(drive) = troop.drive() {
        let allowed = Allowed {
            terms: Allowed::one_move(),
            longest: drive.road.max(drive.open).max(drive.rough),
            enters_houses: false,
            turns: &|route| vehicles::turns(drive, route),
            goes: &|route, _| route.walk(driving(drive)),
            may_only_retire: false,
        };
        // A straight line is no ground to shade.
        return if troop.is.forward_only { Vec::new() } else { allowed.chart(table, troop) };
    }
    let start = starting_point(table, troop, troop.centre());
    let dice = MoveDice::ordered(table, troop, formation_in(order, troop), order, start);
    let (terms, allowances): (Vec<_>, Vec<_>) = match &troop.rolled {
        Some(rolled) => (vec![("As rolled".into(), 1.0)], vec![rolled.allowance]),
        None => ROLLS.into_iter().map(|(label, chance)| ((label.into(), chance), dice.with_chance(chance))).unzip(),
    };
    let likely = troop.rolled.as_ref().map_or(dice.average(), |rolled| rolled.allowance);
    let allowed = Allowed {
        terms,
        longest: allowances.iter().map(|allowance| allowance.road).fold(0.0, f64::max),
        enters_houses: true,
        turns: &|route| likely.turns(chart, route),
        goes: &|route, terms| allowances[terms].reach(chart, route),
        may_only_retire: troop.is.pinned,
    };
    allowed.chart(table, troop)
}
