//! The state that a save keeps, by names that never change.

use super::melee::Fight;
use super::pools::Pools;
use super::prelude::*;
use super::sequence::Active;
use crate::tabletop::audit::{surveyed, unless};

pub fn plugin(world: &mut World) {
    world.audit_by(audit);
    world.keep::<Brigadier>("brigadier");
    world.keep::<Efficiency>("efficiency");
    world.keep::<Unassessed>("unassessed");
    world.keep::<DiceInHand>("dice-in-hand");
    world.keep::<Brigaded>("brigaded");
    world.keep::<Fixed>("fixed");
    world.keep::<Moved>("moved");
    world.keep::<Fired>("fired");
    world.keep::<UnderFire>("under-fire");
    world.keep::<Charging>("charging");
    world.keep_resource::<Stage>("stage");
    world.keep_resource::<Active>("active");
    world.keep_resource::<Pools>("pools");
    world.keep_resource::<Fight>("fight");
}

/// What these rules take for granted of their own state.
fn audit(world: &mut World) -> Result<(), String> {
    let table = surveyed::<Umpire, _, _>(world, |umpire| umpire.table())?;
    unless(table.sheets.iter().zip(0..).all(|(sheet, place)| sheet.id.0 == place), "its brigades are misnumbered")?;
    unless(
        table.sheets.iter().all(|sheet| sheet.level <= sheet.starting_level),
        "a brigade is stronger than it began",
    )?;
    let has_sheet = |troop: &Troop| table.sheets.get(troop.brigade.0 as usize).is_some_and(|it| it.side == troop.side);
    unless(table.troops.iter().all(has_sheet), "a unit is in no brigade")?;
    let is_fighting = matches!(table.stage, Stage::Bidding(_) | Stage::Melee);
    unless(table.fight.is_some() || !is_fighting, "a melee has nobody in it")
}
