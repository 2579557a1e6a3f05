//! A unit's figures, gathered from their entities once and remembered until one of them changes.

use std::sync::OnceLock;

use adelante_engine::Model;
use adelante_engine::components::{Figure, Leader, MemberOf, Members, Piece, Standing};
use adelante_geometry::{BaseSize, Bounds};

use super::prelude::*;

pub type FigureData = (Entity, &'static Figure, Option<&'static Standing>, Has<Leader>, Has<Piece>);

/// All that a roster is made from. These are immutable, so none can change without being inserted or discarded.
type Listed = (Figure, Standing, Leader, Piece, MemberOf);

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub men: Vec<Man>,
    pub piece: Option<Man>,
    pub bounds: Bounds,
}

/// A unit's roster, if it has been gathered since its figures last changed.
#[derive(Component, Default)]
pub struct Gathered(OnceLock<Roster>);

pub fn plugin(world: &mut World) {
    world.derived::<Gathered>();
    world.add_observer(forget::<Insert>);
    world.add_observer(forget::<Discard>);
}

fn forget<E: EntityEvent>(changed: On<E, Listed>, figures: Query<&MemberOf>, mut units: Query<&mut Gathered>) {
    if let Some(mut gathered) = figures.get(changed.event().event_target()).ok().and_then(|of| units.get_mut(of.0).ok())
    {
        gathered.0.take();
    }
}

impl Gathered {
    pub fn roster(&self, members: Option<&Members>, figures: &Query<FigureData>) -> Roster {
        let roster = self.0.get_or_init(|| Roster::gather(members, figures));
        debug_assert_eq!(*roster, Roster::gather(members, figures), "a roster is stale");
        roster.clone()
    }
}

impl Roster {
    fn gather(members: Option<&Members>, figures: &Query<FigureData>) -> Self {
        let (mut men, mut piece) = (Vec::with_capacity(members.map_or(0, |members| members.len())), None);
        let members = members.into_iter().flat_map(|members| members.iter());
        for (entity, figure, standing, is_leader, is_piece) in figures.iter_many(members) {
            let (base, rank) = (standing.map(|s| s.base), standing.map_or(0, |s| s.rank));
            let Figure { number, model, size } = *figure;
            let man = Man { entity, number, model, size, base, rank, is_leader };
            if is_piece { piece = Some(man) } else { men.push(man) }
        }
        men.sort_by_key(|man| (man.is_leader, man.number));
        Self { bounds: box_round(piece.iter().chain(&men).filter_map(|man| man.base)), men, piece }
    }
}

/// A box that holds some bases, whichever way they face.
pub fn box_round(bases: impl Iterator<Item = Base>) -> Bounds {
    Bounds::of(bases.flat_map(|base| [base.at() - base.size.reach(), base.at() + base.size.reach()]))
}
