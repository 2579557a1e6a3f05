//! The orders that a scenario's goals and special rules call for, which are the same under any game.

use adelante_engine::{Choice, FieldKind, Gesture, Keyed, Order, Preview, Value};
use adelante_geometry::{Heading, Inches, Point, Pose, centroid};
use adelante_tabletop::components::Formation;
use adelante_tabletop::special::SpecialAction;
use adelante_tabletop::special::arrivals::ComesOn;
use adelante_tabletop::special::work::key_of;
use adelante_tabletop::table::Body;

use crate::appraisal::{Appraisal, Errand, Purpose};
use crate::idea::{Because, Idea};
use crate::orders::{filled, towards};

/// A move that shifts a unit less than this is not worth making.
const HEADWAY: Inches = 0.4;
/// A unit that is held up tries going these many degrees to the side.
const SIDESTEPS: [f64; 5] = [0.0, 40.0, -40.0, 80.0, -80.0];
/// A unit that has arrived is put elsewhere only if that is this much nearer to its goal.
const BETTER_BY: Inches = 3.0;
/// Hidden troops spring their ambush on an enemy this many strides away.
const AMBUSH_STRIDES: f64 = 1.5;
/// Under this pressure, hidden troops with something to do stop waiting for the enemy.
const PRESSURE_TO_COME_OUT: f64 = 0.4;
/// The share of the battle after which a hidden defender stops waiting.
const PATIENCE: f64 = 0.6;

/// The next such order, if there is one.
pub fn next(field: &Appraisal) -> Option<Idea> {
    if !field.table.scenario.has_special_rules {
        return None;
    }
    let hidden = field.hidden_friends().into_iter().find_map(|unit| break_cover(field, &unit));
    let own = field.table.units_and_baggage().filter(|unit| unit.side == field.side && unit.is_present());
    let arrival = || own.filter(|_| field.is_opening()).find_map(|unit| come_on(field, unit));
    let due = || field.aims.errands.iter().filter(|errand| is_due(field, errand));
    hidden.or_else(arrival).or_else(|| due().find_map(|errand| run(field, errand)))
}

/// Troops pick their way like any others until the last move. Baggage never waits, as that only gives the enemy time to gather.
fn is_due(field: &Appraisal, errand: &Errand) -> bool {
    match field.friend(errand.unit) {
        Some(force) if force.unit.piece.is_some() => field.errand_for(force).is_some(),
        Some(force) => field.is_ending_its_errand(force),
        None => true,
    }
}

/// `unit` stands where it hides.
fn break_cover(field: &Appraisal, unit: &Body) -> Option<Idea> {
    let choice = field.choice(unit.subject(), SpecialAction::BreakCover)?;
    let at = unit.centre();
    let is_enemy_near =
        field.nearest_enemy(at).is_some_and(|enemy| enemy.at.distance(at) < field.stride * AMBUSH_STRIDES);
    let has_waited_enough = f64::from(field.turn()) > f64::from(field.last_turn()) * PATIENCE;
    let is_place_beset = || {
        let mut places = field.places().map(|(place, _)| place);
        places.any(|place| field.enemies.iter().any(|enemy| place.outline.is_near_point(field.stride, enemy.at)))
    };
    let is_wanted = if field.is_attacking() {
        field.friends.is_empty() && field.enemies.is_empty() || field.pressure() > PRESSURE_TO_COME_OUT
    } else {
        has_waited_enough && !field.enemies.is_empty() || is_place_beset()
    };
    let why = if field.aims.errand_of(unit.id).is_some_and(|errand| !errand.is_early) {
        "comes out, as it has somewhere to go"
    } else if unit.is_baggage {
        return None;
    } else if is_enemy_near {
        "springs its ambush"
    } else if is_wanted {
        "comes out, as it is wanted elsewhere"
    } else {
        return None;
    };
    Some(field.legal(choice.order(Vec::new()))?.because(why))
}

fn come_on(field: &Appraisal, unit: &Body) -> Option<Idea> {
    let choice = field.choice(unit.subject(), SpecialAction::ComeOn)?;
    let pose = unit.pose?;
    let goal = heart_of_the_battle(field);
    let order = choice.order(vec![Value::Placement(Pose::new(goal, pose.facing))]);
    let planned: ComesOn = field.measure(&order)?;
    let is_better = planned.placing.pose.at.distance(goal) + BETTER_BY < pose.at.distance(goal);
    is_better.then(|| order.because("comes on as near to the battle as it can"))
}

/// Arrivals may be moved any number of times, so what they make for must not depend on where they stand.
fn heart_of_the_battle(field: &Appraisal) -> Point {
    let places = centroid(field.places().map(|(place, _)| place.outline.centre()));
    let enemy = centroid(field.enemies.iter().map(|enemy| enemy.at));
    places.or(enemy).unwrap_or(field.ground.size / 2.0)
}

fn run(field: &Appraisal, errand: &Errand) -> Option<Idea> {
    let unit = field.table.unit(errand.unit);
    if let Purpose::Work(place) = errand.purpose
        && field.is_at_work(unit)
    {
        let choice = field.choice(unit.subject(), SpecialAction::Work)?;
        return Some(field.legal(filled(choice, [Value::Option(key_of(place))]))?.plainly("sets to work"));
    }

    let choices = field.marching_choices(unit);
    let choice =
        choices.iter().find(|choice| choice.gesture == Gesture::Drag && is_a_move(choice) && !choice.is_secret)?;
    let facing = if let Purpose::Leave(outwards) = errand.purpose { Some(outwards) } else { None };
    for spot in spots_to_try(field, unit, errand) {
        let as_it_is = filled(choice, [towards(spot, facing)]);
        let in_column = in_column(choice, &as_it_is);
        for order in [as_it_is].into_iter().chain(in_column) {
            if field.preview(&order).is_some_and(|preview| gets_somewhere(field, unit, &preview)) {
                return Some(order.because(format!("moves {}", field.errand_in_words(errand))));
            }
        }
    }
    None
}

/// Where it is bound, and then the ways past whoever may be standing in front of that.
fn spots_to_try(field: &Appraisal, unit: &Body, errand: &Errand) -> Vec<Point> {
    let mut spots = vec![errand.to];
    if matches!(errand.purpose, Purpose::Leave(_) | Purpose::Reach(_))
        && let Some(pose) = unit.pose
        && let Some(ahead) = Heading::between(pose.at, errand.to)
    {
        spots.extend(SIDESTEPS.map(|degrees| pose.at + ahead.turned(degrees).vector() * field.stride));
    }
    spots
}

fn is_a_move(choice: &Choice) -> bool {
    choice.fields.first().is_some_and(|field| field.kind == FieldKind::Path)
}

/// The same order, for a unit that has no room to go as it is drawn up.
fn in_column(choice: &Choice, order: &Order) -> Option<Order> {
    let column = Formation::Column.key();
    let offers_column = |kind: &FieldKind| matches!(kind, FieldKind::Option { options, .. } if options.iter().any(|(key, _)| *key == column));
    let place = choice.fields.iter().position(|field| offers_column(&field.kind))?;
    let mut order = order.clone();
    order.values[place] = Value::Option(column);
    Some(order)
}

fn gets_somewhere(field: &Appraisal, unit: &Body, preview: &Preview) -> bool {
    let leaves = field.would_leave(unit, &preview.destination);
    let middle = centroid(preview.destination.iter().map(|base| base.at()));
    leaves || middle.is_some_and(|middle| middle.distance(unit.centre()) > HEADWAY)
}
