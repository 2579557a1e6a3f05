//! Walls, works and palisades.

use adelante_geometry::{Base, Bounded, Bounds, Inches, Segment, TOLERANCE};
use serde::{Deserialize, Serialize};

/// A kind of wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WallKind {
    /// Waist high.
    Short,
    /// Head high, with loopholes.
    Tall,
    /// An earth bank.
    Works,
    /// Waist high, of brush and baggage.
    Barricade,
    /// A fort's wall of stakes.
    Palisade,
    /// A fort's wall of adobe.
    Rampart,
    /// A fort's wall of stone.
    StoneRampart,
}

impl WallKind {
    /// Every kind.
    pub const ALL: [Self; 7] =
        [Self::Short, Self::Tall, Self::Works, Self::Barricade, Self::Palisade, Self::Rampart, Self::StoneRampart];

    /// Whether it is a fort's wall, which can be stormed.
    pub fn is_fort(self) -> bool {
        matches!(self, Self::Palisade | Self::Rampart | Self::StoneRampart)
    }

    /// Whether it is too high to step over or see over.
    pub fn is_tall(self) -> bool {
        self == Self::Tall || self.is_fort()
    }

    /// What a player calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "short wall",
            Self::Tall => "tall wall",
            Self::Works => "works",
            Self::Barricade => "barricade",
            Self::Palisade => "palisade",
            Self::Rampart => "adobe rampart",
            Self::StoneRampart => "stone rampart",
        }
    }
}

/// A straight length of wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// Its kind.
    pub kind: WallKind,
    /// Its centre line.
    pub line: Segment,
}

impl Wall {
    /// From one face to the other.
    pub const THICKNESS: Inches = 0.3;

    /// How near its face a base must be for the figure to see over it, or through its loopholes.
    pub const FIRING_STEP: Inches = 1.0;

    /// From its face to the nearest edge of a base; negative if the base stands on it.
    pub fn gap_to(&self, base: &Base) -> Inches {
        base.gap_to_segment(self.line) - Self::THICKNESS / 2.0
    }
}

impl Bounded for Wall {
    fn bounds(&self) -> Bounds {
        Bounds::around(self.line).grown(TOLERANCE)
    }
}
