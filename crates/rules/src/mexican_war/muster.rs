//! Turning a scenario's units into entities, and standing them on the table.

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::{SideSpec, UnitSpec};
use adelante_engine::{Scenario, words};
use bevy_ecs::system::SystemState;
use serde_json::Value;

use super::charts::Charts;
use super::prelude::*;
use super::profile::{Profile, piece};
use crate::tabletop::deploy::{new_unit, starting_formation, starting_place};
use crate::tabletop::placing::Relocated;

const UNIT_KEYS: [&str; 12] = [
    "name",
    "troops",
    "command",
    "class",
    "weapon",
    "figures",
    "traits",
    "dress",
    "at",
    "facing",
    "formation",
    "fixed",
];
pub const LIMBERED: &str = "limbered";
pub const DISMOUNTED: &str = "dismounted";

/// The formations that a unit may be ordered into.
pub fn formations(kind: Kind) -> &'static [Formation] {
    match kind {
        Kind::Infantry => &[Formation::Line, Formation::Column, Formation::Square],
        _ if kind == Kind::Artillery || kind.is_officer() => &[],
        _ => &[Formation::Line, Formation::Column],
    }
}

fn about(spec: &UnitSpec, problem: String) -> String {
    format!("unit \"{}\": {problem}", spec.name)
}

/// Every unit's profile, in id order. Whatever these rules would ignore is refused.
pub fn profiles(scenario: &Scenario, charts: &Charts) -> Result<Vec<Profile>, String> {
    if scenario.victory.as_ref().is_some_and(|victory| !victory.capture.is_empty()) {
        return Err("victory: under these rules a captured gun leaves the table, so there is no `capture`".into());
    }
    let mut profiles = Vec::new();
    for side in &scenario.sides {
        let about_side = |problem: String| format!("side \"{}\": {problem}", side.id);
        let nation = nation(side).map_err(about_side)?;
        if profiles.first().is_some_and(|first: &Profile| first.nation == nation) {
            return Err(about_side(format!("both sides are \"{}\"", nation.name())));
        }
        let read = |spec: &UnitSpec| {
            check_keys(spec).and_then(|()| Profile::read(charts, nation, spec)).map_err(|problem| about(spec, problem))
        };
        let army: Vec<Profile> = side.units.iter().map(read).collect::<Result<_, _>>()?;
        check_guns(&army).map_err(about_side)?;
        profiles.extend(army);
    }
    Ok(profiles)
}

fn nation(side: &SideSpec) -> Result<Nation, String> {
    if side.enters_by.is_some() {
        return Err("under these rules every unit starts on the table, so there is no `enters_by`".into());
    }
    let named = Nation::ALL.iter().copied().find(|nation| side.special == [nation.name()]);
    named.ok_or_else(|| "say whose army it is, with `special: [\"us\"]` or `special: [\"mexican\"]`".into())
}

/// Goes by the keys that these rules do read, so that one added for another rule set is never ignored in silence.
fn check_keys(spec: &UnitSpec) -> Result<(), String> {
    let keys = serde_json::to_value(spec).map_err(|error| error.to_string())?;
    let is_absent =
        |value: &Value| matches!(value, Value::Null | Value::Bool(false)) || *value == Value::Array(Vec::new());
    match keys
        .as_object()
        .into_iter()
        .flatten()
        .find(|(key, value)| !UNIT_KEYS.contains(&key.as_str()) && !is_absent(value))
    {
        Some((key, _)) => Err(format!("these rules have no `{key}`")),
        None => Ok(()),
    }
}

/// An army has only one section of heavy guns.
fn check_guns(army: &[Profile]) -> Result<(), String> {
    let weapons = || army.iter().filter_map(|profile| profile.weapon.as_ref());
    for (name, weapon) in weapons() {
        let count = weapons().filter(|(other, _)| other == name).count();
        if let Some(most) = weapon.gun.and_then(|gun| gun.most_in_an_army).filter(|most| count > usize::from(*most)) {
            let most = counted(most.into(), &format!("{name} section"));
            return Err(format!("an army may have at most {most}, and this has {count}"));
        }
    }
    Ok(())
}

/// Spawns every unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), String> {
    let charts = &world.resource::<super::table::Book>().charts.clone();
    for (unit, profile) in scenario.units().zip(profiles(scenario, charts)?) {
        spawn(charts, world, new_unit(scenario, unit), profile, unit.2).map_err(|problem| about(unit.2, problem))?;
    }
    let mut umpire = SystemState::<Umpire>::new(world);
    // Those given a place take it before the umpire finds room for the rest.
    let (placed, others): (Vec<_>, Vec<_>) = scenario.units().partition(|(.., spec)| spec.at.is_some());
    for (id, _, spec) in placed.into_iter().chain(others) {
        let table = umpire.get(world).map_err(|error| error.to_string())?.table();
        let placing = starting_place(&table, table.troop(id), spec).map_err(|problem| about(spec, problem))?;
        super::movement::check_square(&table, placing.formation, &placing.bases())
            .map_err(|refusal| about(spec, refusal.0))?;
        world.trigger(Relocated(placing));
        world.flush();
    }
    Ok(())
}

fn spawn(charts: &Charts, world: &mut World, unit: Unit, profile: Profile, spec: &UnitSpec) -> Result<(), String> {
    let (mut arm, mut is_hitched) = (profile.arm(), false);
    for name in &spec.traits {
        match name.to_lowercase().as_str() {
            LIMBERED if arm == Arm::Gun => is_hitched = true,
            DISMOUNTED if profile.can_dismount() => arm = Arm::Foot,
            LIMBERED => return Err("only a gun can be limbered".into()),
            DISMOUNTED => return Err("only cavalry that shoots can be dismounted".into()),
            _ => return Err(words::unknown("trait", name, [LIMBERED, DISMOUNTED])),
        }
    }
    // An officer is no formed body, so he does not hide troops from the enemy.
    let is_officer = profile.kind.is_officer();
    let formation = if is_officer { Formation::Open } else { starting_formation(spec, arm, formations(profile.kind))? };
    let bases = profile.bases(charts, arm, profile.full_strength);

    let mut commands = world.commands();
    let mut entity = commands.spawn((unit, arm, formation, Strength(profile.full_strength), profile));
    let entity = entity.insert_if(Hitched, || is_hitched).id();
    if arm == Arm::Gun {
        let (model, size) = piece(charts, is_hitched);
        commands.spawn((Figure { number: 0, model, size }, Piece, MemberOf(entity)));
    }
    for (number, (model, size)) in (1..).zip(bases) {
        commands.spawn((Figure { number, model, size }, MemberOf(entity))).insert_if(Leader, || is_officer);
    }
    world.flush();
    Ok(())
}
