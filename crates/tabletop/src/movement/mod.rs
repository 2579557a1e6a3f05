//! The one move that every game makes: finding the way, seeing where it stops, and going there.

pub mod approach;
pub mod climbing;
pub mod journey;
mod obstruction;
pub mod pathfinder;
pub mod reach;
pub mod route;

use adelante_engine::{Happening, UnitId};
use adelante_geometry::{Inches, Path};
use bevy_ecs::prelude::*;

use crate::placing::{Placing, Relocated};
use crate::sequence::Activity;

/// A move shorter than this is only a turn or a change of formation.
pub const ON_THE_SPOT: Inches = 0.05;

/// A unit goes somewhere, willingly or not. Whoever triggers this logs it.
#[derive(Event, Clone, Debug)]
pub struct UnitMoved {
    pub unit: UnitId,
    pub path: Path,
    pub placing: Placing,
}

/// A unit that moved now stands in its new place. A game observes this for whatever follows any move.
#[derive(Event)]
pub struct UnitArrived(pub UnitId);

impl UnitMoved {
    /// What the log shows of a move that the unit chose to make.
    pub fn willingly(&self) -> Happening {
        Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: false }
    }

    /// What it shows of a retreat, or any other move that a rule made for the unit.
    pub fn forced(&self) -> Happening {
        Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: true }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(move_unit);
}

fn move_unit(moved: On<UnitMoved>, mut commands: Commands) {
    commands.trigger(Relocated(moved.placing.clone()));
    if moved.path.length() >= ON_THE_SPOT {
        commands.trigger(Activity);
    }
    commands.trigger(UnitArrived(moved.unit));
}
