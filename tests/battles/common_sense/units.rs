//! What the checks read from a unit's view.

use adelante_engine::{Model, UnitView, View};
use adelante_geometry::Point;

use super::geometry::{Capsule, centres, gap_between};

pub fn has_marker(unit: &UnitView, marker: &str) -> bool {
    unit.markers.iter().any(|other| other.key.as_str() == marker)
}

pub fn bases(unit: &UnitView) -> Vec<Capsule> {
    unit.figures.iter().map(|figure| Capsule::of_base(&figure.base)).collect()
}

pub fn places(unit: &UnitView) -> Vec<Point> {
    centres(&bases(unit))
}

pub fn is_vehicle(model: Model) -> bool {
    matches!(model, Model::Truck | Model::ArmouredCar | Model::Tank)
}

pub fn is_horse(model: Model) -> bool {
    matches!(model, Model::Rider | Model::Lancer | Model::HorseStand(_) | Model::LancerStand(_))
}

/// Whether others must mind it when they run. A leader with no men is nothing to fear.
pub fn is_steady(unit: &UnitView) -> bool {
    let harmless = ["routed", "broken", "falling-back", "officer", "crewless", "wrecked"];
    // A regiment's last stand is shown with its colours, and is still troops.
    let has_men = unit.strength > 0 && unit.figures.iter().any(|it| !it.is_leader || it.model.stand().is_some());
    has_men && !harmless.iter().any(|marker| has_marker(unit, marker))
}

/// Only under `sword` is a limbered gun a unit apart from whatever draws it.
pub fn is_in_tow(view: &View, unit: &UnitView) -> bool {
    view.scenario.rules == "sword" && has_marker(unit, "limbered")
}

/// A unit's bases, and those of the gun that it tows. A view does not say which gun that is, so the nearest is taken.
pub fn bases_with_tow(view: &View, unit: &UnitView) -> Vec<Capsule> {
    let mut own = bases(unit);
    if has_marker(unit, "towing") {
        let guns = view.scene.units.iter().filter(|gun| gun.side == unit.side && is_in_tow(view, gun));
        let nearest = guns.map(bases).min_by(|a, b| gap_between(a, &own).total_cmp(&gap_between(b, &own)));
        own.extend(nearest.unwrap_or_default());
    }
    own
}
