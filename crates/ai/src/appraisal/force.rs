//! A rough estimate of one unit, from its miniatures and markers alone.

use adelante_engine::{Badge, Model, UnitView};
use adelante_geometry::{Inches, Point};

use crate::view::{centre, range};

/// What a unit is for, as far as a plan goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Foot,
    Horse,
    Guns,
    Vehicle,
    /// A general with no men, whom his rule set's tactics place.
    Staff,
}

/// One unit, as an estimate needs it.
pub struct Force<'a> {
    pub unit: &'a UnitView,
    pub role: Role,
    pub at: Point,
    pub range: Inches,
    /// Hits a turn against men in the open.
    pub firepower: f64,
    /// Its worth in a fight, in ordinary men.
    pub weight: f64,
    pub is_steady: bool,
}

impl<'a> Force<'a> {
    pub fn new(unit: &'a UnitView) -> Self {
        let (role, each_hits, each_weighs) = match unit.model {
            Model::Foot | Model::Gunner | Model::ColourBearer | Model::FootStand(_) => (Role::Foot, 0.18, 1.0),
            Model::Rider | Model::Lancer | Model::HorseStand(_) | Model::LancerStand(_) => (Role::Horse, 0.11, 1.6),
            Model::MachineGun => (Role::Guns, 0.85, 2.5),
            Model::FieldGun | Model::Howitzer | Model::Limber => (Role::Guns, 0.7, 2.0),
            Model::ArmouredCar | Model::Tank => (Role::Vehicle, 0.6, 3.0),
            Model::Truck => (Role::Vehicle, 0.0, 0.5),
        };
        let (men, range) = (f64::from(unit.strength), range(unit));
        let is_steady = !unit.markers.iter().any(|marker| matches!(marker.badge, Badge::Alarm | Badge::Red));
        let firepower = if is_steady && range > 0.0 { men * each_hits } else { 0.0 };
        Self { unit, role, at: centre(unit), range, firepower, weight: men * each_weighs, is_steady }
    }
}
