//! All of a side's marching towards the enemy, as one incident.

use adelante_engine::{SideId, UnitId, UnitView};
use adelante_geometry::{Inches, Point};

use super::Stretch;
use crate::incident::{Deed, Incident};
use crate::journey::Journey;
use crate::names::Names;

/// A unit that gains less ground than this has only shuffled.
const STRIDE: Inches = 4.0;

pub fn advance(stretch: &Stretch, side: SideId) -> Option<Incident> {
    let units = |side: SideId| stretch.before.scene.units.iter().filter(move |unit| unit.side == side);
    let enemies: Vec<Point> = units(side.enemy()).filter_map(UnitView::place).map(|pose| pose.at).collect();
    let range = |from: Point| enemies.iter().map(|enemy| enemy.distance(from)).fold(1e6, f64::min);
    let marches = || stretch.events.iter().filter_map(Journey::of).filter(|journey| !journey.is_forced);
    let mut movers: Vec<(UnitId, Point)> = Vec::new();
    for unit in units(side) {
        let mut own = marches().filter(|journey| journey.unit == unit.id);
        let Some(first) = own.next() else { continue };
        let end = own.next_back().unwrap_or(first).path.end();
        if range(first.path.start()) - range(end) >= STRIDE {
            movers.push((unit.id, end));
        }
    }
    movers.sort_by(|(_, one), (_, other)| range(*one).total_cmp(&range(*other)));
    let place = Names::new(stretch.after).landmark(movers.first()?.1);
    let units: Vec<UnitId> = movers.into_iter().map(|(unit, _)| unit).collect();
    let at = stretch.events.iter().position(|event| Journey::of(event).is_some_and(|it| units.contains(&it.unit)))?;
    Some(Incident::new(at, Deed::Advance { side, units, place }, None))
}
