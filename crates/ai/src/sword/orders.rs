//! Writing a move, and choosing among several.

use adelante_engine::{Choice, FieldKind, Key, Order, Value};
use adelante_geometry::{Heading, Point};
use adelante_rules::sword::Formation;

use crate::view::{filled, towards};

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
