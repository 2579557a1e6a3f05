//! What the yardsticks ask of a view.

use adelante_engine::{Presence, SideId, UnitView, View};
use adelante_geometry::{Point, centroid, min_by_score};

/// The middle of a unit, or the place where it will enter.
pub fn centre(unit: &UnitView) -> Point {
    let fallback = match unit.presence {
        Presence::Waiting(pose) | Presence::OnTable(pose) => pose.at,
        Presence::Left | Presence::Lost => Point::ZERO,
    };
    centroid(unit.figures.iter().map(|figure| figure.base.at())).unwrap_or(fallback)
}

/// A side's manned units on the table.
fn troops(view: &View, side: SideId) -> impl Iterator<Item = &UnitView> {
    view.scene.units.iter().filter(move |unit| unit.side == side && unit.strength > 0 && unit.pose().is_some())
}

pub fn nearest_enemy(view: &View, side: SideId, point: Point) -> Option<&UnitView> {
    min_by_score(troops(view, side.enemy()), |enemy| centre(enemy).distance(point))
}
