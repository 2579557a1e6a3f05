//! Running: away from a melee, or for home each turn until the unit rallies.

use adelante_engine::UnitId;

use super::allowance::Allowance;
use super::going::Route;
use super::routing::{Wayfinder, starting_point};
use super::travel::{Arrived, Facing, Journey};
use crate::sword::prelude::*;

/// A blocked retreat tries headings this many degrees apart, out to a right angle each way.
const SWERVE_STEP: f64 = 15.0;
/// How far from the edge a running unit's front halts.
const EDGE_MARGIN: Inches = 0.8;
/// How far past its roll a unit may go to get clear of friends in its way.
const PAST_FRIENDS: Inches = 4.0;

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

/// Routed units run before any card is turned.
pub fn run_for_home(umpire: Umpire, mut commands: Commands) {
    for troop in umpire.table().troops.iter().filter(|troop| troop.routed.is_some()) {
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
    let chart = &table.charts.morale;
    let count = if troop.arm() == Arm::Horse { chart.horse_run_dice } else { chart.foot_run_dice };
    let faces = hand.dice.roll_many(if flight.distance.is_some() { 0 } else { count.into() }, 6);
    let distance = flight.distance.unwrap_or(faces.iter().copied().map(f64::from).sum());
    let roll = (!faces.is_empty()).then(|| Roll::new("Run", 6, &faces, |_| true).needing(inches(distance)));

    let Some((journey, reach)) = way_out(&table, troop, flight.from, distance) else {
        let text = format!("{} could find no way to run.", troop.name);
        return hand.tell(Rule::Running.says(text).by(troop.side).rolling(roll));
    };
    let inland = table.ground.bounds().grown(-EDGE_MARGIN - 0.05);
    let is_at_edge = within(journey.route.path.length(), reach) && !inland.contains(journey.route.path.end());
    journey.make(&table, &mut hand, reach, |stop| {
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
    let away = from.and_then(|from| Heading::between(from, troop.centre())).unwrap_or(camp.home);
    let start = starting_point(table, troop, troop.centre() + away.vector() * 12.0);
    let finder = Wayfinder::new(table, troop, start, None);
    let inland = table.ground.bounds().grown(-EDGE_MARGIN);

    let home = from.is_none().then(|| {
        let edge = (start + camp.home.vector() * table.ground.size.length()).clamp(inland.min, inland.max);
        let goal = camp.entry.as_ref().map_or(edge, |road| road.pose_at(EDGE_MARGIN).at);
        finder.route(&Path::new(start, [finder.stop_short(start, goal)]), |route| route.path.length())
    });
    let swerves = (0..=12)
        .map(|step: u32| f64::from(step.div_ceil(2)) * if step.is_multiple_of(2) { SWERVE_STEP } else { -SWERVE_STEP });
    let straight = swerves.filter_map(|swerve| {
        let line = Path::new(start, [start + away.turned(swerve).vector() * (distance + PAST_FRIENDS)]);
        let open = line
            .stations(0.25)
            .skip(1)
            .map(|pose| pose.at)
            .take_while(|at| table.ground.bounds().grown(-EDGE_MARGIN / 2.0).contains(*at));
        let path = Path::new(start, open.last());
        let needed = path.truncated(distance);
        let is_open = |path: &Path| path.legs().all(|leg| finder.can_go_straight(leg));
        [path, needed].into_iter().find(is_open).map(|path| Route::new(table, path))
    });
    home.flatten().into_iter().chain(straight).find_map(|route| {
        let formation = if troop.is_body_of_men() { Formation::Mob } else { Formation::Crew };
        let reach = Allowance::flat(distance).reach(&table.charts.movement, &route);
        let journey = Journey { is_flight: true, ..Journey::new(troop, route, formation, Facing::Onward) };
        // Friends are passed through: go on a little to get beyond them before settling for less.
        let stops_at = |reach: Inches| journey.stop_within(table, reach).ok().map(|stop| stop.distance);
        let further = (0..=PAST_FRIENDS as u32).map(|extra| reach + f64::from(extra));
        let clear = further.into_iter().find(|tried| stops_at(*tried).is_some_and(|stop| within(reach, stop)));
        let reach = clear.or_else(|| stops_at(reach).map(|_| reach))?;
        Some((journey, reach))
    })
}
