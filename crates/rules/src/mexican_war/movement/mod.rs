//! What a unit may do on its brigade's card.

pub mod advance;
pub mod drill;
pub mod march;
pub mod pace;

use super::combat::charge;
use super::prelude::*;
use crate::tabletop::went::Went;

/// A unit spends some of its move, and has these orders left.
#[derive(Event)]
pub struct Spent(pub Entity, pub Option<Orders>);

pub fn plugin(world: &mut World) {
    world.add_observer(|went: On<Went>, mut hand: Hand| went.carry_out(&mut hand));
    world.add_observer(spend);
    drill::plugin(world);
}

/// A unit that has been charged must stand and receive it.
pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let Some(orders) = troop.orders.filter(|_| troop.is_present() && !table.is_charged(troop)) else {
        return Vec::new();
    };
    let can_march = !orders.has_marched && orders.left > 0.0;
    let marches = can_march.then(|| [Some(march::offer(table, troop)), charge::offer(table, troop, orders)]);
    marches.into_iter().flatten().flatten().chain(drill::offer(table, troop, orders)).collect()
}

/// A square needs open ground.
pub fn check_square(table: &Table, formation: Formation, bases: &[Base]) -> Result<(), Refusal> {
    match formation == Formation::Square && bases.iter().any(|base| table.is_in_village(base)) {
        true => Err("A square cannot stand in a village or a house.".into()),
        false => Ok(()),
    }
}

/// The warning for a gun that must choose between moving and firing.
fn lost_shot(table: &Table, troop: &Troop) -> Option<Odds> {
    let is_lost = troop.arm() == Arm::Gun && !table.charts_of(troop).guns_move_and_fire && !troop.is.has_moved;
    is_lost.then(|| Odds::new("It cannot fire this turn", 1.0))
}

fn spend(spent: On<Spent>, mut commands: Commands) {
    let mut unit = commands.entity(spent.0);
    unit.insert(HasMoved).remove::<Orders>();
    if let Some(orders) = spent.1 {
        unit.insert(orders);
    }
}
