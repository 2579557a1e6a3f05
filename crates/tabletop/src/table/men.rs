//! A unit's figures, gathered from their entities.

use adelante_engine::components::{Figure, FigurePosition, Leader, Piece};
use adelante_engine::{Model, UnitId};
use adelante_geometry::{Base, BaseSize, Bounds, Inches, Outline, Point};
use bevy_ecs::prelude::*;

use crate::components::Origin;

/// One figure of a unit.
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

impl Man {
    pub fn figure(&self) -> Figure {
        Figure { number: self.number, model: self.model, size: self.size }
    }
}

/// A unit's men from front to back with the leaders last, and its gun or vehicle.
#[derive(Default)]
pub(super) struct Figures {
    pub men: Vec<Man>,
    pub piece: Option<Man>,
}

impl Figures {
    pub fn gather<'a>(members: impl Iterator<Item = EntityRef<'a>>) -> Self {
        let mut figures = Self::default();
        for member in members {
            let Some(&Figure { number, model, size }) = member.get() else { continue };
            let position = member.get::<FigurePosition>();
            let man = Man {
                entity: member.id(),
                number,
                model,
                size,
                base: position.map(|position| position.base),
                rank: position.map_or(0, |position| position.rank),
                is_leader: member.contains::<Leader>(),
                origin: member.get::<Origin>().map(|origin| origin.0),
            };
            if member.contains::<Piece>() {
                figures.piece = Some(man);
            } else {
                figures.men.push(man);
            }
        }
        figures.men.sort_by_key(|man| (man.is_leader, man.number));
        figures
    }
}

/// The ground that some bases span: the convex shape round their middles.
pub fn hull_round(bases: impl Iterator<Item = Base>) -> Outline {
    const SLIVER: Inches = 0.05;
    let mut ends: Vec<Point> = bases.flat_map(|base| [base.spine().from, base.spine().to]).collect();
    // A round base has only one.
    ends.dedup();
    Outline::hull(ends, SLIVER, 4)
}

/// A box that holds some bases, whichever way they face.
pub fn box_round(bases: impl Iterator<Item = Base>) -> Bounds {
    Bounds::of(bases.flat_map(|base| [base.at() - base.size.reach(), base.at() + base.size.reach()]))
}
