//! Spotting: only a target that has been spotted can be shot.

use super::cover::covers;
use crate::sword::prelude::*;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::sight::sees;

/// A still, silent unit that is nearly all hidden cannot be shot until someone has come close enough to spot it.
pub fn check_spotted(table: &Table, firer: &Troop, target: &Troop, quarry: &Quarry) -> Result<(), Refusal> {
    let chart = &table.charts.fire;
    let is_hidden = || {
        let covers = covers(table, quarry, firer.centre());
        covers.iter().filter(|cover| cover.conceals()).count() * 100 >= covers.len() * usize::from(chart.hidden_percent)
    };
    let is_watched =
        || table.army(firer.side).any(|own| own.is_steady() && sees(table, own, quarry, chart.spotting_range));
    if target.is.revealed || !is_hidden() || is_watched() {
        return Ok(());
    }
    Err(format!(
        "Not spotted: it lies hidden until it moves or fires, or you come within {}.",
        inches(chart.spotting_range)
    )
    .into())
}
