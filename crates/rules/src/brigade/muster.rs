//! Turning a scenario's brigades and units into entities, and standing them on the table.

use adelante_engine::components::{Figure, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Model, Problem, Scenario};

use super::prelude::*;
use super::table::survey;
use super::towns::check_room;
use crate::tabletop::charts::{Book, look_up};
use crate::tabletop::deploy::{self, spawn_all, stand_all, starting_formation, starting_place_where};
use crate::tabletop::placing::Relocated;

/// The formations that a regiment may be ordered into.
pub const FORMATIONS: &[Formation] = &[Formation::Line, Formation::Column];

/// Spawns every brigade and unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Book<Charts>>().0.clone();
    let commands =
        SideId::BOTH.into_iter().flat_map(|side| scenario.side(side).commands.iter().map(move |it| (side, it)));
    let mut brigadiers = Vec::new();
    for (id, (side, spec)) in (0..).map(BrigadeId).zip(commands) {
        let start = spec.rating.unwrap_or(charts.usual_efficiency.into());
        let brigadier = Brigadier { id, side, name: spec.name.clone(), starting_level: start };
        world.spawn((brigadier.clone(), Efficiency(start), Unassessed::default(), DiceInHand::default()));
        brigadiers.push(brigadier);
    }
    spawn_all(scenario, |unit, spec| {
        let brigadier = brigadiers.iter().find(|it| it.side == unit.side && Some(&it.name) == spec.command.as_ref());
        spawn(charts, world, unit, brigadier.ok_or_else(|| Problem::with("command", "it has no brigade"))?.id, spec)
    })?;
    stand_all(scenario, survey(world), world, |table, id, spec, commands| {
        let troop = table.troop(id);
        let placing = starting_place_where(table, troop, spec, |placing| check_room(table, troop, &placing.bases()));
        placing.map(|placing| commands.trigger(Relocated(placing)))
    })
}

fn spawn(charts: &Charts, world: &mut World, unit: Unit, brigade: BrigadeId, spec: &UnitSpec) -> Result<(), Problem> {
    let ((_, kind), bases) = (look_up("troop type", &charts.troops, &spec.troops)?, &charts.bases);
    let figures = spec.figures.unwrap_or(kind.figures.into());
    let formation = starting_formation(spec, kind.arm, FORMATIONS)?;
    let entity = world.spawn((unit, kind.arm, formation, Brigaded(brigade))).id();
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
pub fn check_place(table: &Table, troop: &Troop, order: &Order) -> Ruling {
    let checked = deploy::check_place(table, troop, order)?;
    check_room(table, troop, &Vec::from_iter(checked.preview.ghosts().copied()))?;
    Ok(checked)
}
