//! The numbers that a scenario's sides and units go by.

use serde::{Deserialize, Serialize, Serializer};

/// One of a scenario's two sides, in the order that its file lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SideId {
    /// The side listed first.
    First,
    /// The side listed second.
    Second,
}

impl SideId {
    /// Both sides, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Its place in a pair of per-side values.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A unit. Units are numbered from 0 in the order of the scenario file, across both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub struct UnitId(pub u32);

impl Serialize for UnitId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(Self::TAG, &self.0)
    }
}

impl UnitId {
    /// What it is serialised under, so that whoever checks a save can tell it from any other number.
    pub const TAG: &str = "UnitId";

    /// Its place in a list of every unit.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
