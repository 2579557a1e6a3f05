//! Setting up: letting a player move his units about in his zone.

mod baggage;
pub mod coming_on;
pub mod muster;
pub mod off_table;
mod spreading;

use adelante_engine::Keyed;
use adelante_engine::{Choice, FieldKind, Gesture, Mark, Order, SideId, Tone, UnitId, words};
use bevy_ecs::prelude::*;

use crate::actions::ActionKey;
use crate::components::Formation;
use crate::placing::{Placing, Relocated, Stance, stand};
use crate::ranks::frontage::asking_frontage;
use crate::table::{Body, Table};
use crate::wording::Objection;

/// Part of a unit would be outside its side's set-up zone.
pub struct OutsideZone;

pub(crate) fn check_in_zone(table: &Table, side: SideId, placing: &Placing) -> Result<(), OutsideZone> {
    let zone = table.scenario.side(side).zone.as_ref().ok_or(OutsideZone)?;
    if placing.bases().iter().all(|base| zone.contains(base.at())) { Ok(()) } else { Err(OutsideZone) }
}

/// A player puts a unit somewhere else in his zone.
#[derive(Event)]
pub struct Deployed {
    pub unit: UnitId,
    pub placing: Placing,
}

pub fn plugin(world: &mut World) {
    world.add_observer(|deployed: On<Deployed>, mut commands: Commands| {
        commands.trigger(Relocated(deployed.placing.clone()));
    });
}

/// The choice to drag a unit to another place in its zone.
pub fn offer(table: &Table, unit: &Body, action: impl ActionKey, formations: &[Formation]) -> Option<Choice> {
    let zone = table.scenario.side(unit.side).zone.clone().filter(|_| !unit.is_set_up_by_umpire)?;
    let choice = action.choice(unit.subject(), Gesture::Drag).asking("place", FieldKind::Placement(unit.pose?.facing));
    let choice = asking_formation(choice, unit, formations);
    Some(asking_frontage(choice, table, unit, formations).showing(Mark::Area(zone, Tone::Guide)))
}

pub fn check(InRef(order): InRef<Order>, table: Table) -> Result<Deployed, Objection> {
    measure(&table, order)
}

/// The same, for a game's own check to add to.
pub fn measure(table: &Table, order: &Order) -> Result<Deployed, Objection> {
    let unit = table.actor_of(order)?;
    let stance = Stance { frontage: order.frontage(), ..Stance::at(order.placement()?, formation_in(order, unit)) };
    let placing = stand(table, unit, &stance)?;
    check_in_zone(table, unit.side, &placing)?;
    Ok(Deployed { unit: unit.id, placing })
}

/// The option that an order gives for a formation, or else the one that the unit is in.
pub fn formation_in(order: &Order, unit: &Body) -> Formation {
    order.option().and_then(Formation::from_key).unwrap_or(unit.formation)
}

/// Adds the choice of formation, for troops that have one. It starts from the present one, or else the last listed.
pub fn asking_formation(choice: Choice, unit: &Body, allowed: &[Formation]) -> Choice {
    let usual = allowed.iter().find(|formation| **formation == unit.formation).or(allowed.last());
    let Some(usual) = usual.filter(|_| unit.is_body_of_men()) else { return choice };
    let options = allowed.iter().map(|formation| (formation.key(), words::capitalised(formation.name()))).collect();
    choice.asking("formation", FieldKind::Option { options, usual: usual.key() })
}
