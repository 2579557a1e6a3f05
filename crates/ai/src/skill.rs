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

    /// How many of its best ideas for one unit it asks the umpire about.
    pub fn shortlist(self) -> usize {
        match self {
            Self::Easy => 1,
            Self::Normal => 3,
            Self::Hard => 8,
        }
    }
}

/// A number in a reckoning that the veteran has learnt to set differently. `docs/computer.md` says how.
#[derive(Clone, Copy)]
pub struct Weight {
    usual: f64,
    in_attack: f64,
    in_defence: f64,
}

impl Weight {
    /// As the other levels guess it, and then as the veteran has it in attack and in defence.
    pub const fn new(usual: f64, [in_attack, in_defence]: [f64; 2]) -> Self {
        Self { usual, in_attack, in_defence }
    }

    pub fn for_a(self, skill: Skill, is_attacker: bool) -> f64 {
        match (skill, is_attacker) {
            (Skill::Hard, true) => self.in_attack,
            (Skill::Hard, false) => self.in_defence,
            _ => self.usual,
        }
    }
}
