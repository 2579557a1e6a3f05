//! Men who leave a unit or join one.

use adelante_engine::{Happening, LossCause, UnitId};
use adelante_geometry::Point;
use bevy_ecs::prelude::*;

use super::{Body, Man};
use crate::components::Origin;

impl Body {
    /// Numbers that none of its men has, for those who join it.
    pub fn fresh_numbers(&self) -> std::ops::RangeFrom<u32> {
        self.men.iter().map(|man| man.number + 1).max().unwrap_or(1)..
    }

    /// The unit that one of its men began the battle in.
    pub fn origin_of(&self, man: &Man) -> UnitId {
        man.origin.unwrap_or(self.id)
    }

    /// Notes where some of its men came from, as they go to another unit.
    pub fn note_origins<'a>(&self, commands: &mut Commands, leaving: impl IntoIterator<Item = &'a Man>) {
        for man in leaving {
            commands.entity(man.entity).insert(Origin(self.origin_of(man)));
        }
    }

    /// The loss of some of its men, where they stand.
    pub fn loses<'a>(&self, fallen: impl IntoIterator<Item = &'a Man>, cause: LossCause) -> Happening {
        let fallen: Vec<Man> = fallen.into_iter().copied().collect();
        let at = fallen.iter().filter_map(|man| man.base).map(|base| base.at()).collect();
        self.loss(&fallen, cause, at)
    }

    /// The loss of all its men by flight or capture, which leaves nobody lying on the table.
    pub fn loses_all(&self) -> Happening {
        self.loss(&self.men, LossCause::Flight, Vec::new())
    }

    fn loss(&self, men: &[Man], cause: LossCause, at: Vec<Point>) -> Happening {
        let origins = men.iter().filter_map(|man| man.origin).filter(|origin| *origin != self.id).collect();
        Happening::Lost { unit: self.id, figures: men.len() as u32, cause, at, origins }
    }

    pub fn despawn_men(&self, commands: &mut Commands) {
        self.men.iter().for_each(|man| commands.entity(man.entity).despawn());
    }
}
