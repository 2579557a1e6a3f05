//! The battle as this rule set shows it: sheets, markers, brigades, and each unit's rating on a die beside it.

use adelante_engine::words::capitalised;
use adelante_engine::{Badge, CommandView, DiceTray, DieView, Line, MarkerView, Scene, UnitView};

use super::brigades::Brigade;
use super::casualties::men;
use super::command::Response;
use super::fire::{Salvo, shot};
use super::keys::Marker;
use super::morale::{Test, bonus_text, bonuses, is_worn, losses_until_worn};
use super::movement::march::reach_of;
use super::movement::pace::Pace;
use super::prelude::*;
use super::sequence::{PHASES, Stage};
use super::victory::Losses;
use crate::tabletop::objectives;

/// `active` lists the subjects that the waiting decision has choices for.
pub fn scene(table: &Table, active: &[Subject]) -> Scene {
    let commands = SideId::BOTH.into_iter().flat_map(|side| {
        let brigades = table.brigades.iter().filter(move |brigade| brigade.side == side);
        std::iter::once(army(table, side)).chain(brigades.map(|it| brigade(table, it)))
    });
    Scene {
        phases: PHASES.into(),
        phase: table.stage.phase().filter(|_| !active.is_empty()),
        card: if let Stage::Movement(brigade) = table.stage { Some(table.brigade(brigade).card) } else { None },
        units: table.troops.iter().map(|troop| unit(table, troop, active.contains(&troop.subject()))).collect(),
        commands: commands.collect(),
        trays: table.troops.iter().filter(|troop| troop.is_present() && !troop.is_officer()).map(tray).collect(),
        objectives: objectives::views(table),
        ..Scene::default()
    }
}

fn army(table: &Table, side: SideId) -> CommandView {
    let (Losses { lost, units, beaten_at }, mut sheet) = (Losses::of(table, side), Preview::default());
    sheet.line("Units lost", format!("{lost} of {units}; beaten at {beaten_at}"), Rule::Victory.key());
    let name = table.side_name(side).into();
    CommandView { side, name, units: Vec::new(), gauge: None, sheet: sheet.lines, dice: Vec::new(), is_acting: false }
}

fn brigade(table: &Table, brigade: &Brigade) -> CommandView {
    let (is_acting, mut sheet) = (table.stage == Stage::Movement(brigade.id), Preview::default());
    let state = match table.stage {
        _ if is_acting => ", moving now",
        Stage::Movement(_) if table.undrawn.contains(&brigade.id) => ", still to come",
        _ => "",
    };
    sheet.line("Card", format!("{}{state}", brigade.card), Rule::Sequence.key());
    let (side, name, units) = (brigade.side, brigade.name.clone(), brigade.members.clone());
    CommandView { side, name, units, gauge: None, sheet: sheet.lines, dice: Vec::new(), is_acting }
}

fn tray(troop: &Troop) -> DiceTray {
    DiceTray {
        unit: troop.id,
        dice: vec![DieView { sides: 6, face: Some(troop.rating), is_red: troop.is.falling_back }],
    }
}

/// A unit's summary and its sheet.
pub fn describe(table: &Table, unit: UnitId) -> (String, Vec<Line>) {
    let troop = table.troop(unit);
    (summary(table, troop), if troop.is_present() { sheet(table, troop) } else { Vec::new() })
}

fn unit(table: &Table, troop: &Troop, is_active: bool) -> UnitView {
    let mut body = troop.view(table);
    // The first stand carries the colours.
    body.figures.iter_mut().take(1).for_each(|first| first.is_leader |= first.model.stand().is_some());
    let mut marks = shot::field_of_fire(table, troop);
    marks.extend((troop.is_officer() && troop.is_present()).then(|| reach_of(table, troop)));
    UnitView {
        strength: troop.strength,
        full_strength: troop.profile.full_strength,
        markers: if troop.is_present() { markers(table, troop) } else { Vec::new() },
        marks,
        why_idle: why_idle(table, troop).filter(|_| !is_active).map(String::from),
        ..body
    }
}

/// Why a unit of the waiting side has no choices.
fn why_idle(table: &Table, troop: &Troop) -> Option<&'static str> {
    match table.stage {
        Stage::Movement(brigade) if table.brigade(brigade).side == troop.side => Some(match troop.is {
            _ if !troop.is_present() => "It is out of the battle.",
            is if is.falling_back => "It is falling back, and takes no orders until it rallies.",
            is if is.staying_put => "It failed its roll, and stays put this turn.",
            is if is.has_moved => "It has moved this turn.",
            _ if table.is_charged(troop) => "It has been charged, and must stand.",
            _ => "It moves on its own brigade's card.",
        }),
        Stage::Declare(salvo, side) if side == troop.side => shot::why_silent(table, troop).or(Some(match salvo {
            Salvo::Artillery if Salvo::of(troop) != salvo => "Small arms fire after the guns.",
            _ if Salvo::of(troop) != salvo => "The guns have had their phase.",
            _ if troop.declared.is_some() => "It has its orders for this phase.",
            _ => "No enemy is in its range, arc and sight.",
        })),
        _ => None,
    }
}

