//! The battle as this rule set shows it: the brigades' sheets and dice, the pools, and each unit's markers.

use adelante_engine::{Audience, Badge, CommandView, DieView, Line, MarkerView, Note, Scene, UnitView};

use super::charge::opponents;
use super::charts::D10;
use super::dice::{self, Deed};
use super::keys::Marker;
use super::prelude::*;
use super::sequence::{PHASES, TURN};
use super::{fire, morale, offers};
use crate::tabletop::objectives;

/// `active` lists the subjects that the waiting decision has choices for.
pub fn scene(table: &Table, active: &[Subject]) -> Scene {
    let commands = SideId::BOTH.into_iter().flat_map(|side| {
        let brigades = table.sheets.iter().filter(move |sheet| sheet.side == side);
        brigades.map(|sheet| brigade(table, sheet)).chain([division(table, side)])
    });
    let own_bids = SideId::BOTH.into_iter().filter_map(|side| {
        let bid = counted(table.fight?.bids[side.index()]? as usize, "combat point");
        Some(Note { audience: Audience::Only(side), text: format!("{} has bid {bid}.", table.side_name(side)) })
    });
    Scene {
        turn_word: TURN,
        phases: PHASES.into(),
        phase: table.stage.place(),
        units: table.troops.iter().map(|troop| unit(table, troop, active.contains(&troop.subject()))).collect(),
        commands: commands.collect(),
        objectives: objectives::views(table),
        notes: own_bids.collect(),
        keeps_secrets: [table.charts.pools.combat > 0; 2],
        ..Scene::default()
    }
}

/// A die that fires is red, and one that moves is white.
fn brigade(table: &Table, sheet: &Sheet) -> CommandView {
    let mut rows = Preview::default();
    rows.line("Efficiency", format!("{} of {}", sheet.level, sheet.starting_level), Rule::Efficiency.key());
    if sheet.level > 0 {
        rows.line("Morale", morale::level(&table.charts, sheet, 0).to_string(), Rule::Morale.key());
        rows.line("Big Ds", sheet.unassessed.big.to_string(), Rule::Assessment.key());
        rows.line("Little ds", sheet.unassessed.little.to_string(), Rule::Assessment.key());
    }
    let die =
        |face: &u8| DieView { sides: D10, face: Some(*face), is_red: Deed::of(&table.charts, *face) == Deed::Fire };
    let is_giving_out = matches!(table.stage, Stage::Acting(_));
    CommandView {
        side: sheet.side,
        name: sheet.name.clone(),
        units: table.units_of(sheet.id).map(|troop| troop.id).collect(),
        gauge: Some((sheet.level, sheet.starting_level)),
        sheet: rows.lines,
        dice: sheet.dice.iter().filter(|_| is_giving_out).map(die).collect(),
        is_acting: is_giving_out && !sheet.dice.is_empty(),
    }
}

fn division(table: &Table, side: SideId) -> CommandView {
    let (mut rows, pool) = (Preview::default(), table.pool(side));
    rows.line("Efficiency points", pool.efficiency.to_string(), Rule::TopUps.key());
    rows.line("Morale points", pool.morale.to_string(), Rule::Morale.key());
    rows.line("Combat points", pool.combat.to_string(), Rule::Bids.key());
    let is_spending = matches!(table.stage, Stage::Steadying(_) | Stage::Bidding(_) | Stage::ToppingUp(_));
    CommandView {
        side,
        name: "Division commander".into(),
        units: Vec::new(),
        gauge: None,
        sheet: rows.lines,
        dice: Vec::new(),
        is_acting: is_spending && offers::asked(table) == Some(side),
    }
}

/// The phase, if it is one in which this unit's side fires.
fn firing_phase(table: &Table, troop: &Troop) -> Option<Phase> {
    match table.stage {
        Stage::Acting(phase) if phase.firer(table.active) == troop.side => Some(phase),
        _ => None,
    }
}

/// A unit's summary and its sheet.
pub fn describe(table: &Table, unit: UnitId) -> (String, Vec<Line>) {
    let troop = table.troop(unit);
    let sheet = table.sheet_of(troop);
    let kind = match troop.arm() {
        Arm::Gun => "Battery".into(),
        Arm::Horse => format!("Cavalry · {}", troop.formation.phrase()),
        _ => format!("Infantry · {}", troop.formation.phrase()),
    };
    let summary = format!("{kind} · {}", sheet.name);
    if !troop.is_present() {
        return (summary, Vec::new());
    }
    let mut rows = Preview::default();
    rows.line("Brigade's efficiency", format!("{} of {}", sheet.level, sheet.starting_level), Rule::Efficiency.key());
    rows.line("Morale", morale::level(&table.charts, sheet, 0).to_string(), Rule::Morale.key());
    rows.line("Moves", inches(table.charts.movement.distance), Rule::Movement.key());
    rows.line(
        "Range",
        inches(fire::range(&table.charts, troop, firing_phase(table, troop).unwrap_or(Phase::Action))),
        Rule::Fire.key(),
    );
    if !troop.under_fire.is_empty() {
        rows.line("Taken in this phase", troop.stung().to_string(), Rule::Morale.key());
    }
    (summary, rows.lines)
}

fn unit(table: &Table, troop: &Troop, is_active: bool) -> UnitView {
    let (body, phase) = (troop.view(table), firing_phase(table, troop));
    if !troop.is_present() {
        return UnitView { strength: 0, why_idle: Some("Its brigade has left the field.".into()), ..body };
    }
    UnitView {
        markers: markers(table, troop),
        marks: fire::field_of_fire(table, troop, phase.unwrap_or(Phase::Action)),
        why_idle: phase.filter(|_| !is_active).map(|phase| why_idle(table, troop, phase)),
        ..body
    }
}

fn why_idle(table: &Table, troop: &Troop, phase: Phase) -> String {
    if troop.charging.is_some() {
        return "It is in contact, and waits for the melee.".into();
    }
    let no_move = dice::why_not_move(table, troop).filter(|_| phase == Phase::Action && !troop.has.fired);
    let no_shot = dice::why_not_fire(table, troop).unwrap_or_else(|| "It has nothing to fire at.".into());
    no_move.map_or(no_shot.clone(), |no_move| format!("{no_move} {no_shot}"))
}

fn markers(table: &Table, troop: &Troop) -> Vec<MarkerView> {
    use Badge::{Plain, Quiet, Warning};
    let is_fighting = table.fight.is_some_and(|fight| [fight.attacker, fight.defender].contains(&troop.id));
    let is_charged = troop.charging.is_none() && opponents(table, troop).next().is_some();
    let all = [
        (Marker::Moved, troop.has.moved, Quiet, "It has had its move."),
        (Marker::Fired, troop.has.fired, Quiet, "It has had its shot in this phase."),
        (Marker::InTown, troop.town.is_some(), Quiet, "It has cover, fires all round, and is stronger when charged."),
        (Marker::Charging, troop.charging.is_some() && !is_fighting, Plain, "It fights unless fire drives it off."),
        (Marker::Charged, is_charged && !is_fighting, Warning, "It may fire only at those who charged it."),
        (Marker::Fighting, is_fighting, Warning, "This is the melee that is being bid for."),
        (Marker::MustTest, morale::must_test(table, troop), Warning, "It tests morale at the end of this phase."),
    ];
    Marker::views(all)
}
