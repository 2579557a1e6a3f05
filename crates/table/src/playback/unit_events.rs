//! Reading events for what they did to whom, since a battle keeps its table only between orders.

use adelante_art::carried;
use adelante_engine::{Event, FigureView, Happening, Model, Presence, UnitId, UnitView};
use adelante_geometry::{Inches, Path, Point, Pose, min_by_score};
use adelante_story::Journey;

/// Figures this much further apart than the nearest pair still come to blows.
const REACH: Inches = 0.6;
const MAX_BLOWS: usize = 8;

/// An event, and the units that it is about. The first is its doer.
pub struct UnitEvent<'a> {
    pub event: &'a Event,
    pub units: Vec<UnitId>,
    pub journey: Option<Journey<'a>>,
}

impl<'a> UnitEvent<'a> {
    pub fn new(event: &'a Event) -> Self {
        Self { event, units: event.units().collect(), journey: Journey::of(event) }
    }

    pub fn moves(&self, unit: UnitId) -> bool {
        self.journey.is_some_and(|journey| journey.unit == unit)
    }

    /// Where some unit's figures fell.
    pub fn fallen(&self, of: UnitId) -> &'a [Point] {
        match &self.event.happening {
            Happening::Lost { unit, at, .. } if *unit == of => at,
            _ => &[],
        }
    }
}

pub fn is_machine(model: Model) -> bool {
    use Model::{ArmouredCar, FieldGun, Howitzer, Limber, MachineGun, Tank, Truck};
    matches!(model, FieldGun | Howitzer | MachineGun | Limber | Truck | ArmouredCar | Tank)
}

/// Takes a man from whichever base is nearest a spot. Returns that figure, and whether it is gone altogether.
pub fn strike(unit: &mut UnitView, spot: Point) -> Option<(FigureView, bool)> {
    let nearest = min_by_score(0..unit.figures.len(), |index| unit.figures[*index].base.at().distance(spot))?;
    let struck = unit.figures[nearest];
    match &mut unit.figures[nearest].model {
        Model::FootStand(men @ 2..) | Model::HorseStand(men @ 2..) | Model::LancerStand(men @ 2..) => *men -= 1,
        // A crew's losses leave its gun or vehicle standing.
        model if is_machine(*model) => {}
        _ => return Some((unit.figures.remove(nearest), true)),
    }
    Some((struck, false))
}

/// A unit at the end of a path, in the formation that it set out in.
pub fn marched(unit: &UnitView, path: &Path) -> UnitView {
    let [from, to] = [0.0, path.length()].map(|along| path.pose_at(along).facing);
    let facing = unit.pose().map_or(from, |pose| pose.facing);
    let start = Pose::new(path.start(), facing.or_reversed_towards(from));
    let moved = |pose| carried(pose, start, Pose::new(path.end(), to));
    let mut unit = UnitView { presence: Presence::OnTable(moved(Pose { facing, ..start })), ..unit.clone() };
    unit.figures.iter_mut().for_each(|figure| figure.base.pose = moved(figure.base.pose));
    unit
}

/// The places where two units are at blows.
pub fn contacts(attacker: &UnitView, defender: &UnitView) -> Vec<Point> {
    let meeting = |own: &FigureView| {
        let other = min_by_score(&defender.figures, |other| own.base.gap_to(&other.base))?;
        Some((own.base.gap_to(&other.base), own.base.at().midpoint(other.base.at())))
    };
    let pairs: Vec<(Inches, Point)> = attacker.figures.iter().filter_map(meeting).collect();
    let nearest = pairs.iter().map(|(gap, _)| *gap).fold(f64::INFINITY, f64::min);
    let places: Vec<Point> = pairs.iter().filter(|(gap, _)| *gap <= nearest + REACH).map(|(_, at)| *at).collect();
    places.iter().step_by(places.len().div_ceil(MAX_BLOWS).max(1)).copied().collect()
}
