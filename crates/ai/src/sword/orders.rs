//! Small helpers for writing orders and reading their previews.

use adelante_engine::{Choice, FieldKind, Key, Mark, Order, Preview, Subject, Tone, Value};
use adelante_geometry::{Heading, Path, Point};
use adelante_rules::sword::{Action, Formation};

use crate::appraisal::{Appraisal, Force};
use crate::view::{filled, towards};

pub fn offered<'a>(field: &Appraisal<'a>, force: &Force, action: Action) -> Option<&'a Choice> {
    field.choice(Subject::Unit(force.unit.id), action)
}

pub fn legal(field: &Appraisal, order: Order) -> Option<Order> {
    field.tried(order).map(|(order, _)| order)
}

/// An order that asks no questions, if it is legal.
pub fn press(field: &Appraisal, force: &Force, action: Action) -> Option<Order> {
    legal(field, offered(field, force, action)?.order(Vec::new()))
}

pub fn has_option(choice: &Choice, option: Key) -> bool {
    choice.fields.iter().any(|field| match &field.kind {
        FieldKind::Option { options, .. } => options.iter().any(|(key, _)| *key == option),
        _ => false,
    })
}

/// A move in some formation, or in the usual one for a unit that cannot take it.
pub fn march(choice: &Choice, to: Point, facing: Option<Heading>, formation: Formation) -> Order {
    let formation = has_option(choice, formation.key()).then(|| Value::Option(formation.key()));
    filled(choice, [towards(to, facing)].into_iter().chain(formation))
}

pub fn chance(preview: &Preview) -> f64 {
    preview.odds.as_ref().map_or(0.0, |odds| odds.chance)
}

fn route(preview: &Preview, wanted: Tone) -> Option<&Path> {
    preview.marks.iter().find_map(|mark| match mark {
        Mark::Route(path, tone) if *tone == wanted => Some(path),
        _ => None,
    })
}

/// The part of a move that the dice allow, or that average dice would.
pub fn likely_route(preview: &Preview) -> Option<&Path> {
    route(preview, Tone::Plan)
}

/// The whole way to a move's destination, however many turns it takes.
pub fn whole_route(preview: &Preview) -> Option<&Path> {
    route(preview, Tone::Beyond).or_else(|| likely_route(preview))
}

/// The best of some ideas, sorted by `promise`, once `weigh` has asked the umpire. Finding a route is slow and
/// can only make an idea look worse, so it stops when the next could not do much better.
pub fn best_of<I, T>(
    ideas: &[I],
    most: usize,
    promise: impl Fn(&I) -> f64,
    weigh: impl Fn(&I) -> Option<(T, f64)>,
) -> Option<T> {
    let (mut best, mut weighed) = (None::<(T, f64)>, 0);
    let near_enough = 4.5 / most as f64;
    for idea in ideas.iter().take(most + 2) {
        if weighed == most || best.as_ref().is_some_and(|(_, worth)| promise(idea) < worth + near_enough) {
            break;
        }
        if let Some(found) = weigh(idea) {
            weighed += 1;
            best = best.filter(|(_, worth)| *worth >= found.1).or(Some(found));
        }
    }
    best.map(|(found, _)| found)
}
