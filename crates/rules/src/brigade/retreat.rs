//! Falling back from a failed test or a lost melee.

use super::prelude::*;
use super::towns::{check_room, town_under};
use crate::tabletop::journey::Facing;
use crate::tabletop::placing::Placing;
use crate::tabletop::retreat::{Retreat, Run};
use crate::tabletop::went::Went;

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

/// How far a garrison must go along a heading to be well clear of its town.
fn way_out_of_town(table: &Table, troop: &Troop, away: Heading) -> Option<Inches> {
    let start = Pose::new(troop.pose?.at, away);
    let line = Segment::new(start.at, start.offset(table.ground.size.length(), 0.0));
    let far_edge = table.ground.feature(troop.town?).outline.crossings(line).max_by(f64::total_cmp)?;
    Some(far_edge * line.length() + CLEAR_OF_TOWN)
}

fn retreat(table: &Table, troop: &Troop, away: Option<Heading>) -> Option<Box<Run>> {
    let away = away.unwrap_or(table.field.side(troop.side).home);
    let distance = table.charts.movement.retreat.max(way_out_of_town(table, troop, away).unwrap_or(0.0));
    let can_end = |placing: &Placing| {
        let bases = placing.bases();
        let is_out = troop.town.is_none() || town_under(&table.ground, &bases) != troop.town;
        is_out && check_room(table, troop, &bases).is_ok()
    };
    let plain = Retreat::new(Some(away), distance, troop.formation, Facing::Given(away.reversed()));
    Retreat { can_end: &can_end, ..plain }.search(table, troop)?.run()
}

fn fall_back(retreated: On<Retreated>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(retreated.unit);
    hand.commands.entity(troop.entity).remove::<Charging>();
    let Some(run) = retreat(&table, troop, retreated.away) else {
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
    let account = Rule::Retreats.deed(troop, format!("fell back {}{town}", run.account()));
    hand.commands.trigger(Went { unit: troop.id, path: run.path, placing: run.placing, account });
}
