//! A place belongs to whoever last occupied it, and the battle to whoever has the places when time is up.

use adelante_engine::{Feature, Form, Outcome};

use super::prelude::*;
use crate::tabletop::objectives::{LastStirred, end_battle, is_wiped_out, time_up, verdict};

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
            troop.bases().any(|base| within(place.outline.gap_to(&base), table.drill.contact))
        }
        _ => place.outline.contains(troop.centre()),
    }
}

pub fn review_places(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let Some(goal) = &table.field.goal else { return };
    let mut control = table.control.clone();
    for (place, holder) in goal.places.iter().map(|id| table.ground.feature(*id)).zip(&mut control.0) {
        let is_there = |side| table.fielded(side).any(|troop| occupies(&table, troop, place));
        if is_there(holder.enemy()) && !is_there(*holder) {
            *holder = holder.enemy();
            hand.tell(
                Rule::Objectives.says(format!("{} took {}.", table.side_name(*holder), place.title())).by(*holder),
            );
        }
    }
    hand.commands.insert_resource(control);
}

/// An army with no brigade left loses at once. Otherwise the places decide, at the end of the last bound.
pub fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    let is_bound_over = table.active == SideId::Second;
    let outcome = match SideId::BOTH.map(|side| is_wiped_out(&table, side)) {
        [true, true] => verdict(&table, None),
        [false, false] => (time_up(&table, &last_stirred, table.charts.still_turns).filter(|_| is_bound_over))
            .and_then(|why| verdict(&table, Some(why.replace("Turn", "Bound").replace("turn", "bound")))),
        [is_first_gone, _] => {
            let loser = if is_first_gone { SideId::First } else { SideId::Second };
            let reason = format!("{} has no brigade left in the field.", table.side_name(loser));
            Some(Outcome { winner: Some(loser.enemy()), grade: "Victory".into(), reason })
        }
    };
    if let Some(outcome) = outcome {
        end_battle(&table, &mut hand, outcome);
    }
}
