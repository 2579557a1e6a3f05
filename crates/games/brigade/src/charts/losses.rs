//! Big Ds and little ds, which go on the brigade's sheet and never on a regiment.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Losses {
    pub big: u32,
    pub little: u32,
}

impl Losses {
    pub const NONE: Self = Self { big: 0, little: 0 };

    /// Whether it has more of either kind.
    pub fn exceeds(self, other: Self) -> bool {
        self.big > other.big || self.little > other.little
    }
}

impl Add for Losses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { big: self.big + other.big, little: self.little + other.little }
    }
}

impl Sum for Losses {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        losses.fold(Self::NONE, Add::add)
    }
}
