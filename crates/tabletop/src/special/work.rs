//! Work that destroys a house, a bridge or a wall: whole turns of it, and then perhaps a die.

use adelante_engine::{
    Choice, Feature, FeatureId, FieldKind, Ground, Key, Order, Purpose, RegisterSaved, Roll, TerrainKind, Throw, UnitId,
};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::waiting::Attacked;
use super::{Roused, SpecialAction};
use crate::actions::ActionKey;
use crate::commands::RuleCommands;
use crate::components::{Arm, Working};
use crate::goals::{Deeds, is_near};
use crate::sequence::Activity;
use crate::table::{BOX_SLACK, Body, Table, Task};
use crate::wording::Objection;

/// The turns of work that have been done on each place. It is there once there have been any.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkDone(Vec<(FeatureId, u32)>);

impl WorkDone {
    pub fn on(&self, place: FeatureId) -> u32 {
        self.0.iter().find(|(other, _)| *other == place).map_or(0, |(_, turns)| *turns)
    }

    fn add_a_turn(&mut self, place: FeatureId) {
        let turns = self.on(place) + 1;
        self.0.retain(|(other, _)| *other != place);
        self.0.push((place, turns));
    }
}

#[derive(Event)]
pub struct WorkBegun {
    pub unit: UnitId,
    pub place: FeatureId,
}

#[derive(Event, Clone, Copy)]
pub struct WorkStopped(pub UnitId);

#[derive(Clone, Copy)]
pub enum CannotWork {
    NothingToDo,
    EnemyIsThere(UnitId),
    SomebodyInside(UnitId),
}

/// A turn's work.
pub struct Worked<'a> {
    pub unit: UnitId,
    pub task: &'a Task,
    pub turns_done: u32,
    pub roll: Option<Roll>,
    pub is_destroyed: bool,
    pub ground: &'a Ground,
}

pub struct WorkHeldUp {
    pub unit: UnitId,
    pub place: FeatureId,
    pub by: CannotWork,
}

pub(super) fn plugin(world: &mut World) {
    world.register_saved_resource::<WorkDone>("work-done");
    world.add_observer(begin);
    world.add_observer(stop);
    world.add_observer(|attacked: On<Attacked>, mut commands: Commands| {
        if attacked.is_charge {
            commands.trigger(WorkStopped(attacked.unit));
        }
    });
}

/// Whether a task is for a unit to do, wherever it is.
pub fn is_for(task: &Task, unit: &Body) -> bool {
    if task.units.is_empty() {
        unit.arm == Arm::Foot && task.sides.contains(&unit.side)
    } else {
        task.units.contains(&unit.id)
    }
}

/// Whether a unit is steady, out of doors and within reach of something that still stands.
pub fn is_at_work(table: &Table, task: &Task, unit: &Body) -> bool {
    let place = table.ground.feature(task.place);
    let is_able = unit.is_steady() && !unit.is_baggage && (unit.is_fighting_force() || !task.units.is_empty());
    is_able && unit.house.is_none() && !place.ruined && is_within_reach(table, unit, place)
}

/// A wall is worked on from either side.
fn is_within_reach(table: &Table, unit: &Body, place: &Feature) -> bool {
    let reach = table.rules.common.within_reach;
    if place.kind == TerrainKind::WallLine {
        return unit.bases().any(|base| adelante_geometry::within(place.outline.gap_to(&base), reach));
    }
    is_near(table, unit, place, reach)
}

fn tasks_at_hand<'a>(table: &'a Table, unit: &'a Body) -> impl Iterator<Item = &'a Task> {
    table.scenario.tasks.iter().filter(|task| is_for(task, unit) && is_at_work(table, task, unit))
}

pub fn key_of(place: FeatureId) -> Key {
    place.0.to_string().into()
}

pub(super) fn offer(table: &Table, unit: &Body) -> Option<Choice> {
    let options: Vec<(Key, String)> =
        tasks_at_hand(table, unit).map(|task| (key_of(task.place), String::new())).collect();
    let (usual, _) = options.first().filter(|_| !unit.takes_no_orders)?.clone();
    let choice = SpecialAction::Work.button(unit.subject());
    Some(if options.len() > 1 { choice.asking("task", FieldKind::Option { options, usual }) } else { choice })
}

