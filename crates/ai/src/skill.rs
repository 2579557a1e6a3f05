//! What sets the three levels apart. All see the same view and roll the same dice.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skill {
    /// A beginner. It knows what it must take, but attacks in pieces, walks through fire, shoots at whatever
    /// is nearest, charges without counting the odds and forgets the finer tools of its game.
    Easy,
    /// A club player, who takes a likely plan on trust and judges ground by eye.
    Normal,
    /// A veteran, who weighs more of its moves and knows the finer points of its game.
    Hard,
}

impl Skill {
    pub fn is_beginner(self) -> bool {
        self == Self::Easy
    }

    /// A weight as a club player guesses it, or as the veteran has learnt it. `docs/computer.md` says how.
    pub fn rates(self, usual: f64, veteran: f64) -> f64 {
        if self == Self::Hard { veteran } else { usual }
    }

    /// How many of its best ideas for one unit it asks the umpire about.
    pub fn shortlist(self) -> usize {
        match self {
            Self::Easy => 1,
            Self::Normal => 3,
            Self::Hard => 8,
        }
    }
}
