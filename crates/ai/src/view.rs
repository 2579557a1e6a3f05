//! Questions that every player asks of its view.

use adelante_engine::{Choice, FieldKind, Mark, Order, Presence, SideId, UnitId, UnitView, Value, View};
use adelante_geometry::{Heading, Inches, Point, centroid, min_by_score};

/// The middle of a unit, or the place where it will enter.
pub fn centre(unit: &UnitView) -> Point {
    let fallback = match unit.presence {
        Presence::Waiting(pose) | Presence::OnTable(pose) => pose.at,
        Presence::Left | Presence::Lost => Point::ZERO,
    };
    centroid(unit.figures.iter().map(|figure| figure.base.at())).unwrap_or(fallback)
}

/// A side's manned units on the table.
pub fn troops(view: &View, side: SideId) -> impl Iterator<Item = &UnitView> {
    view.scene.units.iter().filter(move |unit| unit.side == side && unit.strength > 0 && unit.pose().is_some())
}

pub fn nearest_enemy(view: &View, side: SideId, point: Point) -> Option<&UnitView> {
    min_by_score(troops(view, side.enemy()), |enemy| centre(enemy).distance(point))
}

/// How far a unit can shoot, read from the field of fire that the table shows for it.
pub fn range(unit: &UnitView) -> Inches {
    let reach = |mark: &Mark| match mark {
        Mark::Arc { range: reach, .. } | Mark::Circle { radius: reach, .. } => *reach,
        _ => 0.0,
    };
    unit.marks.iter().map(reach).fold(0.0, f64::max)
}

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
