//! What every rule set takes for granted of a table, checked when one is restored from a save.

use adelante_engine::components::Unit;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemState};

use super::objectives::LastStirred;
use super::prelude::*;

pub fn unless(is_sound: bool, problem: &str) -> Result<(), String> {
    if is_sound { Ok(()) } else { Err(problem.into()) }
}

/// Surveys a world through a rule set's umpire, `U`, and checks what is not that rule set's own.
pub fn surveyed<U: ReadOnlySystemParam + 'static, T: std::ops::Deref<Target = Board<M>>, M: Mustered>(
    world: &mut World,
    survey: impl Fn(SystemParamItem<U>) -> T,
) -> Result<T, String> {
    let units = world.query::<&Unit>().iter(world).count();
    let table = survey(SystemState::<U>::new(world).get(world).map_err(|_| "part of its state is missing")?);
    unless(table.troops.len() == units, "part of a unit is missing")?;
    let goal = table.field.goal.as_deref();
    unless(units >= table.field.units, "a unit is missing")?;
    unless(table.control.0.len() == goal.map_or(0, |goal| goal.places.len()), "its objectives are miscounted")?;
    unless(world.resource::<LastStirred>().0 <= table.turn, "something has happened in a turn to come")?;
    for troop in table.troops.iter() {
        let is_house = |id| table.ground.feature(id).kind == TerrainKind::House;
        unless(troop.house.is_none_or(is_house), "a garrison is not in a house")?;
        unless(troop.towed_by != Some(troop.id), "a gun is towing itself")?;
        let is_standing = troop.bases().next().is_some();
        unless(is_standing || !troop.is_present(), "a unit is on the table without its figures")?;
    }
    Ok(table)
}
