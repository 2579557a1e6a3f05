//! Turning a scenario's units into entities, and standing them on the table.

use std::sync::Arc;

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Ground, Model, Scenario, Terrain, UnitId};
use bevy_ecs::system::SystemState;

use super::charts::Charts;
use super::prelude::*;
use super::set_up::SetUp;
use super::table::Book;
use crate::tabletop::charts::look_up;
use crate::tabletop::deploy::{self, new_unit, starting_formation, starting_place};
use crate::tabletop::placing::Relocated;
use crate::tabletop::routing::Gait;

/// The formations that foot and horse may be ordered into.
pub const FORMATIONS: [Formation; 3] = [Formation::Column, Formation::Line, Formation::Skirmish];

/// Spawns every unit, then places those that start on the table.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), String> {
    let (charts, ground) = (&world.resource::<Book>().0.clone(), &world.resource::<Terrain>().0.clone());
    let about = |spec: &UnitSpec, problem: String| format!("unit \"{}\": {problem}", spec.name);
    let mut entities = Vec::new();
    for (id, side, spec) in scenario.units() {
        entities.push(spawn(scenario, charts, ground, world, (id, side, spec)).map_err(|e| about(spec, e))?);
    }
    for (vehicle, _, spec) in scenario.units() {
        if let Some(gun) = &spec.tows {
            world.entity_mut(entities[scenario.unit_named(gun)?.0.0 as usize]).insert(Limbered(vehicle));
        }
    }
    let mut umpire = SystemState::<Umpire>::new(world);
    // Those given a place take it before the umpire finds room for the rest.
    let (placed, others): (Vec<_>, Vec<_>) = scenario.units().partition(|(.., spec)| spec.at.is_some());
    for (id, _, spec) in placed.into_iter().chain(others) {
        let table = umpire.get(world).map_err(|error| error.to_string())?.table();
        place(&table, table.troop(id), spec, world).map_err(|problem| about(spec, problem))?;
    }
    let set_up = SetUp::for_armies(&umpire.get(world).map_err(|error| error.to_string())?.table());
    world.insert_resource(set_up);
    Ok(())
}

fn spawn(
    scenario: &Scenario,
    charts: &Charts,
    ground: &Ground,
    world: &mut World,
    (id, side, spec): (UnitId, SideId, &UnitSpec),
) -> Result<Entity, String> {
    let mut profile = profile(charts, side, &spec.troops, spec.class.as_deref(), spec.weapon.as_deref())?;
    let arm = profile.kind.1.arm;
    profile.full_strength = spec.figures.map_or(profile.full_strength, |figures| figures as usize);
    profile.is_deployable = !spec.fixed;
    if let Some(road) = &spec.escapes_by {
        profile.escape = ground.named(road)?.line().map(Path::end);
    }
    if spec.leaders.is_some() || !spec.companies.is_empty() || !spec.traits.is_empty() {
        return Err("these rules have no `leaders`, `companies` or `traits`".into());
    }
    if arm != Arm::Vehicle && (spec.tows.is_some() || spec.escapes_by.is_some()) {
        return Err("only a vehicle can tow or escape".into());
    }
    let formation = starting_formation(spec, arm, &FORMATIONS)?;
    let unit = new_unit(scenario, (id, side, spec));
    let entity = spawn_unit(&mut world.commands(), charts, unit, profile, formation, true);
    world.flush();
    Ok(entity)
}

/// A unit's rows from the charts, at its type's usual strength.
pub fn profile(
    charts: &Charts,
    owner: SideId,
    troops: &str,
    class: Option<&str>,
    weapon: Option<&str>,
) -> Result<Profile, String> {
    let (kind_name, kind) = look_up("troop type", &charts.troops, troops)?;
    let (class_name, class) = look_up("class", &charts.classes, class.unwrap_or(&charts.usual_class))?;
    let weapon = weapon.or(kind.weapon.as_deref()).map(|name| look_up("weapon", &charts.weapons, name)).transpose()?;
    if let Some((name, weapon)) = weapon
        && (weapon.kind == super::charts::WeaponKind::SmallArms) != kind.piece.is_none()
    {
        return Err(format!("\"{kind_name}\" cannot be armed with \"{name}\""));
    }
    Ok(Profile {
        kind: Arc::new((kind_name.to_owned(), kind.clone())),
        class: Arc::new((class_name.to_owned(), class.clone())),
        weapon: weapon.map(|(_, weapon)| Arc::new(weapon.clone())),
        full_strength: kind.figures.into(),
        owner,
        is_deployable: false,
        escape: None,
    })
}

/// Spawns a unit at full strength, off the table.
pub fn spawn_unit(
    commands: &mut Commands,
    charts: &Charts,
    unit: Unit,
    profile: Profile,
    formation: Formation,
    is_led: bool,
) -> Entity {
    let (model, size) = match profile.kind.1.arm {
        Arm::Foot => (Model::Foot, charts.foot_base),
        Arm::Horse => (Model::Rider, charts.horse_base),
        _ => (Model::Gunner, charts.foot_base),
    };
    let gait = match profile.kind.1.drive {
        Some(drive) if drive.road > drive.open => Gait::Wheels,
        Some(_) => Gait::Tracks,
        None => Gait::Legs,
    };
    let (men, piece) = (profile.full_strength as u32, profile.kind.1.piece);
    let entity = commands.spawn((unit, profile.kind.1.arm, gait, profile, formation)).id();
    if let Some(piece) = piece {
        commands.spawn((Figure { number: 0, model: piece.model, size: piece.base }, Piece, MemberOf(entity)));
    }
    for number in 1..=men {
        commands
            .spawn((Figure { number, model, size }, MemberOf(entity)))
            .insert_if(Leader, || is_led && number == men);
    }
    entity
}

fn place(table: &Table, troop: &Troop, spec: &UnitSpec, world: &mut World) -> Result<(), String> {
    let camp = table.field.side(troop.side);
    if troop.towed_by.is_some() {
        return match (troop.arm(), spec.at) {
            (Arm::Gun, None) => Ok(()),
            (Arm::Gun, Some(_)) => Err("it starts in tow, so it takes no `at`".into()),
            _ => Err("only a gun can be towed".into()),
        };
    }
    if spec.at.is_none() && camp.entry.is_some() {
        if troop.arm() == Arm::Gun {
            return Err("a gun can only enter the table in tow".into());
        }
        let formation = if troop.is_body_of_men() { Formation::Column } else { troop.formation };
        world.entity_mut(troop.entity).insert((Queued(troop.id.0 as usize), formation));
        return Ok(());
    }
    world.trigger(Relocated(starting_place(table, troop, spec)?));
    world.flush();
    Ok(())
}

/// Adds the choice of formation, for troops that have one.
pub fn asking_formation(choice: Choice, troop: &Troop) -> Choice {
    deploy::asking_formation(choice, troop, &FORMATIONS)
}
