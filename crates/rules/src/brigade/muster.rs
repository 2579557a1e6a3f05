//! Turning a scenario's brigades and units into entities, and standing them on the table.

use adelante_engine::components::{Figure, MemberOf, Piece, Unit};
use adelante_engine::scenario::{CommandSpec, UnitSpec};
use adelante_engine::{Model, Scenario};
use bevy_ecs::system::SystemState;

use super::charts::{MOST_FIGURES, MOST_POINTS};
use super::prelude::*;
use super::towns::check_room;
use crate::tabletop::charts::look_up;
use crate::tabletop::deploy::{self, new_unit, starting_formation, starting_place_where};
use crate::tabletop::placing::Relocated;

/// The formations that a regiment may be ordered into.
pub const FORMATIONS: &[Formation] = &[Formation::Line, Formation::Column];

/// Spawns every brigade and unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), String> {
    let charts = &world.resource::<super::table::Book>().0.clone();
    if let Some(side) = scenario.sides.iter().find(|side| side.enters_by.is_some()) {
        return Err(format!("side \"{}\": these rules have no `enters_by`", side.id));
    }
    if scenario.victory.as_ref().is_some_and(|victory| !victory.capture.is_empty()) {
        return Err("victory: these rules have no `capture`".into());
    }
    let commands =
        SideId::BOTH.into_iter().flat_map(|side| scenario.side(side).commands.iter().map(move |it| (side, it)));
    let mut brigadiers = Vec::new();
    for (id, (side, spec)) in (0..).map(BrigadeId).zip(commands) {
        let start = starting_level(charts, &scenario.side(side).units, spec)
            .map_err(|problem| format!("command \"{}\": {problem}", spec.name))?;
        let brigadier = Brigadier { id, side, name: spec.name.clone(), start };
        world.spawn((brigadier.clone(), Efficiency(start), Unassessed::default(), DiceInHand::default()));
        brigadiers.push(brigadier);
    }
    let about = |spec: &UnitSpec, problem: String| format!("unit \"{}\": {problem}", spec.name);
    for unit @ (_, side, spec) in scenario.units() {
        let brigadier = brigadiers.iter().find(|it| it.side == side && Some(&it.name) == spec.command.as_ref());
        let brigade = brigadier.ok_or_else(|| about(spec, "it needs a `command`, which is its brigade".into()))?.id;
        spawn(charts, world, new_unit(scenario, unit), brigade, spec).map_err(|problem| about(spec, problem))?;
    }
    let mut umpire = SystemState::<Umpire>::new(world);
    // Those given a place take it before the umpire finds room for the rest.
    let (placed, others): (Vec<_>, Vec<_>) = scenario.units().partition(|(.., spec)| spec.at.is_some());
    for (id, _, spec) in placed.into_iter().chain(others) {
        let table = umpire.get(world).map_err(|error| error.to_string())?.table();
        let troop = table.troop(id);
        let placing = starting_place_where(&table, troop, spec, |placing| check_room(&table, troop, &placing.bases()));
        world.trigger(Relocated(placing.map_err(|problem| about(spec, problem))?));
        world.flush();
    }
    Ok(())
}

fn starting_level(charts: &Charts, units: &[UnitSpec], spec: &CommandSpec) -> Result<u32, String> {
    if !units.iter().any(|unit| unit.command.as_ref() == Some(&spec.name)) {
        return Err("it has no units".into());
    }
    let level = Some(spec.rating.unwrap_or(charts.usual_efficiency.into()));
    (level.filter(|level| (1..=MOST_POINTS).contains(level)))
        .ok_or_else(|| format!("its rating is its efficiency level, which must be from 1 to {MOST_POINTS}"))
}

/// The first key of a unit's that means nothing under these rules.
fn foreign_key(spec: &UnitSpec) -> Option<&'static str> {
    let keys = [
        ("class", spec.class.is_some()),
        ("weapon", spec.weapon.is_some()),
        ("leaders", spec.leaders.is_some()),
        ("companies", !spec.companies.is_empty()),
        ("traits", !spec.traits.is_empty()),
        ("tows", spec.tows.is_some()),
        ("escapes_by", spec.escapes_by.is_some()),
    ];
    keys.into_iter().find(|(_, is_given)| *is_given).map(|(key, _)| key)
}

fn spawn(charts: &Charts, world: &mut World, unit: Unit, brigade: BrigadeId, spec: &UnitSpec) -> Result<(), String> {
    if let Some(key) = foreign_key(spec) {
        return Err(format!("these rules have no `{key}`"));
    }
    let ((_, kind), bases) = (look_up("troop type", &charts.troops, &spec.troops)?, &charts.bases);
    let figures = spec.figures.unwrap_or(kind.figures.into());
    if !(1..=MOST_FIGURES).contains(&figures) {
        return Err(format!("its figures are stands or gunners, and must be from 1 to {MOST_FIGURES}"));
    }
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
