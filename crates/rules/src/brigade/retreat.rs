//! Falling back from a failed test or a lost melee.

use super::prelude::*;
use super::towns::{halt, town_under};
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey, lines_of_retreat};
use crate::tabletop::placing::Placing;
use crate::tabletop::routing::Wayfinder;
use crate::tabletop::went::Went;

/// A unit that cannot get this far has nowhere to run.
const LEAST_RETREAT: Inches = 1.0;
/// How far past its town's edge a garrison goes, at the least.
const CLEAR_OF_TOWN: Inches = 3.0;

/// A unit falls back in some direction, or else towards home.
#[derive(Event)]
pub struct Retreated {
    pub unit: UnitId,
    pub away: Option<Heading>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fall_back);
}

/// A garrison leaves through the streets: to the far edge of its town, whatever houses lie between.
fn way_out_of_town(table: &Table, troop: &Troop, start: Pose) -> Path {
    let exit = troop.town.and_then(|town| {
        let line = Segment::new(start.at, start.offset(table.ground.size.length(), 0.0));
        table.ground.feature(town).outline.crossings(line).max_by(f64::total_cmp).map(|part| line.at(part))
    });
    Path::new(start.at, exit.map(|exit| exit.clamp(Point::ZERO, table.ground.size)))
}

/// The first line, swerving more and more, that takes it all the way or to the table's edge; or else the longest.
fn retreat(table: &Table, troop: &Troop, away: Option<Heading>) -> Option<(Path, Placing)> {
    let pose = troop.pose?;
    let away = away.unwrap_or(table.field.side(troop.side).home);
    let streets = way_out_of_town(table, troop, Pose::new(pose.at, away));
    let least_distance = if troop.town.is_some() { streets.length() + CLEAR_OF_TOWN } else { 0.0 };
    let distance = table.charts.movement.retreat.max(least_distance);
    let finder = Wayfinder::new(table, troop, pose.at, None);
    let mut longest: Option<(Path, Placing)> = None;
    for line in lines_of_retreat(table, &finder, Pose::new(streets.end(), away), distance - streets.length()) {
        let route = Route::new(table, streets.then(&line.path));
        let journey = Journey::new(troop, route, troop.formation, Facing::Given(away.reversed()));
        let Some(stop) = journey.run(table, distance) else { continue };
        let is_done = within(distance, stop.distance) || journey.meets_edge(table, distance);
        let Ok((gone, placing)) = halt(table, &journey, stop.distance) else { continue };
        let is_out = troop.town.is_none() || town_under(&table.ground, &placing.bases()) != troop.town;
        let path = journey.route.path.truncated(gone);
        if is_out && is_done && within(stop.distance, gone) {
            return Some((path, placing));
        }
        if is_out && longest.as_ref().is_none_or(|(other, _)| other.length() < gone) {
            longest = Some((path, placing));
        }
    }
    longest
}

fn fall_back(retreated: On<Retreated>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(retreated.unit);
    hand.commands.entity(troop.entity).remove::<Charging>();
    let enough = LEAST_RETREAT.min(table.charts.movement.retreat);
    let Some((path, placing)) =
        retreat(&table, troop, retreated.away).filter(|(path, _)| within(enough, path.length()))
    else {
        let (cost, brigade) = (table.charts.morale.nowhere_to_run, &table.sheet_of(troop).name);
        let deed = format!("had nowhere to run: {cost} more on {brigade}");
        hand.tell(Rule::Retreats.deed(troop, deed));
        return hand.commands.trigger(Suffered(troop.brigade, cost));
    };
    let is_on_it = |other: &&Troop| matches!(other.charging, Some(Charging::Unit { target, .. }) if target == troop.id);
    for charger in table.troops.iter().filter(is_on_it) {
        hand.commands.entity(charger.entity).remove::<Charging>();
    }
    let town = troop.town.map_or(String::new(), |town| format!(", out of {}", table.ground.feature(town).title()));
    let account = Rule::Retreats.deed(troop, format!("fell back {}{town}", inches(path.length())));
    hand.commands.trigger(Went { unit: troop.id, path, placing, account });
}
