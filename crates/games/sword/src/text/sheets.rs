//! A unit's summary and its sheet.

use adelante_engine::UnitView;

use super::prelude::*;
use super::vehicles::speed;
use crate::components::Breaks;
use crate::rules::morale::{Test, is_on_last_legs};

pub fn describe(
    InMut(views): InMut<[UnitView]>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    breaks: Query<&Breaks>,
) {
    for view in views {
        let troop = profiles.of(table.unit(view.id));
        view.summary = summary(troop);
        view.sheet = rows(&charts, troop);
        if troop.gone.is_none()
            && let Ok(&Breaks(times @ 1..)) = breaks.get(troop.entity)
        {
            let warning = if is_on_last_legs(&charts, troop, times) { "; one more ends it" } else { "" };
            view.sheet.push(Line::new("Times broken", format!("{times}{warning}"), Rule::Morale));
        }
    }
}

/// "Veteran foot · line · rifles, 24″".
fn summary(troop: Troop) -> String {
    let is_vehicle = troop.arm == Arm::Vehicle;
    let kind = troop.profile.kind_key().replace('-', " ");
    let title = if is_vehicle { kind } else { format!("{} {kind}", troop.class_name()) };
    let mut parts = vec![capitalised(&title)];
    if troop.house.is_some() {
        parts.push("in a house".into());
    } else if troop.is_body_of_men() {
        parts.push(troop.formation.name().into());
    }
    if let Some(weapon) = troop.weapon() {
        let range = inches(weapon.range());
        parts.push(if troop.is_body_of_men() || is_vehicle { format!("{}, {range}", weapon.name) } else { range });
    }
    parts.join(" · ")
}

fn rows(charts: &Charts, troop: Troop) -> Vec<Line> {
    let mut rows = vec![match troop.drive() {
        Some(drive) => Line::new("Moves", speed(drive), Rule::Vehicles),
        None => Line::new("Moves", move_dice(charts, troop), Rule::MovementDice),
    }];
    for band in troop.weapon().iter().flat_map(|weapon| &weapon.bands) {
        let hits = troop.hits_in(band).map(|highest| highest.to_string()).join(" / ");
        rows.push(Line::new(format!("Hits I–IV, to {}", inches(band.range)), hits, Rule::Weapons));
    }
    if troop.arm != Arm::Vehicle {
        let marks = [Test::Close, Test::Stand, Test::Rally].map(|test| test.pass_mark(troop));
        let scores = marks.map(|mark| span(mark.dice, mark.highest));
        rows.push(Line::new("Close / stand / rally", scores.join(" / "), Rule::Morale));
    }
    rows
}

fn move_dice(charts: &Charts, troop: Troop) -> String {
    let chart = &charts.movement;
    match troop.arm {
        Arm::Gun if troop.moves_by_hand() => {
            format!("{}D6 and fires, or {}D6", chart.guns.move_and_fire, chart.guns.move_only)
        }
        Arm::Gun => "only in tow".into(),
        Arm::MachineGun => format!("{}D6", chart.foot.loose),
        Arm::Horse => format!("{}D6, in line {}D6", chart.horse.loose, chart.horse.line),
        _ => format!("{}D6, in line {}D6", chart.foot.loose, chart.foot.line),
    }
}
