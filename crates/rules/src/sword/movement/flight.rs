//! Running: away from a melee, or for home each turn until the unit rallies.

use adelante_engine::UnitId;

use super::allowance::Allowance;
use super::travel::Arrived;
use crate::sword::casualties::Disbanded;
use crate::sword::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::journey::Facing;
use crate::tabletop::retreat::{Retreat, WayOut, away_from};

/// A routed unit runs.
#[derive(Event)]
pub struct Flees {
    pub unit: UnitId,
    /// Away from here; for home if there is no such place.
    pub from: Option<Point>,
    /// How far; by its dice if not given.
    pub distance: Option<Inches>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(flee);
}

/// Routed units run before any card is turned, unless they have nowhere to go.
pub fn run_for_home(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| troop.routed.is_some() && !table.makes_last_stand(troop.side)) {
        commands.trigger(Flees { unit: troop.id, from: None, distance: None });
    }
}

fn flee(flight: On<Flees>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(flight.unit);
    if !troop.is_present() || troop.routed.is_some_and(|routed| routed.at_edge_since.is_some()) && flight.from.is_none()
    {
        return;
    }
    if table.makes_last_stand(troop.side) {
        return hand.commands.trigger(Disbanded(troop.id, Rule::Surrender));
    }
    let chart = &table.charts.morale;
    let count = if troop.arm() == Arm::Horse { chart.horse_run_dice } else { chart.foot_run_dice };
    let faces = hand.dice.roll_many(if flight.distance.is_some() { 0 } else { count.into() }, 6);
    let distance = flight.distance.unwrap_or(faces.iter().copied().map(f64::from).sum());
    let roll = (!faces.is_empty()).then(|| Roll::new("Run", 6, &faces, |_| true).needing(inches(distance)));

    let run = match way_out(&table, troop, flight.from, distance) {
        Some(WayOut::Runs(run)) => run,
        Some(WayOut::LeavesTable) => {
            hand.tell(Rule::Running.deed(troop, "ran off the table").rolling(roll));
            return hand.commands.trigger(Disbanded(troop.id, Rule::Running));
        }
        None => {
            hand.tell(Rule::Running.deed(troop, "could find no way to run").rolling(roll));
            if flight.from.is_some() {
                hand.commands.trigger(Disbanded(troop.id, Rule::Surrender));
            }
            return;
        }
    };
    super::travel::make(&run.journey, &table, &mut hand, run.path.length(), |stop| {
        let is_whole_run = within(run.path.length(), stop.distance);
        let account = if is_whole_run { run.account() } else { inches(stop.distance) };
        Rule::Running.deed(troop, format!("ran {account}")).rolling(roll)
    });
    let at_edge_since =
        troop.routed.and_then(|routed| routed.at_edge_since).or(Some(table.turn)).filter(|_| run.meets_edge);
    hand.commands.entity(troop.entity).insert(Routed { at_edge_since });
    hand.commands.trigger(Arrived(troop.id));
}

/// Foot can climb, so a wall that it came over is a way out.
fn way_out(table: &Table, troop: &Troop, from: Option<Point>, distance: Inches) -> Option<WayOut> {
    let away = from.and_then(|danger| away_from(danger, troop));
    let formation = if troop.is_body_of_men() { Formation::Mob } else { Formation::Crew };
    let pace = |route: &Route| Allowance::flat(distance).reach(&table.charts.movement, route);
    let retreat = Retreat {
        can_climb: troop.arm() == Arm::Foot,
        can_leave: true,
        pace: Some(&pace),
        ..Retreat::new(away, distance, formation, Facing::Onward)
    };
    retreat.search(table, troop)
}
