//! A pool of dice: multiply everything, round down once, and count the sixes.

use adelante_engine::chance;

use super::prelude::*;
use crate::charts::{Factor, Fraction};

/// Far above the printed rules' largest pool; it only keeps wild house rules from stalling a game.
const MAX_DICE: u128 = 20_000;

#[derive(Clone, Debug)]
pub struct Pool {
    pub source: Source,
    pub base: Fraction,
    pub factors: Vec<Factor>,
}

/// Where a pool's dice come from.
#[derive(Clone, Debug)]
pub enum Source {
    Fire {
        weapon: String,
        is_gun: bool,
        groups: Vec<Shooters>,
    },
    /// Canister's spread, at one bystander.
    Spread,
    Melee {
        fighters: usize,
        ratings: usize,
    },
}

/// Those in a volley who have the same dice for their range.
#[derive(Clone, Copy, Debug)]
pub struct Shooters {
    pub count: usize,
    pub dice_each: Fraction,
}

/// A pool as it fell.
pub struct Rolled {
    pub hits: usize,
    pub roll: Roll,
}

impl Pool {
    pub fn total(&self) -> Fraction {
        self.factors.iter().fold(self.base, |total, factor| total * factor.times)
    }

    /// The whole dice. A pool under one die has none.
    pub fn dice(&self) -> usize {
        self.total().0.to_integer().min(MAX_DICE) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.total() == Fraction::ZERO
    }

    /// A pool worth less than one die rolls two, and needs both to be sixes.
    pub fn needs_double_six(&self) -> bool {
        self.dice() == 0 && !self.is_empty()
    }

    /// The chances of each number of hits.
    pub fn chances(&self) -> Vec<f64> {
        if self.needs_double_six() { vec![35.0 / 36.0, 1.0 / 36.0] } else { chance::sixes(self.dice()) }
    }

    /// The same, for so many rolls of it together.
    pub fn chances_over(&self, rolls: usize) -> Vec<f64> {
        match self.dice() {
            0 => (1..rolls).fold(self.chances(), |so_far, _| chance::added(&so_far, &self.chances())),
            dice => chance::sixes(dice * rolls),
        }
    }

    pub fn roll(&self, unit: UnitId, commands: &mut RuleCommands) -> Rolled {
        let label = match self.source {
            Source::Fire { .. } => "Fire",
            Source::Spread => "Canister's spread",
            Source::Melee { .. } => "Melee",
        };
        let purpose = if matches!(self.source, Source::Melee { .. }) { Purpose::Melee } else { Purpose::Fire };
        if self.needs_double_six() {
            let roll = commands.roll(
                unit,
                Throw::new(label, 2, D6).counting(D6..=D6).needing("needs a double six").staking(purpose, Hope::High),
            );
            let is_hit = roll.successes() == 2;
            return Rolled { hits: usize::from(is_hit), roll: roll.counting(|_| is_hit) };
        }
        let roll = commands
            .roll(unit, Throw::new(label, self.dice(), D6).counting(D6..=D6).needing("sixes count").hoped_for(purpose));
        Rolled { hits: roll.successes(), roll }
    }

    pub fn roll_times(&self, unit: UnitId, rolls: usize, commands: &mut RuleCommands) -> Vec<Rolled> {
        (0..rolls).map(|_| self.roll(unit, commands)).collect()
    }
}

pub fn total_hits(rolled: &[Rolled]) -> usize {
    rolled.iter().map(|rolled| rolled.hits).sum()
}
