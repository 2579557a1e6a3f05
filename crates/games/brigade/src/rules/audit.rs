//! What these rules take for granted of their own state, checked when it is read from a save.

use adelante_tabletop::audit::{require, run_audit};

use super::melee::Fight;
use super::prelude::*;

pub fn plugin(world: &mut World) {
    world.register_audit(|world| run_audit(world, audit));
}

fn audit(
    table: Table,
    brigades: Brigades,
    members: Query<&Brigaded>,
    stage: Res<Stage>,
    fight: Option<Res<Fight>>,
) -> Result<(), String> {
    let sheets = brigades.all();
    require(sheets.iter().zip(0..).all(|(sheet, place)| sheet.id.0 == place), "its brigades are misnumbered")?;
    require(sheets.iter().all(|sheet| sheet.level <= sheet.starting_level), "a brigade is stronger than it began")?;
    for unit in table.units() {
        let sheet = members.get(unit.entity).ok().and_then(|Brigaded(brigade)| sheets.get(brigade.0 as usize));
        require(sheet.is_some_and(|sheet| sheet.side == unit.side), "a unit is in no brigade")?;
    }
    let is_fighting = matches!(*stage, Stage::Bidding(_) | Stage::Melee);
    require(fight.is_some() || !is_fighting, "a melee has nobody in it")
}