/// "Regular infantry · line · muskets, 8″ · morale 3".
fn summary(table: &Table, troop: &Troop) -> String {
    let kind = troop.profile.kind.name().replace('-', " ");
    if troop.is_officer() {
        return capitalised(&format!("{kind} · morale bonus {}", bonus_text(bonuses(table, troop))));
    }
    let stance = match troop.arm() {
        _ if troop.house.is_some() => "in a house",
        Arm::Gun if troop.is.hitched => "limbered",
        Arm::Gun => "in action",
        _ => troop.formation.phrase(),
    };
    let weapon = troop.profile.weapon.as_ref();
    let weapon = weapon.map(|(name, weapon)| format!(" · {}s, {}", name.replace('-', " "), inches(weapon.range)));
    let (class, weapon) = (&troop.profile.class.0, weapon.unwrap_or_default());
    capitalised(&format!("{class} {kind} · {stance}{weapon} · morale {}", troop.rating))
}

fn sheet(table: &Table, troop: &Troop) -> Vec<Line> {
    let mut sheet = Preview::default();
    if let Some(brigade) = table.brigades.iter().find(|brigade| brigade.members.contains(&troop.id)) {
        sheet.line(&brigade.name, brigade.card.to_string(), Rule::Units.key());
    }
    sheet.line("A move", inches(Pace::of(table, troop, troop.formation).full), Rule::Movement.key());
    if troop.is_officer() {
        sheet.line("Leads units within", inches(table.charts.officers_reach), Rule::Officers.key());
        return sheet.lines;
    }
    let (response, test, stands) = (Response::of(table, troop), Test::of(table, troop), troop.stands());
    sheet.line(format!("Moves, {}", response.leadership()), percent(response.chance()), Rule::Response.key());
    let help = test.officer.map(|(officer, bonus)| format!(", {} {}", officer.name, bonus_text(bonus)));
    let label = format!("Passes, at {}{}", troop.rating, help.unwrap_or_default());
    sheet.line(label, percent(test.chance()), Rule::Tests.key());
    if troop.is.falling_back {
        sheet.line("Rallies", percent(Test::to_rally(table, troop).chance()), Rule::Rallying.key());
    }
    let losses_to_come = losses_until_worn(table, troop);
    if (1..troop.strength).contains(&losses_to_come) {
        sheet.line("Worn after losing", men(losses_to_come), Rule::FallingBack.key());
    }
    let carried = stands.last().filter(|carried| **carried > 0).map(|carried| format!(", the last {carried} down"));
    sheet.line("Stands", format!("{}{}", stands.len(), carried.unwrap_or_default()), Rule::Casualties.key());
    if let Some(gun) = troop.weapon().and_then(|weapon| weapon.gun) {
        sheet.line("Canister", inches(gun.canister), Rule::Ranges.key());
    }
    sheet.lines
}

fn markers(table: &Table, troop: &Troop) -> Vec<MarkerView> {
    use Badge::{Plain, Quiet, Red, Warning};
    let (is, declared) = (troop.is, troop.declared.map(|declared| declared.0.is_some()));
    let all = [
        (Marker::Officer, troop.is_officer(), Quiet, "He cannot be shot, but he can be charged."),
        (Marker::FallingBack, is.falling_back, Red, "It neither moves nor fires until it rallies."),
        (Marker::Worn, is_worn(table, troop), Warning, "It has lost so many men that it will rout, not fall back."),
        (Marker::StaysPut, is.staying_put && !is.falling_back, Plain, "It cannot move this turn, but it may fire."),
        (Marker::Charging, troop.charging.is_some(), Plain, "It fights after both fire phases, and may be shot first."),
        (Marker::Charged, table.is_charged(troop), Warning, "It cannot move away, but it may fire."),
        (Marker::Firing, declared == Some(true), Plain, "It has named its target."),
        (Marker::HoldingFire, declared == Some(false), Plain, "It does not fire this turn."),
        (Marker::Moved, is.has_moved, Quiet, "It has moved this turn."),
        (Marker::Square, troop.is_in_square(), Quiet, "It has no flanks, and each stand fires from its own face."),
        (Marker::Limbered, is.hitched, Quiet, "It must unlimber to fire."),
        (Marker::Dismounted, troop.is_dismounted(), Quiet, "It moves and fights as infantry."),
    ];
    Marker::views(all)
}
