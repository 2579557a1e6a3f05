//! Turning a scenario's units into entities, and standing them on the table.

use std::sync::Arc;

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Ground, Model, Problem, Scenario, Terrain, UnitId};
use adelante_geometry::BaseSize;

use super::charts::{Charts, Game, TroopType};
use super::prelude::*;
use super::reserves::Replacements;
use super::set_up::SetUp;

use super::table::survey;
use crate::tabletop::charts::{Book, look_up};
use crate::tabletop::deploy::{spawn_all, stand_all, starting_formation, starting_place};
use crate::tabletop::gait::Gait;
use crate::tabletop::placing::Relocated;

/// The formations that all foot and horse may be ordered into, and may charge in.
pub const FORMATIONS: [Formation; 3] = [Formation::Column, Formation::Line, Formation::Skirmish];
const WITH_SQUARE: [Formation; 4] = [Formation::Column, Formation::Line, Formation::Square, Formation::Skirmish];

pub fn formations_for(charts: &Charts, game: Game, arm: Arm, men: usize) -> &'static [Formation] {
    let forms_square = game == Game::Mexico && arm == Arm::Foot && men >= charts.movement.square.least_men.into();
    if forms_square { &WITH_SQUARE } else { &FORMATIONS }
}

/// The formations that one unit may be ordered into.
pub fn formations(table: &Table, troop: &Troop) -> &'static [Formation] {
    formations_for(&table.charts, troop.game(), troop.arm(), troop.men.len())
}

/// Spawns every unit, then places those that start on the table.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let (charts, ground) = (&world.resource::<Book<Charts>>().0.clone(), &world.resource::<Terrain>().0.clone());
    world.insert_resource(Replacements::for_scenario(scenario));
    let mut entities = Vec::new();
    spawn_all(scenario, |unit, spec| spawn(charts, ground, world, unit, spec).map(|entity| entities.push(entity)))?;
    for (vehicle, _, spec) in scenario.units() {
        if let Some((gun, ..)) = spec.tows.as_ref().and_then(|gun| scenario.unit_named(gun).ok()) {
            world.entity_mut(entities[gun.0 as usize]).insert(Limbered(vehicle));
        }
    }
    stand_all(scenario, survey(world), world, place)?;
    let set_up = SetUp::for_armies(&survey(world)(world));
    world.insert_resource(set_up);
    Ok(())
}

fn spawn(charts: &Charts, ground: &Ground, world: &mut World, unit: Unit, spec: &UnitSpec) -> Result<Entity, Problem> {
    let mut profile = profile(charts, unit.side, &spec.troops, spec.class.as_deref(), spec.weapon.as_deref())?;
    let arm = profile.kind.1.arm;
    profile.full_strength = spec.figures.map_or(profile.full_strength, |figures| figures as usize);
    profile.is_deployable = !spec.fixed;
    if let Some(road) = &spec.escapes_by {
        profile.escape = ground.named(road)?.line().map(Path::end);
    }
    let formation =
        starting_formation(spec, arm, formations_for(charts, profile.class.1.game, arm, profile.full_strength))?;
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
    let (class_name, class) = match class.gunner_class.as_ref().filter(|_| kind.arm == Arm::Gun) {
        Some(gunners) => look_up("class", &charts.classes, gunners)?,
        None => (class_name, class),
    };
    let weapon = weapon.or(kind.weapon.as_deref()).map(|name| {
        let (name, _) = look_up("weapon", &charts.weapons, name)?;
        look_up("weapon", &charts.weapons, class.arms.get(name).map_or(name, String::as_str))
    });
    let weapon = weapon.transpose()?;
    if let Some((name, weapon)) = weapon
        && !kind.can_use(weapon)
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

/// One man of a troop type, serving as `arm`.
pub fn miniature(charts: &Charts, kind: &TroopType, arm: Arm) -> (Model, BaseSize) {
    match arm {
        Arm::Foot => (Model::Foot, charts.bases.foot),
        Arm::Horse if kind.has_lances => (Model::Lancer, charts.bases.horse),
        Arm::Horse => (Model::Rider, charts.bases.horse),
        _ => (Model::Gunner, charts.bases.foot),
    }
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
    let (model, size) = miniature(charts, &profile.kind.1, profile.kind.1.arm);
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

fn place(table: &Table, id: UnitId, spec: &UnitSpec, commands: &mut Commands) -> Result<(), Problem> {
    let troop = table.troop(id);
    if troop.towed_by.is_some() {
        return Ok(());
    }
    let marches_on = spec.at.is_none() && table.field.side(troop.side).entry.is_some();
    match (spec.arrives, marches_on) {
        (Some(turn), true) => _ = commands.entity(troop.entity).insert(Due { turn, at: None }),
        (Some(turn), false) => {
            let placing = starting_place(table, troop, &UnitSpec { fixed: true, ..spec.clone() })?;
            commands.entity(troop.entity).insert(Due { turn, at: Some(placing.pose) });
        }
        (None, true) => _ = commands.entity(troop.entity).insert(in_column(troop, troop.id.0 as usize)),
        (None, false) => commands.trigger(Relocated(starting_place(table, troop, spec)?)),
    }
    Ok(())
}

/// What a unit needs to wait at a place in the order of march.
pub fn in_column(troop: &Troop, place: usize) -> (Queued, Formation) {
    (Queued(place), if troop.is_body_of_men() { Formation::Column } else { troop.formation })
}
