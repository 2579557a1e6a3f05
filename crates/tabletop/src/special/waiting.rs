//! Troops who do nothing until a turn, a die or the enemy's approach, or until they are attacked.

use adelante_engine::scenario::Waits;
use adelante_engine::{Audience, Purpose, Roll, Stream, Throw, UnitId};
use bevy_ecs::prelude::*;

use super::Roused;
use crate::commands::RuleCommands;
use crate::components::{Gone, Hiding, Waiting};
use crate::sequence::Activity;
use crate::table::{BOX_SLACK, Body, Table};

/// A unit has been fired on or charged, whatever came of it. Every game triggers this.
#[derive(Event)]
pub struct Attacked {
    pub unit: UnitId,
    pub is_charge: bool,
}

impl Attacked {
    pub fn by_fire(unit: UnitId) -> Self {
        Self { unit, is_charge: false }
    }

    pub fn by_a_charge(unit: UnitId) -> Self {
        Self { unit, is_charge: true }
    }
}

#[derive(Clone, Copy)]
pub enum Alarm {
    TimeCame,
    Die,
    EnemyNear,
    Attacked,
}

/// A unit's wait is over, and so is that of all its command who wait for the same thing.
#[derive(Event)]
struct Alarmed {
    unit: UnitId,
    alarm: Alarm,
}

pub struct Woke {
    pub unit: UnitId,
    pub alarm: Alarm,
}

pub struct WaitDiced {
    /// Those that wait on the one die.
    pub units: Vec<UnitId>,
    pub roll: Roll,
}

pub(super) fn plugin(world: &mut World) {
    world.add_observer(wake);
    world.add_observer(|attacked: On<Attacked>, mut commands: Commands| {
        commands.trigger(Alarmed { unit: attacked.unit, alarm: Alarm::Attacked });
    });
}

pub(crate) fn begin_waiting(table: Table, mut commands: Commands) {
    for unit in table.units_and_baggage().filter(|unit| waits_of(&table, unit).is_some()) {
        let audience = if unit.is_concealed { Audience::Only(unit.side) } else { Audience::Everyone };
        commands.entity(unit.entity).insert(Waiting(audience));
    }
}

pub fn waits_of(table: &Table, unit: &Body) -> Option<Waits> {
    table.scenario.terms(unit.id)?.waits
}

fn wait_together(table: &Table, one: &Body, other: &Body) -> bool {
    let both = table.scenario.terms(one.id).zip(table.scenario.terms(other.id));
    one.id == other.id || both.is_some_and(|(one, other)| one.serves_with(other) && one.waits == other.waits)
}

/// At the start of a turn. A command that waits together rolls one die.
pub(super) fn wake_in_time(table: Table, waiting: Query<&Waiting>, mut commands: RuleCommands) {
    let mut have_rolled: Vec<&Body> = Vec::new();
    for unit in table.units_and_baggage() {
        // A battle is not at a standstill while troops may be waiting for their time.
        let may_be_waiting = unit.is_concealed || waiting.contains(unit.entity);
        if may_be_waiting && matches!(waits_of(&table, unit), Some(Waits::Until(turn)) if turn >= table.turn()) {
            commands.trigger(Activity);
        }
        let Ok(&Waiting(audience)) = waiting.get(unit.entity) else { continue };
        match waits_of(&table, unit) {
            Some(Waits::Until(turn)) if turn <= table.turn() => {
                commands.trigger(Alarmed { unit: unit.id, alarm: Alarm::TimeCame });
            }
            Some(Waits::Roll(needed))
                if !have_rolled
                    .iter()
                    .any(|other| other.is_concealed == unit.is_concealed && wait_together(&table, other, unit)) =>
            {
                have_rolled.push(unit);
                let stream = if audience == Audience::Everyone { Stream::Open } else { Stream::Secret };
                let roll = commands.roll(
                    unit.id,
                    Throw::new("Waiting", 1, 6).at_least(needed, "stirs").hoped_for(Purpose::Command).from(stream),
                );
                if roll.succeeded() {
                    commands.trigger(Alarmed { unit: unit.id, alarm: Alarm::Die });
                }
                let is_with_it = |other: &&Body| {
                    other.id == unit.id
                        || other.takes_no_orders
                            && other.is_concealed == unit.is_concealed
                            && wait_together(&table, other, unit)
                };
                let units = table.units_and_baggage().filter(is_with_it).map(|other| other.id).collect();
                commands.log_for(audience, &WaitDiced { units, roll });
            }
            _ => {}
        }
    }
}

pub(super) fn wake_near_the_enemy(
    table: Table,
    waiting: Query<Option<&Hiding>, (With<Waiting>, Without<Gone>)>,
    mut commands: Commands,
) {
    for unit in table.units_and_baggage().filter(|_| !waiting.is_empty()) {
        let (Ok(hiding), Some(Waits::EnemyWithin(reach))) = (waiting.get(unit.entity), waits_of(&table, unit)) else {
            continue;
        };
        let body = hiding.map_or_else(|| unit.clone(), |hiding| unit.in_hiding(hiding));
        let mut enemies = table.enemies_near(unit.side, body.extent(&table.ground).grown(reach + BOX_SLACK));
        if body.pose.is_some() && enemies.any(|enemy| enemy.is_near(&table.ground, reach, &body)) {
            commands.trigger(Alarmed { unit: unit.id, alarm: Alarm::EnemyNear });
        }
    }
}

fn wake(alarmed: On<Alarmed>, table: Table, waiting: Query<&Waiting>, mut commands: RuleCommands) {
    let first = table.unit(alarmed.unit);
    let Ok(&Waiting(first_audience)) = waiting.get(first.entity) else { return };
    for unit in table.units_and_baggage().filter(|unit| wait_together(&table, first, unit)) {
        let Ok(&Waiting(audience)) = waiting.get(unit.entity) else { continue };
        // Troops in the open would give away a hidden comrade by waking with him.
        if first_audience == Audience::Everyone || audience == first_audience {
            commands.log_for(audience, &Woke { unit: unit.id, alarm: alarmed.alarm });
            commands.entity(unit.entity).remove::<Waiting>();
            if unit.is_present() && !unit.is_baggage {
                commands.trigger(Roused(unit.id));
            }
        }
    }
}
