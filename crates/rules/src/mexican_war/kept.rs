//! The state that a save keeps, by names that never change.

use adelante_engine::scenario::limits::MAX_FIGURES_IN_A_UNIT;

use super::charts::MAX_ON_A_STAND;
use super::command::Undrawn;
use super::prelude::*;
use super::profile::Profile;
use super::sequence::Stage;
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.register_audit(audit);
    world.register_saved::<Profile>("profile");
    world.register_saved::<Strength>("strength");
    world.register_saved::<Rating>("rating");
    world.register_saved::<Bonus>("bonus");
    world.register_saved::<Orders>("orders");
    world.register_saved::<Charging>("charging");
    world.register_saved::<Declared>("declared");
    world.register_saved::<FallingBack>("falling-back");
    world.register_saved::<StaysPut>("stays-put");
    world.register_saved::<HasMoved>("has-moved");
    world.register_saved::<HasCharged>("has-charged");
    world.register_saved::<Hitched>("hitched");
    world.register_saved_resource::<Stage>("stage");
    world.register_saved_resource::<Undrawn>("undrawn");
}

/// What these rules take for granted of their own state.
fn audit(world: &mut World) -> Result<(), String> {
    let table = surveyed::<Umpire, _, _>(world, |umpire| umpire.table())?;
    let moving = if let Stage::Movement(brigade) = table.stage { Some(brigade) } else { None };
    unless(table.undrawn.iter().chain(&moving).all(|id| id.0 < table.brigades.len()), "a card is no brigade's")?;
    unless(table.troops.len() == table.field.units, "a unit is in no brigade")?;
    table.troops.iter().try_for_each(|troop| {
        let Profile { class, weapon, full_strength, men_a_base, .. } = &troop.profile;
        let is_charted = table.charts_of(troop).classes.get(&class.0) == Some(&class.1)
            && weapon.as_ref().is_none_or(|(name, weapon)| table.charts.weapons.get(name) == Some(weapon));
        unless(is_charted, "a unit is of no kind that its charts have")?;
        let is_possible = (1..=MAX_ON_A_STAND).contains(men_a_base)
            && (troop.strength.max(1)..=MAX_FIGURES_IN_A_UNIT).contains(full_strength);
        unless(is_possible, "a unit is of no possible strength")?;
        let stands = troop.strength.div_ceil((*men_a_base).into()) as usize;
        unless(!troop.is_present() || troop.men.len() == stands, "a unit's stands do not match its strength")
    })
}
