//! Marching off the table, and reaching a place, as goals ask.

use adelante_engine::scenario::Gateway;
use adelante_engine::{Feature, FeatureId, Form, GoalStanding, TerrainKind, UnitId};
use adelante_geometry::{Base, Inches, centroid, within};
use bevy_ecs::prelude::*;

use crate::commands::RuleCommands;
use crate::components::{Gone, MovementClass};
use crate::goals::{Deeds, GoalScored, Goals, is_at, is_near};
use crate::movement::UnitMoved;
use crate::placing::Nearness;
use crate::sequence::Activity;
use crate::table::{Aim, Body, Quota, Table};

/// A unit that gets this much nearer to an exit is making for it.
const HEADWAY: Inches = 0.25;
/// So is one that faces off the table, to within this many degrees.
const FACING_OUT: f64 = 45.0;
/// Baggage that is bound to the roads is delivered from this far off, to a building or to ground that no road enters.
pub(crate) const FROM_THE_ROAD: Inches = 3.0;

/// The units whose moves have ended at an exit in this order, each with a goal that it counts for.
#[derive(Resource, Default)]
pub(super) struct Leaving(Vec<(UnitId, usize)>);

pub struct LeftTable<'a> {
    pub unit: UnitId,
    pub by: &'a Gateway,
}

pub struct Delivered {
    pub unit: UnitId,
    pub place: FeatureId,
}

#[derive(Event)]
struct Counted {
    unit: UnitId,
    goal: usize,
}

pub(super) fn plugin(world: &mut World) {
    world.init_resource::<Leaving>();
    world.add_observer(note_exit);
    world.add_observer(count);
}

/// The open goals that a unit would score by, if an ordinary move took it onto these bases.
pub fn exits_taken<'a>(table: &'a Table, goals: &'a Goals, unit: &Body, bases: &[Base]) -> Vec<(usize, &'a Gateway)> {
    let Some((middle, front)) = centroid(bases.iter().map(Base::at)).zip(bases.first()) else { return Vec::new() };
    let mut taken = Vec::new();
    for (place, goal, standing) in goals.standings(table) {
        let Aim::Exit(way, quota) = &goal.aim else { continue };
        if standing != GoalStanding::Open || goal.side != unit.side || !unit.is_steady() || !quota.admits(unit) {
            continue;
        }
        let is_there = bases.iter().any(|base| within(base.gap_to_segment(way.line), table.rules.common.exit_reach));
        let has_made_for_it = way.line.distance_to_point(unit.centre()) - way.line.distance_to_point(middle) > HEADWAY;
        if is_there && (has_made_for_it || front.pose.facing.is_within(FACING_OUT, way.inwards.reversed())) {
            taken.push((place, way));
        }
    }
    taken
}

fn note_exit(moved: On<UnitMoved>, table: Table, goals: Goals, mut leaving: ResMut<Leaving>) {
    if table.scenario.scoring.is_none() || moved.placing.nearness != Nearness::KeepsOff {
        return;
    }
    // Other observers have only queued their changes, so the unit is still where it was.
    let unit = table.unit(moved.unit);
    let exits = exits_taken(&table, &goals, unit, &moved.placing.bases());
    leaving.0.extend(exits.into_iter().map(|(goal, _)| (unit.id, goal)));
}

pub(super) fn leave(table: Table, mut leaving: ResMut<Leaving>, mut commands: RuleCommands) {
    let Some(scoring) = &table.scenario.scoring else { return };
    let mut gone = Vec::new();
    for (id, goal) in std::mem::take(&mut leaving.0) {
        let (Aim::Exit(by, quota), unit) = (&scoring.goals[goal].aim, table.unit(id)) else { continue };
        if !unit.is_steady() {
            continue;
        }
        for leaver in std::iter::once(unit).chain(table.tow_of(unit)) {
            if !gone.contains(&leaver.id) {
                gone.push(leaver.id);
                commands.log(&LeftTable { unit: leaver.id, by });
                leaver.take_off_table(&mut commands, Gone::Exited);
            }
            if quota.admits(leaver) {
                commands.trigger(Counted { unit: leaver.id, goal });
            }
        }
    }
}

/// Troops who get to a place stay on the table. Baggage is then safe, unless another goal wants it elsewhere.
pub(super) fn deliver(table: Table, goals: Goals, mut commands: RuleCommands) {
    for unit in table.units_and_baggage().filter(|unit| table.scenario.scoring.is_some() && unit.is_steady()) {
        let mut reached = None;
        let mut has_further_to_go = false;
        for (index, goal, standing) in goals.standings(&table) {
            let (Aim::Deliver(_, quota) | Aim::Exit(_, quota)) = &goal.aim else { continue };
            if goal.side != unit.side || !quota.admits(unit) || goals.has_counted(index, unit.id) {
                continue;
            }
            match goal.aim {
                Aim::Deliver(place, _) if is_delivered(&table, unit, table.ground.feature(place)) => {
                    if reached.replace(place).is_none() {
                        commands.log(&Delivered { unit: unit.id, place });
                    }
                    commands.trigger(Counted { unit: unit.id, goal: index });
                }
                _ => has_further_to_go |= standing == GoalStanding::Open,
            }
        }
        if reached.is_some() && unit.is_baggage && !has_further_to_go {
            unit.take_off_table(&mut commands, Gone::Exited);
        }
    }
}

/// Nothing is delivered to a place that has steady enemy troops in it.
fn is_delivered(table: &Table, unit: &Body, place: &Feature) -> bool {
    let is_in_it = |enemy: &Body| enemy.is_fighting_force() && is_at(table, enemy, place);
    has_reached(table, unit, place) && !table.enemies_of(unit.side).any(is_in_it)
}

fn has_reached(table: &Table, unit: &Body, place: &Feature) -> bool {
    if is_at(table, unit, place) {
        return true;
    }
    if unit.movement_class != MovementClass::RoadBound || !is_near(table, unit, place, FROM_THE_ROAD) {
        return false;
    }
    let is_open_ground = place.form == Form::Area && place.kind != TerrainKind::Tower;
    let mut roads = table.ground.all(TerrainKind::Road).filter_map(Feature::line);
    !is_open_ground || !roads.any(|road| road.legs().any(|leg| place.outline.meets(leg)))
}

fn count(counted: On<Counted>, table: Table, mut deeds: ResMut<Deeds>, mut commands: RuleCommands) {
    let Counted { unit, goal } = *counted;
    if deeds.counted.contains(&(goal, unit)) {
        return;
    }
    deeds.counted.push((goal, unit));
    commands.trigger(Activity);
    let aim = table.scenario.scoring.as_ref().map(|scoring| &scoring.goals[goal].aim);
    if let Some(Aim::Exit(_, Quota { count, .. }) | Aim::Deliver(_, Quota { count, .. })) = aim
        && deeds.count_for(goal) == *count
    {
        commands.log(&GoalScored(goal));
    }
}
