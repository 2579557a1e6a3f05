//! A place belongs to whoever last occupied it, and the battle to whoever has the places when time is up.

use adelante_engine::{Feature, Form};

use super::prelude::*;
use super::sequence::TURN;
use crate::tabletop::objectives::{
    LastStirred, end_battle, hand_over_places, is_near, is_wiped_out, time_up, verdict, won,
};

/// A unit has moved.
#[derive(Event)]
pub struct Shifted;

pub fn plugin(world: &mut World) {
    world.add_observer(|_: On<Shifted>, umpire: Umpire, hand: Hand| review_places(umpire, hand));
}

/// A unit occupies ground that its middle is on, and a building that it touches.
fn occupies(table: &Table, troop: &Troop, place: &Feature) -> bool {
    match (place.kind, &place.form) {
        (TerrainKind::House | TerrainKind::Tower, _) | (_, Form::Block { .. }) => {
            is_near(table, troop, place, table.drill.contact)
        }
        _ => place.outline.contains(troop.centre()),
    }
}

pub fn review_places(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    hand_over_places(&table, &mut hand, |place, holder| {
        let is_there = |side| table.fielded(side).any(|troop| occupies(&table, troop, place));
        is_there(holder.enemy()) && !is_there(holder)
    });
}

/// An army with no brigade left loses at once. Otherwise the places decide, at the end of the last bound.
pub fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    let is_bound_over = table.active == SideId::Second;
    let outcome = match SideId::BOTH.map(|side| is_wiped_out(&table, side)) {
        [true, true] => verdict(&table, None),
        [false, false] if !is_bound_over => None,
        [false, false] => time_up(&table, TURN, &last_stirred, table.charts.victory.still_turns)
            .and_then(|why| verdict(&table, Some(why))),
        [is_first_gone, _] => {
            let loser = if is_first_gone { SideId::First } else { SideId::Second };
            Some(won(loser.enemy(), format!("{} has no brigade left in the field.", table.side_name(loser))))
        }
    };
    if let Some(outcome) = outcome {
        end_battle(&table, &mut hand, outcome);
    }
}
