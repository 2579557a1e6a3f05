//! Reading a shot's multipliers off the table.

use super::lie::{cover_of, depth, is_enfiladed, shelter};
use super::sum::{With, short_crew};
use crate::santa_anna::fraction::Fraction;
use crate::santa_anna::prelude::*;
use crate::santa_anna::table::SMOKE;
use crate::tabletop::cover::Cover;
use crate::tabletop::quarry::Quarry;

pub fn marksmanship(firer: &Troop) -> With {
    let grades = [(Trait::Superior, With::Superior), (Trait::Inferior, With::Inferior), (Trait::Unfit, With::Unfit)];
    grades.into_iter().find(|(grade, _)| firer.has(*grade)).map_or(With::Average, |(_, with)| with)
}

/// What a gun's losses multiply its dice by.
pub fn crew_factor(table: &Table, firer: &Troop) -> Option<(Fraction, String)> {
    firer.piece?;
    short_crew(&table.charts.fire, firer.men.len(), firer.profile.full_strength)
}

/// The multipliers that come from the firer alone.
pub fn firers_facts(table: &Table, firer: &Troop) -> Vec<With> {
    let facts = [
        (true, marksmanship(firer)),
        (firer.is.aimed, With::Aimed),
        (!firer.is.has_fired, With::FirstVolley),
        (table.turn <= table.charts.fire.dark_turns.into() || table.is_in_area(SMOKE, firer), With::Obscured),
        (firer.arm() == Arm::Horse, With::Mounted),
        (firer.has(Trait::AmmoDepleted), With::AmmoDepleted),
        (firer.is.disordered, With::Disordered),
        (firer.is.wavering, With::Wavering),
        (firer.is.broken, With::Broken),
    ];
    those_that_hold(facts).collect()
}

/// The multipliers that depend on the target.
pub fn targets_facts(table: &Table, firer: &Troop, target: &Troop, is_in_contact: bool) -> impl Iterator<Item = With> {
    let (chart, from) = (&table.charts.fire, firer.centre());
    let own_cover = Quarry::standing(table, firer).map(|own| cover_of(table, &own, target.centre()));
    let is_spread = |formation| target.formation == formation && target.house.is_none();
    let facts = [
        (matches!(own_cover, Some(Cover::Wall(_) | Cover::House)), With::Rested),
        (is_enfiladed(table, target, from), With::Enfilade),
        (depth(target) > chart.massed_over.into(), With::Massed),
        (table.is_in_area(SMOKE, target), With::Obscured),
        (is_spread(Formation::Open), With::OpenOrder),
        (is_spread(Formation::Skirmish), With::SkirmishOrder),
        (target.is.prone, With::Prone),
        (!within(target.this_turn.travelled, chart.fast_over) && !is_in_contact, With::FastTarget),
    ];
    those_that_hold(facts).chain(shelter(table, target, from).multiplier())
}
