//! Changing a unit's figures: numbering newcomers, showing losses, and mounting or limbering.

use adelante_engine::UnitId;
use adelante_engine::components::Figure;

pub use super::men::Origin;
use super::placing::{Placing, Stance, stand};
use super::prelude::*;

/// How far back a unit may step to find room for longer bases.
const GROUND_GIVEN: [Inches; 3] = [0.0, 0.5, 1.25];

/// A unit takes the arm, the miniatures and the bases of this changed copy of it.
#[derive(Event)]
pub struct Refitted(pub Body);

pub fn plugin(world: &mut World) {
    world.register_saved::<Origin>("origin");
    world.add_observer(refit);
}

impl Man {
    pub fn figure(&self) -> Figure {
        Figure { number: self.number, model: self.model, size: self.size }
    }
}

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
    pub fn loses<'a>(&self, fallen: impl IntoIterator<Item = &'a Man>) -> Happening {
        let fallen: Vec<Man> = fallen.into_iter().copied().collect();
        let at = fallen.iter().filter_map(|man| man.base).map(|base| base.at()).collect();
        self.loss(&fallen, at)
    }

    /// The loss of all its men by flight or capture, which leaves nobody lying on the table.
    pub fn loses_all(&self) -> Happening {
        self.loss(&self.men, Vec::new())
    }

    fn loss(&self, men: &[Man], at: Vec<Point>) -> Happening {
        let origins = men.iter().filter_map(|man| man.origin).filter(|origin| *origin != self.id).collect();
        Happening::Lost {
            cause: adelante_engine::LossCause::Fire,
            unit: self.id,
            figures: men.len() as u32,
            at,
            origins,
        }
    }

    pub fn despawn_men(&self, commands: &mut Commands) {
        self.men.iter().for_each(|man| commands.entity(man.entity).despawn());
    }
}

/// Where a changed copy of a unit would stand: on the spot, or a little behind it, and out of doors.
pub fn room_to_refit(table: &Board<impl Mustered>, changed: &Body) -> Option<Placing> {
    let pose = changed.pose?;
    let stand_back =
        |back: Inches| stand(table, changed, &Stance::at(pose.shifted(-back, 0.0), changed.formation)).ok();
    let is_walled = |back: &Inches| {
        let way = Segment::new(pose.at, pose.offset(-back, 0.0));
        table.ground.walls.iter().any(|wall| wall.line.crossing(way).is_some())
    };
    GROUND_GIVEN
        .into_iter()
        .filter(|back| !is_walled(back))
        .filter_map(stand_back)
        .find(|placing| placing.house.is_none())
}

fn refit(refitted: On<Refitted>, mut commands: Commands) {
    let body = &refitted.0;
    commands.entity(body.entity).insert(body.arm());
    for man in body.piece.iter().chain(&body.men) {
        commands.entity(man.entity).insert(man.figure());
    }
}
