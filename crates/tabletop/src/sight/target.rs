//! What is being shot at or looked for.

use adelante_engine::{Feature, FeatureId, UnitId, Wall};
use adelante_geometry::{Base, Bounds, Heading, Point, Pose, Segment};

use crate::components::Arm;
use crate::manning::walls_manned_from;
use crate::ranks::slots::open_ground_slots;
use crate::table::{Body, Table};
use crate::terrain::going::is_in_mountains;

/// What is being shot at or looked for.
#[derive(Clone, Debug)]
pub struct Target {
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

impl Target {
    /// A unit where it stands. A garrison is shot at through the walls of its house.
    pub fn standing(table: &Table, unit: &Body) -> Option<Self> {
        let bases = match unit.house {
            Some(house) => table.ground.feature(house).marks().map(Base::spot).collect(),
            None => unit.bases().collect(),
        };
        Some(Self { house: unit.house, ..Self::of(table, unit, unit.pose?, bases) })
    }

    /// A unit as it was on reaching one point of a move.
    pub fn passing(table: &Table, unit: &Body, pose: Pose) -> Self {
        let slots = open_ground_slots(&table.rules, unit, unit.formation, pose).into_iter().map(|slot| slot.base);
        let is_with_the_rest = |base: &Base| {
            let near = Bounds::of([pose.at, base.at()]).grown(base.size.reach() + Wall::THICKNESS);
            let mut tall_walls = table.ground.walls.near(near).filter(|wall| wall.kind.is_tall());
            !tall_walls
                .any(|wall| wall.gap_to(base) < 0.0 || wall.line.crossing(Segment::new(pose.at, base.at())).is_some())
        };
        let bases = slots.filter(|base| table.ground.bounds().contains(base.at()) && is_with_the_rest(base)).collect();
        Self { is_in_passing: true, ..Self::of(table, unit, pose, bases) }
    }

    /// A unit, or some of its men, on given bases.
    pub fn of(table: &Table, unit: &Body, pose: Pose, bases: Vec<Base>) -> Self {
        let gun = usize::from(unit.piece.is_some() && unit.arm != Arm::Vehicle && unit.house.is_none());
        let bodies = bases.iter().skip(gun).copied().collect();
        let manned = walls_manned_from(table, unit, &bases);
        let marks = bases.into_iter().filter(|base| !is_in_mountains(&table.ground, base.at())).collect();
        Self { unit: Some(unit.id), marks, bodies, pose, house: None, manned, is_in_passing: false }
    }

    /// Spots on the ground or on a wall.
    pub fn spots(centre: Point, spots: impl IntoIterator<Item = Point>) -> Self {
        let marks = spots.into_iter().map(Base::spot).collect();
        let pose = Pose::new(centre, Heading::EAST);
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
