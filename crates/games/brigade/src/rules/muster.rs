//! Turning a scenario's brigades and units into entities, and standing them on the table.

use adelante_engine::components::{Figure, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Model, Problem, Scenario};
use adelante_tabletop::charts::look_up;
use adelante_tabletop::deploy::muster::{spawn_all, stand_all, starting_formation, starting_place_where};
use adelante_tabletop::deploy::{self, Deployed};
use adelante_tabletop::placing::{Placing, Relocated};
use adelante_tabletop::wording::Names;

use super::prelude::*;
use super::towns::check_room;

/// The formations that a regiment may be ordered into.
pub const FORMATIONS: &[Formation] = &[Formation::Line, Formation::Column];

/// Spawns every brigade and unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Charts>().clone();
    let commands =
        SideId::BOTH.into_iter().flat_map(|side| scenario.side(side).commands.iter().map(move |it| (side, it)));
    let mut brigadiers = Vec::new();
    for (id, (side, spec)) in (0..).map(BrigadeId).zip(commands) {
        let start = spec.rating.unwrap_or(charts.usual_efficiency.into());
        let brigadier = Brigadier { id, side, name: spec.name.clone(), starting_level: start };
        world.spawn((brigadier.clone(), Efficiency(start), Unassessed::default(), DiceInHand::default()));
        brigadiers.push(brigadier);
    }
    spawn_all(scenario, world, |world, unit, spec| {
        let brigadier = brigadiers.iter().find(|it| it.side == unit.side && Some(&it.name) == spec.command.as_ref());
        spawn(charts, world, unit, brigadier.ok_or_else(|| Problem::with("command", "it has no brigade"))?.id, spec)
    })?;
    stand_all(scenario, world, stand)
}

fn stand(
    (In(id), InRef(spec)): (In<UnitId>, InRef<UnitSpec>),
    table: Table,
    names: Names,
    mut commands: Commands,
) -> Result<(), Problem> {
    let unit = table.unit(id);
    let has_room = |placing: &Placing| Ok(check_room(&table, unit, &placing.bases())?);
    commands.trigger(Relocated(starting_place_where(&table, &names, unit, spec, has_room)?));
    Ok(())
}

pub(super) fn spawn(
    charts: &Charts,
    world: &mut World,
    unit: Unit,
    brigade: BrigadeId,
    spec: &UnitSpec,
) -> Result<(), Problem> {
    let (_, kind) = look_up("troop type", &charts.troops, &spec.troops)?;
    let bases = &charts.bases;
    let figures = spec.figures.unwrap_or(kind.figures.into());
    let formation = starting_formation(spec, kind.arm, FORMATIONS)?;
    let entity = world.spawn((unit, kind.arm, formation, Brigaded(brigade))).id();
    let profile = Profile::read(charts, spec)?;
    if profile != Profile::default() {
        world.entity_mut(entity).insert(profile);
    }
    if spec.fixed {
        world.entity_mut(entity).insert(Fixed);
    }
    let (model, size) = match kind.arm {
        Arm::Foot => (Model::FootStand(bases.men_on_foot), bases.foot),
        Arm::Horse => (Model::HorseStand(bases.men_on_horse), bases.horse),
        _ => {
            world.spawn((Figure { number: 0, model: Model::FieldGun, size: bases.gun }, Piece, MemberOf(entity)));
            (Model::Gunner, bases.gunner)
        }
    };
    for number in 1..=figures {
        world.spawn((Figure { number, model, size }, MemberOf(entity)));
    }
    world.flush();
    Ok(())
}

/// A unit is dragged to another place in its zone.
pub fn check_deployment(InRef(order): InRef<Order>, table: Table) -> Result<Deployed, Objection> {
    let deployed = deploy::measure(&table, order)?;
    check_room(&table, table.unit(deployed.unit), &deployed.placing.bases())?;
    Ok(deployed)
}
