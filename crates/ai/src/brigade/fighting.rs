//! Whom to fire at, and when to charge.

use adelante_brigade::{Action, Marker};
use adelante_engine::{Keyed, UnitId, Value};
use adelante_geometry::{Aspect, min_by_score};

use super::errands::NEARLY_SPENT;
use super::weights;
use super::{bounds_left, brigade_of, is_battery, level, place_of, threatens_a_place};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::skill::Skill;
use crate::view::{filled, targets};

/// What is left of a shot's big Ds against cover.
const COVERED: f64 = 0.6;

/// The enemies that a unit is offered for one kind of attack.
fn offered<'a>(field: &'a Appraisal, force: &Force, action: Action) -> impl Iterator<Item = &'a Force<'a>> + use<'a> {
    let listed = field.offered(force, action).map_or(&[][..], targets);
    field.enemies.iter().filter(move |enemy| listed.contains(&enemy.unit.id))
}

/// What a big D on a unit is worth, and why.
fn worth(field: &Appraisal, enemy: &Force) -> (f64, String) {
    let (level, is_hard) = (level(field, enemy), field.skill == Skill::Hard);
    let wear = 1.0 + field.weight(weights::WEAR) / (level + 10.0);
    let (test, why) = match () {
        _ if enemy.unit.has(&Marker::MustTest.key()) => (0.0, None),
        _ if enemy.unit.has(&Marker::Charging.key()) => {
            (field.weight(weights::CHARGER_TESTED), Some("to stop its charge"))
        }
        _ if place_of(field, enemy).is_some() && !is_battery(enemy) => (1.2, Some("to shake it out of the town")),
        _ if is_hard && bounds_left(field) < 2 && threatens_a_place(field, enemy) => {
            (2.0, Some("to drive it beyond charging the town"))
        }
        _ => (field.weight(weights::UNIT_TESTED), None),
    };
    let brigade = brigade_of(field, enemy).map_or("its brigade", |brigade| &brigade.name);
    (wear + test, why.map_or_else(|| format!("to wear down {brigade}"), String::from))
}

/// The best shot of any willing unit. Of equal shots, the unit with fewest other targets takes it.
pub fn shoot(field: &Appraisal, is_willing: impl Fn(&Force) -> bool) -> Option<Idea> {
    let firers =
        field.friends.iter().filter(|force| offered(field, force, Action::Fire).next().is_some() && is_willing(force));
    let mut shots: Vec<(f64, &Force, &Force)> = Vec::new();
    for firer in firers {
        let others = offered(field, firer, Action::Fire).count() as f64;
        shots.extend(offered(field, firer, Action::Fire).map(|enemy| {
            let is_covered = place_of(field, enemy).is_some() || field.exposure(enemy.at, firer.at) < 1.0;
            let by_eye = worth(field, enemy).0 * if is_covered { COVERED } else { 1.0 } - others * 0.01;
            (if field.skill.is_beginner() { -firer.at.distance(enemy.at) } else { by_eye }, firer, enemy)
        }));
    }
    shots.sort_by(|a, b| b.0.total_cmp(&a.0));
    let measured = shots.into_iter().filter_map(|(_, firer, enemy)| {
        let choice = field.offered(firer, Action::Fire)?;
        let (order, preview) = field.tried(filled(choice, [Value::Unit(enemy.unit.id)]))?;
        // Only exhaustion fire has a risk. A beginner never thinks of it, and nobody spends a brigade's last strength on it.
        let pays = preview.risks.is_empty() || !field.skill.is_beginner() && level(field, firer) > NEARLY_SPENT;
        pays.then_some((order, preview.distribution?.mean() * worth(field, enemy).0, enemy))
    });
    let (order, _, enemy) = min_by_score(measured.take(field.skill.shortlist().min(3)), |(_, worth, _)| -worth)?;
    let why = if field.skill.is_beginner() { "the nearest enemy".into() } else { worth(field, enemy).1 };
    Some(order.plainly(format!("fires at {}, {why}", enemy.unit.name)))
}

