//! A unit's sheet and markers, in a player's words.

use adelante_engine::words::capitalised;
use adelante_engine::{Badge, Line, MarkerView};

use super::Marker;
use super::morale::{Test, is_on_last_legs};
use super::prelude::*;
use crate::tabletop::hand::span;

/// "Veteran foot · line · rifles, 24″".
pub fn summary(troop: &Troop) -> String {
    let kind = troop.profile.kind.0.replace('-', " ");
    let mut parts =
        vec![capitalised(&if troop.drive().is_some() { kind } else { format!("{} {kind}", troop.class_name()) })];
    match troop.house {
        Some(_) => parts.push("in a house".into()),
        None if troop.is_body_of_men() => parts.push(troop.formation.name().into()),
        None => {}
    }
    parts.extend(troop.weapon().map(|weapon| match troop.is_body_of_men() || troop.drive().is_some() {
        true => format!("{}, {}", weapon.name, inches(weapon.range())),
        false => inches(weapon.range()),
    }));
    parts.join(" · ")
}

pub fn rows(table: &Table, troop: &Troop) -> Vec<Line> {
    let mut sheet = Preview::default();
    let chart = &table.charts.movement;
    let moves = match (troop.arm(), troop.drive()) {
        (_, Some(drive)) => format!("{} road, {} off", inches(drive.road), inches(drive.open)),
        (Arm::Gun, _) if troop.moves_by_hand() => {
            format!("{}D6 and fires, or {}D6", chart.guns.move_and_fire, chart.guns.move_only)
        }
        (Arm::Gun, _) => "only in tow".into(),
        (Arm::MachineGun, _) => format!("{}D6", chart.foot.loose),
        (Arm::Horse, _) => format!("{}D6, in line {}D6", chart.horse.loose, chart.horse.line),
        _ => format!("{}D6, in line {}D6", chart.foot.loose, chart.foot.line),
    };
    sheet.line("Moves", moves, if troop.drive().is_some() { Rule::Vehicles } else { Rule::MovementDice }.key());
    for band in troop.weapon().iter().flat_map(|weapon| &weapon.bands) {
        let hits = band.hits.unwrap_or(troop.class().marksmanship).map(|highest| highest.to_string()).join(" / ");
        sheet.line(format!("Hits I–IV, to {}", inches(band.range)), hits, Rule::Weapons.key());
    }
    if troop.drive().is_none() {
        let passes = |test: Test| span(test.terms(troop).0 as u8, test.terms(troop).1);
        sheet.line(
            "Close / stand / rally",
            [Test::Close, Test::Stand, Test::Rally].map(passes).join(" / "),
            Rule::Morale.key(),
        );
    }
    if troop.times_broken > 0 && troop.gone.is_none() {
        let warning = if is_on_last_legs(table, troop) { "; one more ends it" } else { "" };
        sheet.line("Times broken", format!("{}{warning}", troop.times_broken), Rule::Morale.key());
    }
    sheet.lines
}

pub fn markers(table: &Table, troop: &Troop) -> Vec<MarkerView> {
    use Badge::{Alarm, Fire, Plain, Quiet, Warning};
    let is = &troop.is;
    let has_gun_in_tow = table.tow_of(troop).is_some();
    let is_captured = troop.side != troop.profile.owner;
    let routed = match table.makes_last_stand(troop.side) {
        true => "It has nowhere to run, and does nothing until it rallies.",
        false => "It runs for home each turn until it rallies.",
    };
    let is_remnant = troop.is_remnant() && troop.is_present() && troop.arm() != Arm::Vehicle;
    let remnant = match is.critical_morale_tested {
        true => "Under half strength. It tests critical morale again if it loses another man.",
        false => "Under half strength, with losses that it has yet to test for.",
    };
    let moved = match troop.arm() {
        Arm::Vehicle => "It may be shot at anywhere along this turn's path.",
        _ => "Those who cannot shoot it where it stands may catch it on this turn's path.",
    };
    let all = [
        (
            Marker::Wrecked,
            troop.is_wrecked,
            Alarm,
            "Destroyed. Men pass it at half speed; a vehicle can clear it away.",
        ),
        (Marker::Burning, troop.burns_out.is_some(), Fire, "It acts until it burns out. Its crew may bail out."),
        (Marker::Captured, is_captured, Plain, "It has changed hands."),
        (
            Marker::Crewless,
            troop.is_abandoned(),
            Warning,
            "Touch it to capture it. A leader and two men on foot can crew it.",
        ),
        (Marker::Routed, troop.routed.is_some(), Alarm, routed),
        (Marker::Pinned, is.pinned, Warning, "It may fire or retire, but not advance."),
        (
            Marker::Charging,
            troop.charging.is_some(),
            Plain,
            "It has reached its target, and tests to close in the melee phase.",
        ),
        (Marker::Stunned, is.stunned, Alarm, "It can do nothing for now."),
        (Marker::Immobile, is.immobile, Warning, "It will never move again."),
        (Marker::Stalled, is.stalled && !is.immobile, Warning, "It cannot move for a turn."),
        (Marker::Reversing, is.reversing && !is.immobile, Warning, "It backs away at the start of the turn."),
        (Marker::ForwardOnly, is.forward_only && !is.immobile, Warning, "It can only drive straight ahead."),
        (Marker::Disarmed, is.disarmed, Warning, "It will never fire again."),
        (Marker::GunJammed, is.gun_jammed && !is.disarmed, Warning, "It cannot fire for a turn."),
        (
            Marker::Leaderless,
            troop.is_in_play() && !troop.has_leader(),
            Warning,
            "It must dice to move, and tests morale on worse scores.",
        ),
        (Marker::Remnant, is_remnant, Quiet, remnant),
        (Marker::Molotov, troop.has_molotov(), Quiet, "One man carries a Molotov instead of a gun."),
        (Marker::Limbered, troop.towed_by.is_some(), Quiet, "It is in tow, and its crew rides in the vehicle."),
        (Marker::Towing, has_gun_in_tow, Quiet, "It is towing a gun and carrying the gunners."),
        (Marker::Hitching, is.hitching, Quiet, "Its crew is busy with it for the rest of this turn."),
        (Marker::AtopWall, is.atop_wall, Quiet, "It has just climbed a wall, and would fight at a disadvantage."),
        (Marker::Square, troop.is_in_square(), Quiet, "It fires all round, and has no flank or rear in a melee."),
        (Marker::Dismounted, troop.is_dismounted(), Quiet, "It moves and fights as foot until it mounts again."),
        (Marker::Hauled, is.hauled, Quiet, "It moved at its best speed, and so does not fire this turn."),
        (Marker::HasCharged, is.has_charged, Quiet, "It charged, and so does not fire this turn."),
        (Marker::Moved, troop.moved.is_some(), Quiet, moved),
    ];
    // Nothing else matters about a wreck, and only its owner about a unit that has gone.
    let is_shown = |marker: Marker| match troop.gone {
        _ if troop.is_wrecked => marker == Marker::Wrecked,
        Some(_) => marker == Marker::Captured,
        None => true,
    };
    Marker::views(all.into_iter().filter(|(marker, ..)| is_shown(*marker)))
}
