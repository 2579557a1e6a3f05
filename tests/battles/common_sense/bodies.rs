//! No unit is split or mingled after an ordered move, set-up or an arrival.

use adelante_engine::UnitView;

use super::change::{Change, SAME_PLACE};
use super::geometry::{Capsule, centres, cut_off, gap_between, hull, mean, place, polygons_meet};
use super::units::{bases_with_tow, is_in_tow, places};
use super::{Fault, Kind};

/// How much wider than its formation's spacing a gap in a unit may be.
const SLACK: f64 = 1.0;
const CLOSE_ORDER: f64 = 0.05;
const MOB: f64 = 0.3;
const SWORD_SKIRMISH: f64 = 0.6;
const SANTA_ANNA_OPEN: f64 = 1.0;
const SANTA_ANNA_SKIRMISH: f64 = 2.1;

pub fn check(change: &Change, faults: &mut Vec<Fault>) {
    let mut outdoors = Vec::new();
    for unit in &change.after.scene.units {
        if !unit.figures.is_empty() && unit.inside.is_none() && !is_in_tow(change.after, unit) {
            outdoors.push(unit);
        }
    }
    for &unit in &outdoors {
        if !was_placed_by_order(change, unit) {
            continue;
        }
        faults.extend(check_whole(change, unit));
        for &other in &outdoors {
            // A pair that were both placed is told of once. A unit that fled may have come there afterwards.
            let is_to_compare =
                if was_placed_by_order(change, other) { other.id > unit.id } else { !change.has_shifted(other) };
            if is_to_compare {
                faults.extend(check_apart(change, unit, other));
            }
        }
    }
}

fn was_placed_by_order(change: &Change, unit: &UnitView) -> bool {
    if !change.has_shifted(unit) {
        return false;
    }
    match change.moves_of(unit.id).last() {
        Some(last) => !last.is_forced(),
        None => change.subject() == Some(unit.id) || change.old_places(unit.id).is_empty(),
    }
}

/// A view gives the formation only in words.
fn spacing(change: &Change, unit: &UnitView) -> f64 {
    // A unit that breaks where it stands is called a mob, however it had formed.
    let may_be_renamed = unit.summary.contains("mob") && !change.fallen_since_moving(unit.id).is_empty();
    let is_only_leaders = unit.figures.iter().all(|figure| figure.is_leader);
    if unit.summary.contains("skirmish") || may_be_renamed || is_only_leaders {
        if change.rules() == "sword" { SWORD_SKIRMISH } else { SANTA_ANNA_SKIRMISH }
    } else if unit.summary.contains("open order") {
        SANTA_ANNA_OPEN
    } else if unit.summary.contains("mob") {
        MOB
    } else {
        CLOSE_ORDER
    }
}

fn check_whole(change: &Change, unit: &UnitView) -> Option<Fault> {
    let bases = bases_with_tow(change.after, unit);
    let mut chain = bases.clone();
    for fallen in change.fallen_since_moving(unit.id) {
        chain.push(Capsule::disc(fallen, bases[0].reach()));
    }
    let limit = spacing(change, unit) + SLACK;
    let mut strays = cut_off(&bases[..1], &chain, |one, other| one.gap_to(other) <= limit + SAME_PLACE);
    strays.retain(|stray| bases.contains(stray));
    let first = strays.first()?;
    chain.retain(|base| !strays.contains(base));
    let text = format!(
        "{} ({}) has {} bases about {} that stand {:.2}″ from the rest, where {limit}″ is allowed",
        unit.name,
        unit.summary,
        strays.len(),
        place(first.centre()),
        gap_between(&strays, &chain),
    );
    Some(Fault { kind: Kind::Split, text })
}

fn check_apart(change: &Change, unit: &UnitView, other: &UnitView) -> Option<Fault> {
    let own_ground = hull(&centres(&bases_with_tow(change.after, unit)));
    let other_ground = hull(&centres(&bases_with_tow(change.after, other)));
    if !polygons_meet(&own_ground, &other_ground) {
        return None;
    }
    let here = place(mean(&places(unit)));
    let there = place(mean(&places(other)));
    Some(Fault {
        kind: Kind::Mingled,
        text: format!("{} about {here} is among {} about {there}", unit.name, other.name),
    })
}
