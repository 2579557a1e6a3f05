//! Fire at will: one order for all the shots of a defensive or exhaustion phase. It is a short cut, and no rule.

use super::{Shot, measure, targets};
use crate::brigade::dice::{self, Deed, Spent};
use crate::brigade::prelude::*;

pub fn choice() -> Choice {
    let help = "Each unit that can takes its best shot: at a charger, then at troops in the open, then at the nearest.";
    Action::FireAtWill.button(Subject::Side, "Fire at will", help).foremost()
}

/// Lower is better.
fn rank(table: &Table, shot: &Shot) -> f64 {
    let is_at_charger = table.troop(shot.target).charging.is_some();
    shot.range - f64::from(shot.chance.total()) * 1e3 - f64::from(is_at_charger) * 1e6
}

pub fn check(table: &Table, side: SideId, phase: Phase) -> Ruling {
    let best_of = |firer| {
        let shots = targets(table, firer, phase).filter_map(|target| measure(table, firer, target, phase).ok());
        least(shots, |shot| rank(table, shot))
    };
    let ready = table.fielded(side).filter(|firer| dice::why_not_fire(table, firer).is_none());
    let mut best: Vec<Shot> = ready.filter_map(best_of).collect();
    best.sort_by(|a, b| rank(table, a).total_cmp(&rank(table, b)));

    let (mut preview, mut shots, mut dice_given) = (Preview::new("Fire at will"), Vec::new(), Vec::new());
    for shot in best {
        let (firer, target) = (table.troop(shot.firer), table.troop(shot.target));
        if dice::needs_die(table, firer) {
            if dice_given.iter().filter(|to| **to == firer.brigade).count() >= dice::left(table, firer, Deed::Fire) {
                continue;
            }
            dice_given.push(firer.brigade);
        }
        preview.line(
            format!("{} at {}", firer.name, target.name),
            format!("{}%", shot.chance.total()),
            Rule::Fire.key(),
        );
        preview.marks.extend(shot.lines.first().copied().map(Mark::Shot));
        shots.push(shot);
    }
    if phase == Phase::Exhaustion {
        let cost = shots.iter().fold(Losses::NONE, |cost, _| cost + table.charts.fire.exhaustion_cost);
        preview.risks.push(Odds::new(format!("Costs your brigades {cost}"), 1.0));
    }
    let fire = |checked: Checked, shot: Shot| checked.then(Spent(shot.firer, Deed::Fire)).then(shot);
    Ok(shots.into_iter().fold(Checked::new(preview), fire))
}
