//! A unit's figures, gathered from their entities.

use adelante_engine::components::{Figure, FigurePosition, Leader, Members, Piece};
use adelante_engine::{Model, UnitId};
use adelante_geometry::{BaseSize, Bounds, Outline};

use super::prelude::*;

pub type FigureData =
    (Entity, &'static Figure, Option<&'static FigurePosition>, Has<Leader>, Has<Piece>, Option<&'static Origin>);

/// The unit that a man began the battle in, once he has gone to another. His loss is counted against it.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Origin(pub UnitId);

/// One figure of a troop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Man {
    pub entity: Entity,
    pub number: u32,
    pub model: Model,
    pub size: BaseSize,
    /// Absent while he rides in a vehicle or waits off the table.
    pub base: Option<Base>,
    pub rank: u8,
    pub is_leader: bool,
    /// See [`Origin`].
    pub origin: Option<UnitId>,
}

/// Its men from front to back with the leaders last, and its gun or vehicle.
pub fn gather(members: Option<&Members>, figures: &Query<FigureData>) -> (Vec<Man>, Option<Man>) {
    let (mut men, mut piece) = (Vec::with_capacity(members.map_or(0, |members| members.len())), None);
    let members = members.into_iter().flat_map(|members| members.iter());
    for (entity, figure, standing, is_leader, is_piece, origin) in figures.iter_many(members) {
        let (base, rank) = (standing.map(|s| s.base), standing.map_or(0, |s| s.rank));
        let Figure { number, model, size } = *figure;
        let origin = origin.map(|origin| origin.0);
        let man = Man { entity, number, model, size, base, rank, is_leader, origin };
        if is_piece { piece = Some(man) } else { men.push(man) }
    }
    men.sort_by_key(|man| (man.is_leader, man.number));
    (men, piece)
}

/// The ground that some bases span: the convex shape round their middles.
pub fn hull_round(bases: impl Iterator<Item = Base>) -> Outline {
    const SLIVER: Inches = 0.05;
    Outline::hull(bases.flat_map(|base| [base.spine().from, base.spine().to]), SLIVER, 4)
}

/// A box that holds some bases, whichever way they face.
pub fn box_round(bases: impl Iterator<Item = Base>) -> Bounds {
    Bounds::of(bases.flat_map(|base| [base.at() - base.size.reach(), base.at() + base.size.reach()]))
}
