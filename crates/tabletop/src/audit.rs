//! What every game takes for granted of a table, checked when one is read from a save.

use adelante_engine::RegisterSaved;
use adelante_engine::TerrainKind;
use adelante_engine::components::Unit;
use adelante_engine::scenario::limits::OVERHANG;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use crate::components::{AddedByUmpire, Hiding};
use crate::goals::Control;
use crate::sequence::LastActiveTurn;
use crate::table::Table;

pub fn require(is_sound: bool, problem: &str) -> Result<(), String> {
    if is_sound { Ok(()) } else { Err(problem.into()) }
}

/// Runs a system that audits a world. One that cannot run has found something missing.
pub fn run_audit<M>(world: &mut World, audit: impl IntoSystem<(), Result<(), String>, M>) -> Result<(), String> {
    world.run_system_once(audit).map_err(|_| "part of its state is missing")?
}

pub fn plugin(world: &mut World) {
    world.register_audit(|world| run_audit(world, audit));
}

fn audit(
    table: Table,
    units: Query<&Unit>,
    hiding: Query<&Hiding>,
    added: Query<(Option<&Unit>, &AddedByUmpire)>,
    control: Res<Control>,
    last_active: Res<LastActiveTurn>,
) -> Result<(), String> {
    require(table.units_and_baggage().count() == units.count(), "part of a unit is missing")?;
    require(units.count() >= table.scenario.units, "a unit is missing")?;
    require(control.0.len() == table.scenario.places.len(), "its objectives are miscounted")?;
    require(last_active.0 <= table.turn(), "something has happened in a turn to come")?;
    for (unit, AddedByUmpire { id, like }) in &added {
        let is_a_copy = like.index() < table.scenario.units && id.index() >= table.scenario.units;
        require(is_a_copy && unit.is_some_and(|unit| unit.id == *id), "an added unit is a copy of none")?;
    }
    for unit in table.units_and_baggage() {
        require(unit.is_baggage == table.scenario.baggage.contains(&unit.id), "its baggage is not the scenario's")?;
        let is_off_table = unit.pose.is_none() && unit.gone.is_none() && table.scenario.terms(unit.id).is_some();
        require(!unit.is_concealed || is_off_table, "a hidden unit is on the table")?;
        if let Ok(hiding) = hiding.get(unit.entity) {
            let has_every_base = hiding.bases.len() == unit.men.len() + usize::from(unit.piece.is_some());
            let is_on_table = hiding.bases.iter().all(|base| table.ground.bounds().grown(OVERHANG).contains(base.at()));
            let is_in_order = has_every_base && is_on_table && !hiding.bases.is_empty();
            require(unit.is_concealed && hiding.side == unit.side && is_in_order, "a hidden unit is out of place")?;
        }
        let is_house = |id| table.ground.feature(id).kind == TerrainKind::House;
        require(unit.house.is_none_or(is_house), "a garrison is not in a house")?;
        require(unit.towed_by != Some(unit.id), "a gun is towing itself")?;
        let has_bases = unit.bases().next().is_some();
        require(has_bases || !unit.is_present(), "a unit is on the table without its figures")?;
    }
    Ok(())
}
