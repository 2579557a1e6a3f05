//! The division commander's points, which go to the fight for the places.

use adelante_engine::words::counted;

use super::prelude::*;
use crate::rules::brigades::Sheet;
use crate::rules::top_ups::option_for;

/// A brigade this low is propped up wherever it is.
const PROPPED_UP_TO: u32 = 10;
/// What a beginner spends whenever he is asked, and how far he lets a brigade fall before he tops it up.
const A_ROUND_NUMBER: f64 = 15.0;
const BEGINNERS_SLACK: u32 = 5;
/// A garrison that is driven out with fewer bounds left than this may not get back in.
const LAST_BOUNDS: u32 = 3;
/// The share of the pool that goes to steady a working party.
const FOR_WORKERS: f64 = 0.4;
/// A regiment this near a town is in the fight for it, and holding one counts as this many such regiments.
const NEAR_THE_TOWN: Inches = 14.0;
const HOLDING_COUNTS_AS: usize = 5;

/// The most that a choice allows.
fn most(choice: &Choice) -> u32 {
    match choice.fields.first().map(|field| &field.kind) {
        Some(FieldKind::Number { max, .. }) => *max,
        _ => 0,
    }
}

/// It bids only for a goal, and never the same way twice.
pub fn bid(field: &Appraisal, rules: &Rules, rng: &mut AiRng) -> Option<Idea> {
    let choice = field.choice(Subject::Side, Action::Bid)?;
    let fight = rules.fight.as_deref()?;
    let is_fighting = |force: &Force| [fight.attacker, fight.defender].contains(&force.unit.id);
    let fights_in_a_place = |force: &Force| is_fighting(force) && place_of(field, force).is_some();
    let is_holding = field.friends.iter().any(fights_in_a_place);
    let is_storming = field.enemies.iter().any(fights_in_a_place);
    let is_in_the_way = field.enemies.iter().any(|enemy| is_fighting(enemy) && field.is_in_the_way(enemy));
    let pool = f64::from(most(choice));
    let whim = 0.5 + rng.fraction();
    let (points, why) = match field.skill {
        Skill::Easy => (A_ROUND_NUMBER * whim, "on the fight in hand"),
        _ if !is_holding && !is_storming && (is_in_the_way || field.places().next().is_none()) => {
            (pool * field.dial(Dials::EarlyBid) * whim, "as this fight matters")
        }
        // Only the last melees for a town count. One stormer needs to win, but a garrison must beat them all.
        _ if !is_holding && !is_storming || bounds_left(field) > 0 => return None,
        _ if is_holding => {
            let to_come = field.enemies.iter().filter(|it| rules.contacts.has_charged(it.unit) && !is_fighting(it));
            (pool / (to_come.count() + 1) as f64, "sharing them among the charges to come")
        }
        _ if field.side == SideId::Second => (pool, "on the last throw for the town"),
        _ => (pool * 0.4 * whim, "keeping the rest to hold what it takes"),
    };
    let points = (points.round() as u32).min(most(choice));
    if points == 0 {
        return None;
    }
    let order = filled(choice, [Value::Number(points)]);
    Some(order.because(format!("bids {}, {why}", counted(points as usize, "combat point"))))
}

/// Morale points hold a garrison or a working party in place, and carry a charge home.
pub fn steady(field: &Appraisal, rules: &Rules) -> Option<Idea> {
    field.in_hand().find_map(|force| help_with_test(field, rules, force))
}

fn help_with_test(field: &Appraisal, rules: &Rules, force: &Force) -> Option<Idea> {
    let choice = field.offered(force, Action::Test)?;
    let is_garrison = place_of(field, force).is_some() && !is_battery(force.unit);
    let is_charging = rules.contacts.has_charged(force.unit);
    let is_at_work = field.is_at_work(force.unit);
    let most = f64::from(most(choice));
    let points = match field.skill {
        Skill::Easy => A_ROUND_NUMBER,
        _ if bounds_left(field) == 0 && is_garrison => most,
        _ if bounds_left(field) == 0 && is_charging => most * 0.6,
        _ if is_garrison && bounds_left(field) < LAST_BOUNDS => most * field.dial(Dials::EarlySteadying),
        _ if is_at_work => most * FOR_WORKERS,
        _ => return None,
    };
    let points = points.min(most).ceil() as u32;
    let why = if is_garrison {
        "to keep the town"
    } else if is_charging {
        "to carry its charge home"
    } else if is_at_work {
        "to keep it at its work"
    } else {
        "to keep it in line"
    };
    let order = filled(choice, [Value::Number(points)]);
    Some(order.plainly(format!("is given {}, {why}", counted(points as usize, "morale point"))))
}

/// A brigade that wants efficiency points.
struct Want<'a> {
    sheet: Sheet<'a>,
    points: u32,
    holds_a_place: bool,
    /// Points help most where most regiments are near the town.
    importance: usize,
}

/// Efficiency points go to a brigade that is nearly spent, or else, at the last, to one that holds a place.
pub fn top_up(field: &Appraisal, rules: &Rules) -> Option<Idea> {
    let choice = field.choice(Subject::Side, Action::TopUp)?;
    let wants = rules.brigades.in_the_field(field.side).filter_map(|sheet| want(field, sheet));
    let want = min_by_score(wants, |want| -(want.importance as f64))?;
    let order =
        filled(choice, [Value::Number(want.points.min(most(choice))), Value::Option(option_for(want.sheet.id))]);
    let why = if want.holds_a_place { "which holds the town" } else { "to keep it in the fight" };
    Some(order.plainly(format!("tops up {}, {why}", field.names.command(want.sheet.id.0 as usize))))
}

fn want<'a>(field: &Appraisal, sheet: Sheet<'a>) -> Option<Want<'a>> {
    let units = field.friends.iter().filter(|force| force.brigade == Some(sheet.id.0 as usize));
    let holds_a_place = units.clone().any(|force| place_of(field, force).is_some());
    let wanted_level = if field.is_beginner() {
        sheet.starting_level.saturating_sub(BEGINNERS_SLACK)
    } else if bounds_left(field) <= 1 {
        sheet.starting_level
    } else {
        0
    };
    let points = wanted_level.max(PROPPED_UP_TO).min(sheet.starting_level).saturating_sub(sheet.level);
    if points == 0 {
        return None;
    }
    let is_near = |at| field.places().any(|(place, _)| place.outline.distance_to_point(at) < NEAR_THE_TOWN);
    let near = units.filter(|force| !is_battery(force.unit) && is_near(force.at)).count();
    Some(Want { sheet, points, holds_a_place, importance: near + if holds_a_place { HOLDING_COUNTS_AS } else { 0 } })
}
