//! What a battle's chance begins from.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The seeds of a battle's two runs of random numbers. It is written `OPEN-SECRET`, or as one number that is both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    /// For the dice and cards that both sides see.
    pub open: u64,
    /// For secret rolls, and the computer's plans.
    pub secret: u64,
}

impl Seed {
    /// One of too many to search. No run of its open dice tells anything of the secret ones.
    pub fn fresh() -> Self {
        Self { open: rand::random(), secret: rand::random() }
    }

    /// What the computer's own choices begin from. Half of its bits are dropped, so it does not lead back to the dice.
    pub fn for_computer(self) -> u64 {
        Xoshiro256PlusPlus::seed_from_u64(self.secret).next_u64() >> 32
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self { open: number, secret: number }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.open == self.secret { write!(f, "{}", self.open) } else { write!(f, "{}-{}", self.open, self.secret) }
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (open, secret) = text.split_once('-').unwrap_or((text, text));
        match (open.trim().parse(), secret.trim().parse()) {
            (Ok(open), Ok(secret)) => Ok(Self { open, secret }),
            _ => Err("a seed is a whole number, or two with a hyphen between as a finished battle shows them"),
        }
    }
}
