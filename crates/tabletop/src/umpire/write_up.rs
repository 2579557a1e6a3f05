//! The armies as they stand, as a scenario's entries.

use adelante_engine::scenario::{Compass, Conditions, UnitSpec, Waits};
use adelante_engine::{Clock, Keyed, Scenario, SideId, UnitId};
use bevy_ecs::prelude::*;

use super::UmpireRules;
use crate::components::{AddedByUmpire, Waiting};
use crate::table::{Body, UnitIndex};

pub fn armies(world: &World, rules: &dyn UmpireRules, units: &[Body], scenario: &mut Scenario) {
    let mut armies = [Vec::new(), Vec::new()];
    for unit in units.iter().filter(|unit| unit.is_in_play() && !unit.is_wrecked) {
        let Some(mut spec) = entry_for(world, scenario, unit) else { continue };
        let tow = units.iter().find(|gun| gun.towed_by == Some(unit.id) && gun.is_in_play());
        spec.tows = tow.map(|gun| name_of(world, gun.id));
        if unit.is_baggage {
            spec.figures = Some(unit.men.len() as u32);
        } else {
            rules.write_unit(world, unit, &mut spec);
        }
        armies[unit.side.index()].push(spec);
    }
    for ((side, spec), units) in SideId::BOTH.into_iter().zip(&mut scenario.sides).zip(armies) {
        spec.units = units;
        rules.write_side(world, side, spec);
        spec.commands.retain(|command| spec.units.iter().any(|unit| unit.command.as_ref() == Some(&command.name)));
        // Each unit now has its own.
        spec.commands.iter_mut().for_each(|command| command.set_conditions(Conditions::default()));
    }
}

fn name_of(world: &World, unit: UnitId) -> String {
    world.resource::<UnitIndex>().unit(unit).map_or(String::new(), |unit| unit.name.clone())
}

/// A unit that was formed in play is written as the one that it was copied from, or that its men came from.
fn entry_for(world: &World, scenario: &Scenario, unit: &Body) -> Option<UnitSpec> {
    let origins = std::iter::once(unit.id).chain(unit.men.iter().filter_map(|man| man.origin));
    let (_, first_side, model) = origins.filter_map(|id| scenario.units().nth(model_of(world, id).index())).next()?;
    let mut spec = UnitSpec { name: name_of(world, unit.id), ..model.clone() };
    if first_side != unit.side {
        spec.command = None;
        spec.escapes_by = None;
    }

    let turns_played = world.resource::<Clock>().turn.saturating_sub(1);
    let mut conditions = scenario.side(first_side).conditions_of(model);
    conditions.arrives = conditions.arrives.map(|turn| turn.saturating_sub(turns_played).max(1));
    conditions.waits = match conditions.waits {
        _ if unit.pose.is_some() && !world.entity(unit.entity).contains::<Waiting>() => None,
        Some(Waits::Until(turn)) => Some(Waits::Until(turn.saturating_sub(turns_played).max(1))),
        other => other,
    };
    if unit.pose.is_some() || unit.queued.is_some() || unit.towed_by.is_some() {
        conditions = Conditions { waits: conditions.waits, stays_in: conditions.stays_in, ..Conditions::default() };
        let pose = unit.pose.filter(|_| unit.towed_by.is_none());
        spec.at = pose.map(|pose| pose.at);
        spec.facing = pose.map(|pose| Compass::Degrees((pose.facing.degrees() * 100.0).round() / 100.0));
        spec.formation = pose.filter(|_| unit.is_body_of_men()).map(|_| unit.formation.name().into());
        spec.fixed = pose.is_some();
    }
    spec.set_conditions(conditions);
    Some(spec)
}

fn model_of(world: &World, unit: UnitId) -> UnitId {
    let entity = world.resource::<UnitIndex>().entity(unit);
    entity.and_then(|entity| world.get::<AddedByUmpire>(entity)).map_or(unit, |added| added.like)
}
