//! What keeps a unit from standing somewhere, and the words for it.

use adelante_engine::{FeatureId, UnitId, WallKind, words};

use crate::tabletop::going::Surface;
use crate::tabletop::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    TableEdge,
    /// A unit that it would stand on, among or across.
    Troops(UnitId),
    /// An enemy that only a charge may come so near.
    Enemy(UnitId),
    Building(FeatureId),
    /// A house, for troops that cannot enter one.
    HouseForFoot(FeatureId),
    /// The unit that is in the house already.
    Garrison(UnitId),
    Wall(WallKind),
    Fire,
    /// Ground that is closed to such troops.
    Ground(Surface, Arm),
    /// Nothing in particular: there is too little space.
    NoRoom,
}

impl Obstacle {
    /// As it goes after "stopped by".
    pub fn name(self, table: &Board<impl Mustered>) -> String {
        match self {
            Self::TableEdge => "the table's edge".into(),
            Self::Troops(unit) | Self::Enemy(unit) | Self::Garrison(unit) => table.troop(unit).name.clone(),
            Self::Building(building) | Self::HouseForFoot(building) => table.ground.feature(building).title().into(),
            Self::Wall(kind) => format!("the {}", kind.name()),
            Self::Fire => "the fire".into(),
            Self::Ground(Surface::Water, _) => "the pond".into(),
            Self::Ground(Surface::Closed, _) => "the mountains".into(),
            Self::Ground(Surface::Riverbed(_), _) => "the riverbed".into(),
            Self::Ground(..) => "the slope".into(),
            Self::NoRoom => "want of room".into(),
        }
    }

    pub fn refusal(self, table: &Board<impl Mustered>) -> Refusal {
        let name = self.name(table);
        Refusal(match self {
            Self::TableEdge => "That is off the table.".into(),
            Self::Enemy(_) => format!("Only a charge may come so near {name}."),
            Self::HouseForFoot(_) => "Only men on foot can enter a house.".into(),
            Self::Garrison(_) => format!("A house holds one unit, and this one holds {name}."),
            Self::Fire => "The ground is on fire there.".into(),
            Self::Ground(surface, arm) => surface.why_closed_to(arm).unwrap_or_default().into(),
            Self::NoRoom => "There is no room for the whole unit there.".into(),
            Self::Troops(_) => format!("There is no room there, because of {name}."),
            Self::Building(_) | Self::Wall(_) => format!("{} is in the way.", words::capitalised(&name)),
        })
    }
}
