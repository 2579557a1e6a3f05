//! The division commander's points, which go to the fight for the places.

use adelante_brigade::{Action, Marker};
use adelante_engine::words::counted;
use adelante_engine::{Choice, CommandView, FieldKind, Keyed, Subject, Value};
use adelante_geometry::min_by_score;

use super::{bounds_left, is_battery, place_of};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::skill::Skill;
use crate::view::filled;

/// A brigade this low is propped up wherever it is.
const NEARLY_SPENT: u32 = 10;

/// What a beginner spends whenever he is asked.
const A_ROUND_NUMBER: u32 = 15;

/// The order that spends points, if this is a question of points and they are worth spending.
pub fn spend(field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
    bid(field, luck).or_else(|| steady(field)).or_else(|| top_up(field))
}

/// The most that a choice allows.
fn most(choice: &Choice) -> u32 {
    let most = |kind: &FieldKind| if let FieldKind::Number { max, .. } = *kind { Some(max) } else { None };
    choice.fields.iter().find_map(|field| most(&field.kind)).unwrap_or(0)
}

/// How much of a pool one occasion deserves: little at first, and all of it in the last bound.
fn share(field: &Appraisal) -> f64 {
    0.08 + 0.92 * libm::pow(f64::from(field.view.turn) / f64::from(field.view.scenario.turns), 4.0)
}

/// It bids only for a place, and never the same way twice.
fn bid(field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
    let choice = field.choice(Subject::Side, Action::Bid)?;
    let in_place = |forces: &[Force]| {
        forces.iter().any(|it| it.unit.has(&Marker::Fighting.key()) && place_of(field, it).is_some())
    };
    let (is_holding, is_storming) = (in_place(&field.friends), in_place(&field.enemies));
    let still_to_come = field.enemies.iter().filter(|enemy| enemy.unit.has(&Marker::Charging.key())).count();
    let (pool, whim) = (f64::from(most(choice)), 0.5 + luck.fraction());
    let (points, why) = match field.skill {
        Skill::Easy => (f64::from(A_ROUND_NUMBER) * whim, "on the fight in hand"),
        _ if !is_holding && !is_storming && field.places().next().is_some() => return None,
        // Only the last melees for a town count. One stormer needs to win, but a garrison must beat them all.
        Skill::Hard if bounds_left(field) == 0 && is_holding => {
            (pool / (still_to_come + 1) as f64, "sharing them among the charges to come")
        }
        Skill::Hard if bounds_left(field) == 0 && field.side == adelante_engine::SideId::Second => {
            (pool, "on the last throw for the town")
        }
        Skill::Hard if bounds_left(field) == 0 => (pool * 0.4 * whim, "keeping the rest to hold what it takes"),
        Skill::Hard => return None,
        Skill::Normal => (pool * share(field) * whim, "as the town is at stake"),
    };
    let points = (points.round() as u32).min(most(choice));
    (points > 0).then(|| {
        filled(choice, [Value::Number(points)])
            .because(format!("bids {}, {why}", counted(points as usize, "combat point")))
    })
}

/// Morale points hold a garrison in place, and carry a charge home.
fn steady(field: &Appraisal) -> Option<Idea> {
    field.friends.iter().find_map(|force| {
        let choice = field.offered(force, Action::Test)?;
        let is_garrison = place_of(field, force).is_some() && !is_battery(force);
        let is_charging = force.unit.has(&Marker::Charging.key());
        let part = match field.skill {
            Skill::Easy => f64::from(A_ROUND_NUMBER) / f64::from(most(choice)),
            Skill::Hard if bounds_left(field) == 0 && is_garrison => 1.0,
            Skill::Hard if bounds_left(field) == 0 && is_charging => 0.6,
            Skill::Normal if is_garrison || is_charging && bounds_left(field) < 3 => share(field) + 0.2,
            _ => return None,
        };
        let points = (f64::from(most(choice)) * part.min(1.0)).ceil() as u32;
        let why = if is_garrison {
            "to keep the town"
        } else if is_charging {
            "to carry its charge home"
        } else {
            "to keep it in line"
        };
        Some(
            filled(choice, [Value::Number(points)])
                .plainly(format!("is given {}, {why}", counted(points as usize, "morale point"))),
        )
    })
}

/// Efficiency points go to a brigade that is nearly spent, or else, later on, to one that holds a place.
fn top_up(field: &Appraisal) -> Option<Idea> {
    let choice = field.choice(Subject::Side, Action::TopUp)?;
    let holds_a_place = |brigade: &CommandView| {
        field.friends.iter().any(|force| brigade.units.contains(&force.unit.id) && place_of(field, force).is_some())
    };
    let wants = field.view.scene.commands.iter().filter(|brigade| brigade.side == field.side).filter_map(|brigade| {
        let (level, start) = brigade.gauge.filter(|(level, _)| *level > 0)?;
        let floor = match holds_a_place(brigade) {
            _ if field.skill.is_beginner() => start.saturating_sub(5),
            _ if bounds_left(field) <= 1 => start,
            true if field.skill == Skill::Normal => (f64::from(start) * field.pressure()) as u32,
            _ => 0,
        };
        Some((brigade, floor.max(NEARLY_SPENT).min(start).checked_sub(level).filter(|points| *points > 0)?))
    });
    // Points help most where most regiments are near the town.
    let gap = |brigade: &CommandView| {
        let units = field.friends.iter().filter(|force| brigade.units.contains(&force.unit.id) && !is_battery(force));
        let near =
            units.filter(|force| field.places().any(|(place, _)| place.outline.distance_to_point(force.at) < 14.0));
        -(near.count() as f64) - f64::from(holds_a_place(brigade)) * 5.0
    };
    let (brigade, points) = min_by_score(wants, |(brigade, _)| gap(brigade))?;
    let named = choice.fields.iter().find_map(|it| match &it.kind {
        FieldKind::Option { options, .. } => options.iter().find(|(_, label)| *label == brigade.name),
        _ => None,
    });
    let to = named.map(|(key, _)| Value::Option(key.clone()));
    let why = if holds_a_place(brigade) { "which holds the town" } else { "to keep it in the fight" };
    Some(
        filled(choice, [Value::Number(points.min(most(choice)))].into_iter().chain(to))
            .plainly(format!("tops up {}, {why}", brigade.name)),
    )
}
