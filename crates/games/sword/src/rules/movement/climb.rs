//! Climbing a tall wall: a whole move, for foot, over a length that nobody defends.

use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::climbing::{over_the_wall, tall_wall_beside};

use super::leaderless::obeys;
use super::travel::{MoveEnded, note_move};
use crate::rules::prelude::*;

#[derive(Event)]
pub struct Climb(pub UnitMoved);

pub fn plugin(world: &mut World) {
    world.add_observer(climb);
}

pub fn offer(table: &Table, unit: &Body) -> Option<Choice> {
    tall_wall_beside(table, unit).map(|_| Action::Climb.button(unit.subject()))
}

pub fn check(InRef(order): InRef<Order>, table: Table) -> Result<Climb, Objection> {
    let unit = table.actor_of(order)?;
    let (placing, path) = over_the_wall(&table, unit)?;
    Ok(Climb(UnitMoved { unit: unit.id, path, placing }))
}

fn climb(climb: On<Climb>, table: Table, profiles: Profiles, mut commands: RuleCommands) {
    let Climb(moved) = &*climb;
    let troop = profiles.of(table.unit(moved.unit));
    commands.trigger(GoUsed::by(troop.body));
    if !obeys(&mut commands, troop) {
        return;
    }
    commands.log(&*climb);
    commands.entity(troop.entity).insert(AtopWall(table.turn()));
    commands.trigger(moved.clone());
    note_move(&table, &mut commands, troop.body, &moved.path);
    commands.trigger(MoveEnded(troop.id));
}
