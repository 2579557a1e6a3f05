//! Where a move can get to: for men, on any roll, on half of them and on the best.

use adelante_engine::Reach;
use adelante_tabletop::deploy::formation_in;
use adelante_tabletop::movement::pathfinder::starting_point;
use adelante_tabletop::movement::reach::MoveAllowance;

use super::allowance::{MoveDice, Rolled, on_wheels};
use super::vehicles;
use crate::rules::prelude::*;

const ROLLS: [(&str, f64); 3] = [("Any roll", 1.0), ("Even chance", 0.5), ("Best roll", 1e-9)];

pub fn reach(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    markers: Query<(Option<&Rolled>, Has<Pinned>, Has<ForwardOnly>)>,
) -> Vec<Reach> {
    let Ok(unit) = table.actor_of(order) else { return Vec::new() };
    let (rolled, is_pinned, is_forward_only) = markers.get(unit.entity).unwrap_or_default();
    // A gun that is swung round is given a path too, but goes nowhere. A straight line is no ground to shade.
    if order.action != Action::Move.key() || is_forward_only {
        return Vec::new();
    }

    let troop = profiles.of(unit);
    if let Some(drive) = troop.drive() {
        let allowance = MoveAllowance {
            terms: MoveAllowance::one_move(),
            longest: drive.road.max(drive.open).max(drive.rough),
            enters_houses: false,
            turns: &|route| vehicles::turns(drive, route),
            goes: &|route, _| route.walk(on_wheels(drive)),
            may_only_retire: false,
        };
        return allowance.chart(&table, unit);
    }

    let chart = &charts.movement;
    let start = starting_point(&table, unit, unit.centre());
    let dice = MoveDice::for_move(&table, chart, troop, formation_in(order, unit), order, start);
    let (terms, rolls): (Vec<_>, Vec<_>) = match rolled {
        Some(rolled) => (vec![("As rolled".into(), 1.0)], vec![rolled.allowance]),
        None => ROLLS.into_iter().map(|(label, chance)| ((label.into(), chance), dice.with_chance(chance))).unzip(),
    };
    let likely = rolled.map_or(dice.average(), |rolled| rolled.allowance);
    let allowance = MoveAllowance {
        terms,
        longest: rolls.iter().map(|roll| roll.road).fold(0.0, f64::max),
        enters_houses: true,
        turns: &|route| likely.turns(chart, route),
        goes: &|route, terms| rolls[terms].reach(chart, route),
        may_only_retire: is_pinned,
    };
    allowance.chart(&table, unit)
}
