//! The shapes that a unit tries when it is placed, from the one that it was asked for to the least like it.

use crate::components::{Arm, Formation};
use crate::ranks::slots::narrowest_front;
use crate::table::Body;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Straight ranks of so many files, or the fixed shape of a square or a crew.
    Block(usize),
    /// Ranks of so many files, following the way that the unit came.
    AlongTrail(usize),
    /// Packed in wherever there is room.
    Huddle,
}

impl Layout {
    pub fn files(self) -> Option<usize> {
        match self {
            Self::Block(files) | Self::AlongTrail(files) => Some(files),
            Self::Huddle => None,
        }
    }

    /// Each is one concession more than the last. `files` is the front that the unit wants.
    pub fn in_order(unit: &Body, formation: Formation, files: usize, has_trail: bool) -> Vec<Self> {
        let following = if has_trail { Self::AlongTrail } else { Self::Block };
        let mut layouts = match formation {
            _ if unit.arm == Arm::Vehicle => vec![Self::Block(files)],
            _ if unit.piece.is_some() => vec![Self::Block(files), Self::Huddle],
            Formation::Mob | Formation::Crew => vec![Self::Block(files), Self::Huddle],
            Formation::Square => vec![Self::Block(files)],
            Formation::Column => {
                // A column closes up behind its head before it thins out.
                let fronts = [files, files + 1, files * 2, narrowest_front(unit).min(files), files.min(2)];
                let fronts = fronts.map(|front| front.min(unit.men.len().max(files)));
                fronts.map(following).into_iter().chain([Self::Block(files)]).collect()
            }
            Formation::Line | Formation::Open | Formation::Skirmish => {
                let narrowest = narrowest_front(unit).min(files);
                let fronts = [files, files * 3 / 4, files / 2, files / 3, narrowest];
                let blocks = fronts.map(|front| Self::Block(front.max(narrowest)));
                blocks.into_iter().chain([following(narrowest)]).collect()
            }
        };
        let mut seen = Vec::new();
        layouts.retain(|layout| {
            let is_new = !seen.contains(layout);
            seen.push(*layout);
            is_new
        });
        layouts
    }
}