/// The least chance of winning for which a charge is worth its die, and what it is for.
fn odds_needed(field: &Appraisal, force: &Force, enemy: &Force) -> Option<(f64, &'static str)> {
    let (is_hard, is_late) = (field.skill == Skill::Hard, bounds_left(field) < 3);
    let boldness = field.temper.boldness * 0.1;
    Some(match () {
        _ if place_of(field, force).is_some() || field.is_aide && !field.is_assaulting(force) => return None,
        _ if field.skill.is_beginner() => (0.2, "because it is within reach"),
        _ if place_of(field, enemy).is_some() && is_late => (0.0, "while there is still time"),
        _ if place_of(field, enemy).is_some() => {
            (if is_hard { 0.38 } else { 0.28 - boldness }, "to win it early and wear its garrison down")
        }
        _ if is_hard && bounds_left(field) < 2 && threatens_a_place(field, enemy) => {
            (0.3, "to throw it beyond charging the town")
        }
        _ if is_hard && is_late && field.places().any(|(_, is_ours)| !is_ours) => return None,
        _ => (field.weight(weights::CHARGE_ODDS) - boldness, "with the odds on its side"),
    })
}

/// The chance of winning a melee, by eye: the difference of two percentile rolls must make up the difference in scores.
fn likely_odds(field: &Appraisal, force: &Force, enemy: &Force) -> f64 {
    let is_in_flank = enemy.unit.pose().is_some_and(|pose| pose.aspect_from(force.at) != Aspect::Front);
    let ground = if place_of(field, enemy).is_some() { -20.0 } else { f64::from(is_in_flank) * 20.0 };
    let lead = (level(field, force) - level(field, enemy) + ground + f64::from(is_battery(enemy)) * 20.0) / 100.0;
    0.5 + lead - lead * lead.abs() / 2.0
}

/// A unit's charges that look worth measuring, each with its margin over the odds needed.
fn likely_charges<'a>(
    field: &'a Appraisal,
    force: &Force,
    dead_ends: &[(UnitId, Option<UnitId>)],
) -> Vec<(f64, &'a Force<'a>)> {
    let untried = offered(field, force, Action::Charge)
        .filter(|enemy| !dead_ends.contains(&(force.unit.id, Some(enemy.unit.id))));
    let margins = untried
        .filter_map(|enemy| Some((likely_odds(field, force, enemy) - odds_needed(field, force, enemy)?.0, enemy)));
    margins.filter(|(margin, _)| *margin > -0.02).collect()
}

pub fn would_charge(field: &Appraisal, force: &Force, dead_ends: &[(UnitId, Option<UnitId>)]) -> bool {
    !likely_charges(field, force, dead_ends).is_empty()
}

/// The best charge that is worth making. A garrison stays where it is.
pub fn charge(field: &Appraisal, dead_ends: &mut Vec<(UnitId, Option<UnitId>)>) -> Option<Idea> {
    let of =
        |force| likely_charges(field, force, dead_ends).into_iter().map(move |(margin, enemy)| (margin, force, enemy));
    let mut charges: Vec<(f64, &Force, &Force)> = field.friends.iter().flat_map(of).collect();
    charges.sort_by(|a, b| b.0.total_cmp(&a.0));
    charges.into_iter().find_map(|(_, force, enemy)| {
        let (choice, (needed, why)) = (field.offered(force, Action::Charge)?, odds_needed(field, force, enemy)?);
        let tried = field
            .tried(filled(choice, [Value::Unit(enemy.unit.id)]))
            .filter(|(_, preview)| preview.outlook >= Some(needed));
        dead_ends.extend(tried.is_none().then_some((force.unit.id, Some(enemy.unit.id))));
        Some(tried?.0.because(format!(
            "charges {}, {why}",
            place_of(field, enemy).map_or(enemy.unit.name.as_str(), |town| town.title())
        )))
    })
}
