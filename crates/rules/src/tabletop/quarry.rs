//! What is being shot at or looked for.

use adelante_engine::{Feature, FeatureId, UnitId, Wall};
use adelante_geometry::Bounds;

use super::manning::walls_manned_from;
use super::prelude::*;
use super::slots::open_ground_slots;

/// What is being shot at or looked for.
#[derive(Clone, Debug)]
pub struct Quarry {
    pub unit: Option<UnitId>,
    /// The places that a line may be drawn to.
    pub marks: Vec<Base>,
    /// Where its men stand, for judging cover; for a vehicle, its hull.
    pub bodies: Vec<Base>,
    pub pose: Pose,
    pub house: Option<FeatureId>,
    /// The lengths of wall that it mans.
    pub manned: Vec<Wall>,
    /// Whether it is being caught at an earlier point of its move.
    pub is_in_passing: bool,
}

impl Quarry {
    /// A unit where it stands. A garrison is shot at through the walls of its house.
    pub fn standing(table: &Board<impl Mustered>, troop: &Body) -> Option<Self> {
        let bases = match troop.house {
            Some(house) => table.ground.feature(house).marks().map(Base::spot).collect(),
            None => troop.bases().collect(),
        };
        Some(Self { house: troop.house, ..Self::of(table, troop, troop.pose?, bases) })
    }

    /// A unit as it was on reaching one point of a move.
    pub fn passing(table: &Board<impl Mustered>, troop: &Body, pose: Pose) -> Self {
        let slots = open_ground_slots(table.drill, troop, troop.formation, pose).into_iter().map(|slot| slot.base);
        let is_with_the_rest = |base: &Base| {
            let mut tall_walls = table.ground.walls.iter().filter(|wall| wall.kind.is_tall());
            !tall_walls
                .any(|wall| wall.gap_to(base) < 0.0 || wall.line.crossing(Segment::new(pose.at, base.at())).is_some())
        };
        let bases = slots.filter(|base| table.ground.bounds().contains(base.at()) && is_with_the_rest(base)).collect();
        Self { is_in_passing: true, ..Self::of(table, troop, pose, bases) }
    }

    /// A unit, or some of its men, on given bases.
    pub fn of(table: &Board<impl Mustered>, troop: &Body, pose: Pose, bases: Vec<Base>) -> Self {
        let gun = usize::from(troop.piece.is_some() && troop.arm() != Arm::Vehicle && troop.house.is_none());
        let bodies = bases.iter().skip(gun).copied().collect();
        let manned = walls_manned_from(table, troop, &bases);
        let marks = bases.into_iter().filter(|base| !is_in_mountains(table, base.at())).collect();
        Self { unit: Some(troop.id), marks, bodies, pose, house: None, manned, is_in_passing: false }
    }

    /// Spots on the ground or on a wall.
    pub fn spots(centre: Point, spots: impl IntoIterator<Item = Point>) -> Self {
        let (marks, pose) = (spots.into_iter().map(Base::spot).collect(), Pose::new(centre, Heading::EAST));
        Self { unit: None, marks, bodies: Vec::new(), pose, house: None, manned: Vec::new(), is_in_passing: false }
    }

    /// The walls of a house.
    pub fn house(house: &Feature) -> Self {
        Self::spots(house.outline.centre(), house.marks())
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.marks.iter().map(Base::at))
    }
}

/// Troops on the mountain road neither shoot nor are shot.
pub fn is_in_mountains(table: &Board<impl Mustered>, point: Point) -> bool {
    table.ground.find(TerrainKind::Mountains, point).is_some()
}
