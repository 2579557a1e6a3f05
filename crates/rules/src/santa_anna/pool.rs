//! A pool of dice: multiply everything, round down once, and count the sixes.

use adelante_engine::chance;

use super::fraction::Fraction;
use super::prelude::*;

/// Far above the printed rules' largest pool; it only keeps wild house rules from stalling a game.
const MAX_DICE: u128 = 20_000;

#[derive(Clone, Debug)]
pub struct Pool {
    /// Where the dice come from: "20 muskets × 1".
    pub source: String,
    pub base: Fraction,
    /// Each multiplier, with its reason.
    pub factors: Vec<(Fraction, String)>,
}

impl Pool {
    fn total(&self) -> Fraction {
        self.factors.iter().fold(self.base, |total, (factor, _)| total * *factor)
    }

    /// The whole dice. A pool under one die has none.
    pub fn dice(&self) -> usize {
        self.total().0.to_integer().min(MAX_DICE) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.total() == Fraction::ZERO
    }

    /// A pool worth less than one die rolls two, and needs both to be sixes.
    fn needs_double_six(&self) -> bool {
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

    /// The sum as a player would do it: "20 muskets × 1 × ½ average × 2 first volley".
    pub fn sum(&self) -> String {
        self.factors.iter().fold(self.source.clone(), |sum, (factor, reason)| format!("{sum} × {factor} {reason}"))
    }

    /// What the sum comes to: "= 20 dice", "= 1½, so 1 die".
    pub fn result(&self) -> String {
        let dice = if self.dice() == 1 { "1 die".into() } else { format!("{} dice", self.dice()) };
        match self.total() {
            _ if self.is_empty() => "= no dice".into(),
            total if self.needs_double_six() => format!("= {total}: double six"),
            total if total.0.is_integer() => format!("= {dice}"),
            total => format!("= {total}, so {dice}"),
        }
    }

    pub fn explain(&self, preview: &mut Preview, rule: Rule) {
        preview.line(self.sum(), self.result(), rule.key());
    }

    /// Rolls the pool, and returns its hits with the record of the roll.
    pub fn roll(&self, hand: &mut Hand) -> (usize, Roll) {
        let is_long_shot = self.needs_double_six();
        let faces = hand.dice.roll_many(if is_long_shot { 2 } else { self.dice() }, 6);
        let sixes = faces.iter().filter(|face| **face == 6).count();
        let hits = if is_long_shot { sixes / 2 } else { sixes };
        let needed = if is_long_shot { "needs a double six" } else { "sixes count" };
        (hits, Roll::new(self.sum(), 6, &faces, |face| face == 6 && hits > 0).needing(needed))
    }
}
