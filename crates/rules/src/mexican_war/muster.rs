//! Turning a scenario's units into entities, and standing them on the table.

use adelante_engine::components::{Figure, Leader, MemberOf, Piece, Unit};
use adelante_engine::scenario::{SideSpec, UnitSpec};
use adelante_engine::{Problem, Scenario};

use super::charts::Charts;
use super::prelude::*;
use super::profile::{Profile, piece};
use super::table::survey;
use crate::tabletop::charts::Book;
use crate::tabletop::deploy::{spawn_all, stand_all, starting_formation, starting_place_where};
use crate::tabletop::placing::{Placing, Relocated};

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

/// Every unit's profile, in id order.
pub fn profiles(scenario: &Scenario, charts: &Charts) -> Result<Vec<Profile>, Problem> {
    scenario.units().map(|(_, side, spec)| Profile::read(charts, nation(scenario.side(side))?, spec)).collect()
}

pub fn nation(side: &SideSpec) -> Result<Nation, Problem> {
    let named = Nation::ALL.iter().copied().find(|nation| side.special == [nation.name()]);
    let advice = "give it `special: [\"us\"]` or `special: [\"mexican\"]`";
    named.ok_or_else(|| Problem::with("special", "it does not say whose army it is").suggest(advice))
}

/// Spawns every unit, then places them.
pub fn muster(scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>> {
    let charts = &world.resource::<Book<Charts>>().0.clone();
    spawn_all(scenario, |unit, spec| {
        let profile = Profile::read(charts, nation(scenario.side(unit.side))?, spec)?;
        spawn(charts, world, unit, profile, spec)
    })?;
    stand_all(scenario, survey(world), world, |table, id, spec, commands| {
        let check = |placing: &Placing| super::movement::check_square(table, placing.formation, &placing.bases());
        starting_place_where(table, table.troop(id), spec, check).map(|placing| commands.trigger(Relocated(placing)))
    })
}

/// The arm that a unit starts as, and whether it is limbered.
pub fn readiness(profile: &Profile, spec: &UnitSpec) -> Result<(Arm, bool), Problem> {
    spec.traits.iter().enumerate().try_fold((profile.arm(), false), |(arm, is_hitched), (item, name)| {
        let problem = match name.to_lowercase().as_str() {
            LIMBERED if arm == Arm::Gun => return Ok((arm, true)),
            DISMOUNTED if profile.can_dismount() => return Ok((Arm::Foot, is_hitched)),
            LIMBERED => Problem::new("only a gun can be limbered"),
            DISMOUNTED => Problem::new("only cavalry that shoots can be dismounted"),
            _ => Problem::unknown("trait", name, [LIMBERED, DISMOUNTED]),
        };
        Err(problem.under("traits").item(item))
    })
}

fn spawn(charts: &Charts, world: &mut World, unit: Unit, profile: Profile, spec: &UnitSpec) -> Result<(), Problem> {
    let (arm, is_hitched) = readiness(&profile, spec)?;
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
