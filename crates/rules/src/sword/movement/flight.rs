//! Running: away from a melee, or for home each turn until the unit rallies.

use adelante_engine::UnitId;

use super::allowance::Allowance;
use super::travel::Arrived;
use crate::sword::casualties::Disbanded;
use crate::sword::charts::Game;
use crate::sword::prelude::*;
use crate::tabletop::flight::start_of_flight;
use crate::tabletop::journey::{EDGE_MARGIN, Facing, Journey, lines_of_retreat};
use crate::tabletop::routing::Wayfinder;

/// A routed unit runs.
#[derive(Event)]
pub struct Flees {
    pub unit: UnitId,
    /// Straight away from here; for home if there is no such place.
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

    let Some((journey, reach)) = way_out(&table, troop, flight.from, distance) else {
        hand.tell(Rule::Running.deed(troop, "could find no way to run").rolling(roll));
        if flight.from.is_some() && troop.game() == Game::Mexico {
            hand.commands.trigger(Disbanded(troop.id, Rule::Surrender));
        }
        return;
    };
    let is_at_edge = journey.meets_edge(&table, reach);
    super::travel::make(&journey, &table, &mut hand, reach, |stop| {
        let to = if is_at_edge { ", to the table's edge" } else { "" };
        Rule::Running.says(format!("{} ran {}{to}.", troop.name, inches(stop.distance))).rolling(roll)
    });
    let at_edge_since =
        troop.routed.and_then(|routed| routed.at_edge_since).or(Some(table.turn)).filter(|_| is_at_edge);
    hand.commands.entity(troop.entity).insert(Routed { at_edge_since });
    hand.commands.trigger(Arrived(troop.id));
}

/// The first way to run that has somewhere to stand at its end, and how far along it that is.
fn way_out(table: &Table, troop: &Troop, from: Option<Point>, distance: Inches) -> Option<(Journey, Inches)> {
    let camp = table.field.side(troop.side);
    let Pose { at: start, facing: away } = start_of_flight(table, troop, from);
    let finder = Wayfinder::new(table, troop, start, None);
    let inland = table.ground.bounds().grown(-EDGE_MARGIN);

    let home = from.is_none().then(|| {
        let edge = (start + camp.home.vector() * table.ground.size.length()).clamp(inland.min, inland.max);
        let goal = camp.entry.as_ref().map_or(edge, |road| road.pose_at(EDGE_MARGIN).at);
        finder.route(&Path::new(start, [finder.stop_short(start, goal)]), |route| route.path.length())
    });
    let straight = lines_of_retreat(table, &finder, Pose::new(start, away), distance);
    home.flatten().into_iter().chain(straight).find_map(|route| {
        let formation = if troop.is_body_of_men() { Formation::Mob } else { Formation::Crew };
        let reach = Allowance::flat(distance).reach(&table.charts.movement, &route);
        let journey = Journey { is_desperate: true, ..Journey::new(troop, route, formation, Facing::Onward) };
        journey.run(table, reach).map(|stop| (journey, reach.max(stop.distance)))
    })
}
