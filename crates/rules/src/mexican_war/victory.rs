//! The end of a turn: an army that has lost its share of units is beaten, and otherwise the objectives decide.

use adelante_engine::Outcome;

use super::prelude::*;
use super::sequence::TURN;
use crate::tabletop::objectives::{LastStirred, drawn, end_battle, take_places, time_up, verdict, won};

/// An army's units, officers apart.
pub struct Losses {
    pub lost: usize,
    pub units: usize,
    pub beaten_at: usize,
}

impl Losses {
    pub fn of(table: &Table, side: SideId) -> Self {
        let units: Vec<&Troop> = table.army(side).filter(|troop| !troop.is_officer()).collect();
        let percent = units.first().map_or(100, |troop| table.charts_of(troop).beaten_at_percent);
        Self {
            lost: units.iter().filter(|troop| !troop.is_present()).count(),
            units: units.len(),
            beaten_at: (units.len() * usize::from(percent)).div_ceil(100),
        }
    }
}

pub fn take_ground(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    take_places(&table, &mut hand, table.charts.victory.contested_within);
}

pub fn judge(umpire: Umpire, last_stirred: Res<LastStirred>, mut hand: Hand) {
    let table = umpire.table();
    let by_objectives = || verdict(&table, time_up(&table, TURN, &last_stirred, table.charts.victory.still_turns));
    if let Some(outcome) = beaten(&table).or_else(by_objectives) {
        end_battle(&table, &mut hand, outcome);
    }
}

fn beaten(table: &Table) -> Option<Outcome> {
    let losses = SideId::BOTH.map(|side| (side, Losses::of(table, side)));
    match losses.iter().filter(|(_, losses)| losses.lost >= losses.beaten_at).collect::<Vec<_>>()[..] {
        [] => None,
        [(side, Losses { lost, units, .. })] => {
            let reason =
                format!("{} has lost {lost} of {}, and is beaten.", table.side_name(*side), counted(*units, "unit"));
            Some(won(side.enemy(), reason))
        }
        _ => Some(drawn("Both armies are beaten.".into())),
    }
}
