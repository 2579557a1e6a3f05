//! What these rules take for granted of their own state, checked when it is read from a save.

use adelante_engine::scenario::limits::MAX_FIGURES_IN_A_UNIT;
use adelante_tabletop::audit::{require, run_audit};
use adelante_tabletop::components::AddedByUmpire;

use super::brigades::Brigades;
use super::command::Undrawn;
use super::prelude::*;
use crate::charts::MAX_ON_A_STAND;

pub fn plugin(world: &mut World) {
    world.register_audit(|world| run_audit(world, audit));
}

fn audit(
    table: Table,
    charts: Res<Charts>,
    stage: Res<Stage>,
    undrawn: Res<Undrawn>,
    brigades: Brigades,
    added: Query<&AddedByUmpire>,
    units: Query<(&Profile, &Strength)>,
) -> Result<(), String> {
    let mut cards = undrawn.0.iter().copied().chain(stage.moving_brigade());
    require(cards.all(|brigade| brigade.0 < brigades.all().len()), "a card is no brigade's")?;
    require(table.unit_count() == table.scenario.units + added.count(), "a unit is in no brigade")?;
    for unit in table.units() {
        let (profile, &Strength(strength)) = units.get(unit.entity).map_err(|_| "part of a unit is missing")?;
        require(is_charted(&charts, profile), "a unit is of no kind that its charts have")?;
        let is_possible = (1..=MAX_ON_A_STAND).contains(&profile.men_a_base)
            && (strength.max(1)..=MAX_FIGURES_IN_A_UNIT).contains(&profile.full_strength);
        require(is_possible, "a unit is of no possible strength")?;
        let bases = strength.div_ceil(profile.men_a_base.into()) as usize;
        require(!unit.is_present() || unit.men.len() == bases, "a unit's stands do not match its strength")?;
    }
    Ok(())
}

fn is_charted(charts: &Charts, profile: &Profile) -> bool {
    let (class_name, class) = &profile.class;
    charts.army(profile.nation).classes.get(class_name) == Some(class)
        && profile.weapon.as_ref().is_none_or(|(name, weapon)| charts.weapons.get(name) == Some(weapon))
}
