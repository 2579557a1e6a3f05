//! Running: away from a melee, or for home each turn until the unit rallies.

use adelante_tabletop::movement::journey::Facing;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::retreat::{Retreat, Run, WayOut, away_from};

use super::allowance::Allowance;
use super::travel::{Gear, MoveEnded, Trip};
use crate::rules::casualties::Disbanded;
use crate::rules::prelude::*;
use crate::rules::victory::makes_last_stand;

/// A routed unit runs.
#[derive(Event, Clone, Copy)]
pub struct Flees {
    pub unit: UnitId,
    /// Away from here; for home if there is no such place.
    pub from: Option<Point>,
    /// How far; by its dice if not given.
    pub distance: Option<Inches>,
}

pub struct Fled<'a> {
    pub unit: UnitId,
    pub roll: Option<Roll>,
    pub escape: Escape<'a>,
}

pub enum Escape<'a> {
    Ran { run: &'a Run, trip: &'a Trip },
    OffTheTable,
    NoWayOut,
}

pub fn plugin(world: &mut World) {
    world.add_observer(flee);
}

/// Routed units run before any card is turned, unless they have nowhere to go.
pub fn run_for_home(table: Table, mut commands: Commands) {
    for unit in table.units().filter(|unit| unit.is_running && !makes_last_stand(&table, unit.side)) {
        commands.trigger(Flees { unit: unit.id, from: None, distance: None });
    }
}

fn flee(
    flight: On<Flees>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    routed: Query<&Routed>,
    mut commands: RuleCommands,
) {
    let troop = profiles.of(table.unit(flight.unit));
    let unit = troop.id;
    let at_edge_since = routed.get(troop.entity).ok().and_then(|routed| routed.at_edge_since);
    if !troop.is_present() || at_edge_since.is_some() && flight.from.is_none() {
        return;
    }
    if makes_last_stand(&table, troop.side) {
        return commands.trigger(Disbanded { unit, rule: Rule::Surrender });
    }

    let dice = if troop.arm == Arm::Horse { charts.morale.horse_run_dice } else { charts.morale.foot_run_dice };
    let is_diced = flight.distance.is_none() && dice > 0;
    let roll = is_diced.then(|| commands.roll(unit, Throw::new("Run", dice.into(), D6)));
    let distance = flight.distance.unwrap_or(roll.as_ref().map_or(0, Roll::total).into());

    match way_out(&table, &charts, troop.body, flight.from, distance) {
        Some(WayOut::Runs(run)) => {
            let intended = run.journey.stop_within(&table, run.path.length());
            let trip = Trip::roll(&table, &charts, troop, &run.journey, Gear::Forward, intended, &mut commands);
            commands.log(&Fled { unit, roll, escape: Escape::Ran { run: &run, trip: &trip } });
            trip.make(&table, &mut commands);
            let at_edge_since = run.meets_edge.then_some(at_edge_since.unwrap_or(table.turn()));
            commands.entity(troop.entity).insert(Routed { at_edge_since });
            commands.trigger(MoveEnded(unit));
        }
        Some(WayOut::LeavesTable) => {
            commands.log(&Fled { unit, roll, escape: Escape::OffTheTable });
            commands.trigger(Disbanded { unit, rule: Rule::Running });
        }
        None => {
            commands.log(&Fled { unit, roll, escape: Escape::NoWayOut });
            if flight.from.is_some() {
                commands.trigger(Disbanded { unit, rule: Rule::Surrender });
            }
        }
    }
}

/// Foot can climb, so a wall that it came over is a way out.
fn way_out(table: &Table, charts: &Charts, unit: &Body, from: Option<Point>, distance: Inches) -> Option<WayOut> {
    let away = from.and_then(|danger| away_from(danger, unit));
    let formation = if unit.is_body_of_men() { Formation::Mob } else { Formation::Crew };
    let pace = |route: &Route| Allowance::flat(distance).reach(&charts.movement, route);
    let plain = Retreat::new(away, distance, formation, Facing::Onward);
    Retreat { can_climb: unit.arm == Arm::Foot, can_leave: true, pace: Some(&pace), ..plain }.search(table, unit)
}
