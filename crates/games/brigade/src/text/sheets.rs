//! The sheets of units, brigades and division commanders, and why a unit is idle.

use adelante_engine::UnitView;
use adelante_tabletop::components::Arm;

use super::prelude::*;
use crate::charts::Pool;
use crate::components::UnderFire;
use crate::rules::brigades::Sheet;
use crate::rules::dice::{ActionDice, CannotAct};
use crate::rules::fire::Gunnery;
use crate::rules::morale;
use crate::rules::sequence::Active;

pub fn describe(
    InMut(views): InMut<[UnitView]>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    stage: Res<Stage>,
    active: Res<Active>,
    brigades: Brigades,
    under_fire: Query<&UnderFire>,
    gunnery: Gunnery,
) {
    for view in views {
        let unit = table.unit(view.id);
        let sheet = brigades.of(unit);
        let brigade = brigade_name(&names, sheet.id);
        view.summary = match unit.arm {
            Arm::Gun => format!("Battery · {brigade}"),
            Arm::Horse => format!("Cavalry · {} · {brigade}", unit.formation.phrase()),
            _ => format!("Infantry · {} · {brigade}", unit.formation.phrase()),
        };
        if let Some(profile) = gunnery.profiles.of(unit) {
            view.summary.extend(profile.class.iter().map(|class| format!(" · {class}")));
            view.summary.extend(profile.weapon.iter().map(|weapon| format!(" · {}s", weapon.replace('-', " "))));
            view.summary.extend(profile.is_unarmed.then_some(" · no firearms"));
        }
        if !unit.is_present() {
            continue;
        }
        let phase = stage.acting_phase(unit.side, active.0).unwrap_or(Phase::Action);
        view.sheet = vec![
            Line::new("Brigade's efficiency", efficiency(sheet), Rule::Efficiency),
            morale_row(&charts, sheet),
            Line::new("Moves", inches(charts.movement.distance), Rule::Movement),
            Line::new("Range", inches(gunnery.range(unit, phase)), Rule::Fire),
        ];
        if let Ok(shots) = under_fire.get(unit.entity) {
            view.sheet.push(Line::new("Taken in this phase", shots.total().to_string(), Rule::Morale));
        }
    }
}

pub fn of_brigade(charts: &Charts, sheet: Sheet) -> Vec<Line> {
    let mut rows = vec![Line::new("Efficiency", efficiency(sheet), Rule::Efficiency)];
    if sheet.level > 0 {
        rows.push(morale_row(charts, sheet));
        rows.push(Line::new("Big Ds", sheet.unassessed.big.to_string(), Rule::Assessment));
        rows.push(Line::new("Little ds", sheet.unassessed.little.to_string(), Rule::Assessment));
    }
    rows
}

pub fn of_division(pool: Pool) -> Vec<Line> {
    vec![
        Line::new("Efficiency points", pool.efficiency.to_string(), Rule::TopUps),
        Line::new("Morale points", pool.morale.to_string(), Rule::Morale),
        Line::new("Combat points", pool.combat.to_string(), Rule::Bids),
    ]
}

fn efficiency(sheet: Sheet) -> String {
    format!("{} of {}", sheet.level, sheet.starting_level)
}

fn morale_row(charts: &Charts, sheet: Sheet) -> Line {
    Line::new("Morale", morale::level(charts, sheet, 0).to_string(), Rule::Morale)
}

/// For a unit that has not charged, in a phase in which its side acts.
pub fn why_idle(
    names: &Names,
    dice: &ActionDice,
    unit: &Body,
    phase: Phase,
    why_no_target: impl Fn() -> String,
) -> String {
    let no_shot = match dice.allow_fire(unit) {
        Err(CannotAct::HasFired) => return CannotAct::HasFired.words(names),
        Err(reason) => reason.words(names),
        Ok(()) => why_no_target(),
    };
    match dice.allow_move(unit) {
        Err(no_move) if phase == Phase::Action => format!("{} {no_shot}", no_move.words(names)),
        _ => no_shot,
    }
}
