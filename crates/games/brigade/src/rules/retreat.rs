//! Falling back from a failed test or a lost melee.

use adelante_tabletop::movement::journey::Facing;
use adelante_tabletop::placing::Placing;
use adelante_tabletop::retreat::{Retreat, Run};

use super::prelude::*;
use super::towns::{check_room, town_under};

/// How far past its town's edge a garrison goes, at the least.
const CLEAR_OF_TOWN: Inches = 3.0;

/// A unit falls back in some direction, or else towards home.
#[derive(Event)]
pub struct FallBack {
    pub unit: UnitId,
    pub away: Option<Heading>,
}

pub struct FellBack<'a> {
    pub run: &'a Run,
    pub out_of_town: Option<FeatureId>,
}

pub struct Trapped {
    pub unit: UnitId,
    pub brigade: BrigadeId,
    pub losses: Losses,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fall_back);
}

/// How far a garrison must go along a heading to be well clear of its town.
fn way_out_of_town(table: &Table, unit: &Body, away: Heading) -> Option<Inches> {
    let start = Pose::new(unit.pose?.at, away);
    let line = Segment::new(start.at, start.offset(table.ground.size.length(), 0.0));
    let far_edge = table.ground.feature(unit.town?).outline.crossings(line).max_by(f64::total_cmp)?;
    Some(far_edge * line.length() + CLEAR_OF_TOWN)
}

fn way_back(table: &Table, charts: &Charts, unit: &Body, away: Option<Heading>) -> Option<Box<Run>> {
    let away = away.unwrap_or(table.scenario.side(unit.side).home);
    let distance = charts.movement.retreat.max(way_out_of_town(table, unit, away).unwrap_or(0.0));
    let can_end = |placing: &Placing| {
        let bases = placing.bases();
        let is_out = unit.town.is_none() || town_under(&table.ground, &bases) != unit.town;
        is_out && check_room(table, unit, &bases).is_ok()
    };
    let plain = Retreat::new(Some(away), distance, unit.formation, Facing::Given(away.reversed()));
    Retreat { can_end: &can_end, ..plain }.search(table, unit)?.run()
}

fn fall_back(
    order: On<FallBack>,
    table: Table,
    charts: Res<Charts>,
    brigades: Brigades,
    chargers: Query<(Entity, &Charging)>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(order.unit);
    commands.entity(unit.entity).remove::<Charging>();
    let Some(run) = way_back(&table, &charts, unit, order.away) else {
        let brigade = brigades.of(unit).id;
        let losses = charts.morale.nowhere_to_run;
        commands.log(&Trapped { unit: unit.id, brigade, losses });
        return commands.trigger(Suffered { brigade, losses });
    };
    for (charger, charging) in &chargers {
        if matches!(*charging, Charging::Unit { target, .. } if target == unit.id) {
            commands.entity(charger).remove::<Charging>();
        }
    }
    commands.log(&FellBack { run: &run, out_of_town: unit.town });
    commands.trigger(run.to_move());
}
