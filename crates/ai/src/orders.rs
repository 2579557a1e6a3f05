//! Filling in choices.

use adelante_engine::{Choice, FieldKind, Order, UnitId, Value};
use adelante_geometry::{Heading, Point};

/// The units that a choice lists as targets.
pub fn targets(choice: &Choice) -> &[UnitId] {
    match choice.fields.first().map(|field| &field.kind) {
        Some(FieldKind::Unit(units)) => units,
        _ => &[],
    }
}

pub fn towards(point: Point, facing: Option<Heading>) -> Value {
    Value::Path { waypoints: vec![point], facing }
}

/// An order with its first fields given, and the usual value in the rest. Values to spare are dropped.
pub fn filled(choice: &Choice, given: impl IntoIterator<Item = Value>) -> Order {
    let mut given = given.into_iter();
    choice.order(choice.fields.iter().filter_map(|field| given.next().or_else(|| field.kind.usual())).collect())
}