/// The task that a choice or an order is about.
pub fn task_named<'a>(table: &'a Table, unit: &'a Body, key: Option<&Key>) -> Option<&'a Task> {
    tasks_at_hand(table, unit).find(|task| key.is_none_or(|key| *key == key_of(task.place)))
}

pub(crate) fn check(InRef(order): InRef<Order>, table: Table) -> Result<WorkBegun, Objection> {
    let unit = table.actor_of(order)?;
    let task = task_named(&table, unit, order.option()).ok_or(CannotWork::NothingToDo)?;
    check_unhindered(&table, task, unit)?;
    Ok(WorkBegun { unit: unit.id, place: task.place })
}

fn check_unhindered(table: &Table, task: &Task, unit: &Body) -> Result<(), CannotWork> {
    let place = table.ground.feature(task.place);
    for other in table.near_with_baggage(place.outline.bounds().grown(table.rules.common.within_reach + BOX_SLACK)) {
        if other.house == Some(place.id) {
            return Err(CannotWork::SomebodyInside(other.id));
        }
        if other.side != unit.side && other.is_fighting_force() && is_within_reach(table, other, place) {
            return Err(CannotWork::EnemyIsThere(other.id));
        }
    }
    Ok(())
}

pub(crate) fn check_stop(InRef(order): InRef<Order>) -> Result<WorkStopped, Objection> {
    Ok(WorkStopped(order.actor()?))
}

fn begin(order: On<WorkBegun>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    commands.entity(table.unit(order.unit).entity).insert(Working(order.place));
}

fn stop(stopped: On<WorkStopped>, table: Table, working: Query<(), With<Working>>, mut commands: RuleCommands) {
    let unit = table.unit(stopped.0);
    if working.contains(unit.entity) {
        commands.log(&*stopped);
        commands.entity(unit.entity).remove::<Working>();
        commands.trigger(Roused(unit.id));
    }
}

/// At the end of a turn. More hands make it no quicker.
pub(super) fn make_progress(
    table: Table,
    working: Query<&Working>,
    done: Option<Res<WorkDone>>,
    mut deeds: Option<ResMut<Deeds>>,
    mut commands: RuleCommands,
) {
    let mut all_done = done.as_deref().cloned().unwrap_or_default();
    for task in table.scenario.tasks.iter().filter(|_| !working.is_empty()) {
        let assigned = table.units().filter(|unit| working.get(unit.entity).is_ok_and(|it| it.0 == task.place));
        let (workers, driven_off): (Vec<&Body>, Vec<&Body>) = assigned.partition(|unit| is_at_work(&table, task, unit));
        for unit in driven_off {
            commands.trigger(WorkStopped(unit.id));
        }
        let Some(&unit) = workers.first() else { continue };
        if let Err(by) = check_unhindered(&table, task, unit) {
            commands.log(&WorkHeldUp { unit: unit.id, place: task.place, by });
            continue;
        }

        all_done.add_a_turn(task.place);
        commands.insert_resource(all_done.clone());
        commands.trigger(Activity);
        let turns_done = all_done.on(task.place);
        let is_ready = turns_done >= task.turns;
        let needed = task.succeeds_on.filter(|_| is_ready);
        let roll = needed.map(|needed| {
            commands.roll(unit.id, Throw::new("Work", 1, 6).at_least(needed, "succeeds").hoped_for(Purpose::Command))
        });
        let is_destroyed = is_ready && roll.as_ref().is_none_or(Roll::succeeded);
        commands.log(&Worked { unit: unit.id, task, turns_done, roll, is_destroyed, ground: &table.ground });
        if is_destroyed {
            let place = task.place;
            commands.alter_ground(move |ground| destroy(ground, place));
            deeds.iter_mut().for_each(|deeds| deeds.razed.push((unit.side, place)));
            workers.iter().for_each(|worker| _ = commands.entity(worker.entity).remove::<Working>());
        }
    }
}

fn destroy(ground: &mut Ground, place: FeatureId) {
    ground.features[place.0].ruined = true;
    let feature = ground.feature(place).clone();
    if feature.kind == TerrainKind::WallLine {
        let is_on_it =
            |line: adelante_geometry::Segment| [0.1, 0.9].iter().all(|it| feature.outline.contains(line.at(*it)));
        let (fallen, standing): (Vec<_>, Vec<_>) = ground.walls.iter().partition(|wall| is_on_it(wall.line));
        ground.walls = standing.into();
        ground.breaches.extend(fallen);
    }
}
