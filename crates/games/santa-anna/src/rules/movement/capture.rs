//! A gun with no crew falls to any steady unit that touches it.

use adelante_engine::components::Unit;
use adelante_tabletop::movement::UnitArrived;

use crate::rules::prelude::*;

pub struct GunCaptured {
    pub gun: UnitId,
    pub captor: UnitId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(capture_guns_touched);
}

fn capture_guns_touched(arrived: On<UnitArrived>, table: Table, mut commands: RuleCommands) {
    let unit = table.unit(arrived.0);
    if !unit.is_steady() {
        return;
    }
    let contact = table.rules.contact;
    for gun in table.near(unit.extent(&table.ground).grown(contact + BOX_SLACK)) {
        if gun.side != unit.side && gun.is_abandoned() && unit.touches(&table.ground, contact, gun) {
            capture(gun, unit, &mut commands);
        }
    }
}

pub fn capture(gun: &Body, captor: &Body, commands: &mut RuleCommands) {
    let side = captor.side;
    commands.change(gun.entity, move |unit: &mut Unit| unit.side = side);
    commands.log(&GunCaptured { gun: gun.id, captor: captor.id });
}
