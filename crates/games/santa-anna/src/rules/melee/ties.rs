//! A tied melee costs each side a hit, and the two part.

use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::journey::{Facing, Journey};
use adelante_tabletop::movement::pathfinder::Pathfinder;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::placing::Nearness;

use super::Fighter;
use crate::rules::casualties::{Attack, Hit};
use crate::rules::morale::withdrawal::{Flight, Withdrawals};
use crate::rules::movement::rate::full_rate;
use crate::rules::prelude::*;

/// The share of a move that horse must have room for, to ride through its enemy.
const ROOM_TO_RIDE_THROUGH: f64 = 0.75;

/// Horse that tied with horse rides on through it.
#[derive(Event)]
struct RideThrough {
    unit: UnitId,
    attack: Attack,
    onward: Heading,
}

pub struct RodeThrough {
    pub moved: UnitMoved,
    pub distance: Inches,
    pub enemy: UnitId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(ride_through);
}

/// One side's part. Horse rides through horse. Others part evenly, unless one holds its ground or is cornered.
pub fn part(
    table: &Table,
    charts: &Charts,
    withdrawals: &Withdrawals,
    own: &Fighter,
    enemy: &Fighter,
    commands: &mut Commands,
) {
    if own.unit.arm == Arm::Horse && enemy.unit.arm == Arm::Horse {
        return commands.trigger(RideThrough { unit: own.unit.id, attack: own.attack, onward: own.towards_enemy });
    }
    let gap = charts.melee.tie_gap;
    let room = |fighter: &Fighter, against: &Fighter| {
        if holds_its_ground(fighter.unit, against.unit) {
            return 0.0;
        }
        withdrawals.room_to_fall_back(table, fighter.unit, fighter.attack.from, gap / 2.0)
    };
    let mut hit = Hit::new(own.unit.id, 1, own.attack);
    if room(own, enemy) > 0.0 {
        hit.flight = Some(Flight { distance: gap - room(enemy, own), is_headlong: false });
    }
    commands.trigger(hit);
}

/// Gunners stay with their gun and a garrison in its house, and foot does not back away from horse.
fn holds_its_ground(unit: &Body, enemy: &Body) -> bool {
    let is_foot_facing_horse = unit.arm == Arm::Foot && enemy.arm == Arm::Horse;
    unit.arm == Arm::Gun || unit.house.is_some() || is_foot_facing_horse
}

/// With no room beyond the enemy, it recoils instead.
fn ride_through(
    ride: On<RideThrough>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    mut commands: RuleCommands,
) {
    let unit = table.unit(ride.unit);
    let Some(pose) = unit.pose else { return };
    let one_move = full_rate(&charts, &profiles, unit).each;
    let mut hit = Hit::new(unit.id, 1, ride.attack);
    match way_through(&table, unit, ride.attack.by, Pose::new(pose.at, ride.onward), one_move) {
        Some(rode) => {
            commands.log(&rode);
            commands.trigger(rode.moved);
        }
        None => hit.flight = Some(Flight { distance: charts.melee.tie_gap, is_headlong: false }),
    }
    commands.trigger(hit);
}

fn way_through(table: &Table, unit: &Body, enemy: UnitId, start: Pose, distance: Inches) -> Option<RodeThrough> {
    let line = Segment::new(start.at, start.at + start.facing.vector() * distance);
    if !table.ground.bounds().contains(line.to)
        || !Pathfinder::new(table, unit, start.at, Some(enemy)).can_go_straight(line)
    {
        return None;
    }
    let route = Route::new(table, Path::new(line.from, [line.to]));
    let journey =
        Journey { nearness: Nearness::Desperate, ..Journey::new(unit, route, unit.formation, Facing::Onward) };
    let stop = journey.stop_within(table, distance).ok()?;
    if stop.distance <= distance * ROOM_TO_RIDE_THROUGH {
        return None;
    }
    let moved = UnitMoved { unit: unit.id, path: journey.route.path.truncated(stop.distance), placing: stop.placing? };
    Some(RodeThrough { moved, distance: stop.distance, enemy })
}
