//! Turning a scenario's units into entities, and standing them on the table.

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Problem, Scenario};
use adelante_tabletop::deploy::muster::{spawn_all, stand_all, starting_formation, starting_place_where};
use adelante_tabletop::deploy::{self, Deployed, formation_in};
use adelante_tabletop::placing::{Placing, Relocated};
use adelante_tabletop::wording::Names;

use super::prelude::*;
use super::villages::check_square;
use crate::profile::{Start, gun_base, nation_of};

/// Spawns every unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Charts>().clone();
    spawn_all(scenario, world, |world, unit, spec| {
        let profile = Profile::read(charts, nation_of(scenario.side(unit.side))?, spec)?;
        spawn(charts, world, unit, profile, spec)
    })?;
    stand_all(scenario, world, stand)
}

pub(super) fn spawn(
    charts: &Charts,
    world: &mut World,
    unit: Unit,
    profile: Profile,
    spec: &UnitSpec,
) -> Result<(), Problem> {
    let Start { arm, is_hitched } = Start::read(&profile, spec)?;
    let is_officer = profile.is_officer();
    // An officer is no formed body, so he does not hide troops from the enemy.
    let formation = if is_officer { Formation::Open } else { starting_formation(spec, arm, profile.formations())? };
    let bases = profile.bases(charts, arm, profile.full_strength);

    let gun = gun_base(charts, &profile, is_hitched);
    let mut commands = world.commands();
    let entity = commands.spawn((unit, arm, formation, Strength(profile.full_strength), profile)).id();
    if is_hitched {
        commands.entity(entity).insert(Hitched);
    }
    if arm == Arm::Gun {
        let (model, size) = gun;
        commands.spawn((Figure { number: 0, model, size }, Piece, MemberOf(entity)));
    }
    for (number, (model, size)) in (1..).zip(bases) {
        commands.spawn((Figure { number, model, size }, MemberOf(entity))).insert_if(Leader, || is_officer);
    }
    world.flush();
    Ok(())
}

fn stand(
    (In(id), InRef(spec)): (In<UnitId>, InRef<UnitSpec>),
    table: Table,
    names: Names,
    mut commands: Commands,
) -> Result<(), Problem> {
    let may_stand = |placing: &Placing| Ok(check_square(&table.ground, placing.formation, &placing.bases())?);
    commands.trigger(Relocated(starting_place_where(&table, &names, table.unit(id), spec, may_stand)?));
    Ok(())
}

/// A unit is dragged to another place in its zone.
pub fn check_deployment(InRef(order): InRef<Order>, table: Table) -> Result<Deployed, Objection> {
    let deployed = deploy::measure(&table, order)?;
    check_square(&table.ground, formation_in(order, table.unit(deployed.unit)), &deployed.placing.bases())?;
    Ok(deployed)
}
