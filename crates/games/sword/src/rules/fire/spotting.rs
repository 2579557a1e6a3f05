//! Spotting: only a target that has been spotted can be shot.

use adelante_tabletop::sight::line_of_sight::sees;
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::table::box_round;

use super::Gunnery;
use super::cover::covers;
use crate::rules::prelude::*;

/// A still, silent unit that is nearly all hidden cannot be shot until someone has come close enough to spot it.
pub fn is_spotted(table: &Table, gunnery: &Gunnery, firer: &Body, target: Troop, place: &Target) -> bool {
    if gunnery.revealed.contains(target.entity) {
        return true;
    }
    let chart = &gunnery.charts.fire;
    let covers = covers(table, &gunnery.charts, target, place, firer.centre());
    let concealed = covers.iter().filter(|cover| cover.conceals()).count();
    if concealed * 100 < covers.len() * usize::from(chart.hidden_percent) {
        return true;
    }

    let mut nearby = table.near(box_round(place.marks.iter().copied()).grown(chart.spotting_range + BOX_SLACK));
    nearby.any(|own| own.side == firer.side && own.is_steady() && sees(table, own, place, chart.spotting_range))
}
