//! Turning a scenario's units into entities, and standing them on the table.

use adelante_engine::components::{Figure, Leader, MemberOf, Piece};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Model, Problem, Scenario, Terrain};
use adelante_geometry::BaseSize;
use adelante_tabletop::components::{Limbered, MovementClass, Queued};
use adelante_tabletop::deploy::muster::{spawn_all, stand_all, starting_formation, starting_place};
use adelante_tabletop::placing::Relocated;
use adelante_tabletop::table::UnitIndex;
use adelante_tabletop::wording::Names;
use bevy_ecs::system::RunSystemOnce;

use super::prelude::*;
use super::reserves::Replacements;
use super::set_up;
use crate::charts::{Game, TroopType};

/// The formations that all foot and horse may be ordered into, and may charge in.
pub const FORMATIONS: [Formation; 3] = [Formation::Column, Formation::Line, Formation::Skirmish];
const WITH_SQUARE: [Formation; 4] = [Formation::Column, Formation::Line, Formation::Square, Formation::Skirmish];

pub fn formations_for(charts: &Charts, game: Game, arm: Arm, men: usize) -> &'static [Formation] {
    let forms_square = game == Game::Mexico && arm == Arm::Foot && men >= charts.movement.square.least_men.into();
    if forms_square { &WITH_SQUARE } else { &FORMATIONS }
}

/// The formations that one unit may be ordered into.
pub fn formations(charts: &Charts, troop: Troop) -> &'static [Formation] {
    formations_for(charts, troop.game(), troop.arm, troop.men.len())
}

/// Spawns every unit, then places those that start on the table.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Charts>().clone();
    world.insert_resource(Replacements::for_scenario(scenario));

    spawn_all(scenario, world, |world, unit, spec| spawn(charts, world, unit, spec))?;
    for (vehicle, _, spec) in scenario.units() {
        let gun = spec.tows.as_ref().and_then(|gun| scenario.unit_named(gun).ok());
        if let Some(gun) = gun.and_then(|(gun, ..)| world.resource::<UnitIndex>().entity(gun)) {
            world.entity_mut(gun).insert(Limbered(vehicle));
        }
    }
    stand_all(scenario, world, place)?;
    world.run_system_once(set_up::list_steps).expect("the plugins insert all that it reads");
    Ok(())
}

pub(super) fn spawn(charts: &Charts, world: &mut World, unit: Unit, spec: &UnitSpec) -> Result<(), Problem> {
    let mut profile = Profile::new(charts, unit.side, &spec.troops, spec.class.as_deref(), spec.weapon.as_deref())?;
    profile.full_strength = spec.figures.map_or(profile.full_strength, |figures| figures as usize);
    profile.is_deployable = !spec.fixed;
    if let Some(road) = &spec.escapes_by {
        profile.escape = world.resource::<Terrain>().named(road)?.line().map(Path::end);
    }

    let arm = profile.kind().arm;
    let allowed = formations_for(charts, profile.class().game, arm, profile.full_strength);
    let formation = starting_formation(spec, arm, allowed)?;
    let spawned = spawn_unit(&mut world.commands(), charts, unit, &profile, formation);
    if let Some(last) = spawned.men.last() {
        world.commands().entity(*last).insert(Leader);
    }
    world.flush();
    Ok(())
}

/// One man of a troop type, serving as `arm`.
pub fn miniature(charts: &Charts, kind: &TroopType, arm: Arm) -> (Model, BaseSize) {
    match arm {
        Arm::Foot => (Model::Foot, charts.bases.foot),
        Arm::Horse if kind.has_lances => (Model::Lancer, charts.bases.horse),
        Arm::Horse => (Model::Rider, charts.bases.horse),
        _ => (Model::Gunner, charts.bases.foot),
    }
}

pub struct Spawned {
    pub unit: Entity,
    /// Front to back.
    pub men: Vec<Entity>,
}

/// Spawns a unit at full strength, off the table and as yet with no leader.
pub fn spawn_unit(
    commands: &mut Commands,
    charts: &Charts,
    unit: Unit,
    profile: &Profile,
    formation: Formation,
) -> Spawned {
    let kind = profile.kind();
    let movement_class = match kind.drive {
        Some(drive) if drive.road > drive.open => MovementClass::Wheels,
        Some(_) => MovementClass::Tracks,
        None => MovementClass::Legs,
    };
    let unit = commands.spawn((unit, kind.arm, movement_class, profile.clone(), formation)).id();
    if let Some(piece) = kind.piece {
        commands.spawn((Figure { number: 0, model: piece.model, size: piece.base }, Piece, MemberOf(unit)));
    }

    let (model, size) = miniature(charts, kind, kind.arm);
    let mut men = Vec::new();
    for number in 1..=profile.full_strength as u32 {
        men.push(commands.spawn((Figure { number, model, size }, MemberOf(unit))).id());
    }
    Spawned { unit, men }
}

fn place(
    (In(id), InRef(spec)): (In<UnitId>, InRef<UnitSpec>),
    table: Table,
    names: Names,
    mut commands: Commands,
) -> Result<(), Problem> {
    let unit = table.unit(id);
    if unit.towed_by.is_some() {
        return Ok(());
    }
    if spec.at.is_none() && table.scenario.side(unit.side).entry.is_some() {
        commands.entity(unit.entity).insert(in_column(unit, unit.id.index()));
    } else {
        commands.trigger(Relocated(starting_place(&table, &names, unit, spec)?));
    }
    Ok(())
}

/// What a unit needs to wait at a place in the order of march.
pub fn in_column(unit: &Body, place: usize) -> (Queued, Formation) {
    (Queued(place), if unit.is_body_of_men() { Formation::Column } else { unit.formation })
}
