//! What makes one computer general differ from another.

use adelante_engine::Skill;
use serde::{Deserialize, Serialize};

use crate::rng::AiRng;

/// The choices that make one plan differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Personality {
    /// From -1 to 1. The bold attack sooner and at longer odds, and defend further forward.
    pub boldness: f64,
    /// Whether to put everything on one objective at a time, or share the army among them.
    pub is_massed: bool,
    /// The flank to send a command round, if any.
    pub hook: Option<Flank>,
    pub keeps_reserve: bool,
    /// How many more strides than the usual one a unit may run ahead of its attack.
    #[serde(default)]
    pub dash: f64,
    /// Breaks near-ties between objectives.
    pub whim: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flank {
    Left,
    Right,
}

/// How a veteran's personality leans, towards what wins in one game.
#[derive(Clone, Copy)]
pub struct Bias {
    /// Added to the boldness that it drew.
    pub boldness: f64,
    pub dash: f64,
    /// `None` leaves it to the draw.
    pub is_massed: Option<bool>,
}

impl Personality {
    /// One that is usually sound, and not always the same.
    pub(crate) fn likely(rng: &mut AiRng) -> Self {
        Self {
            boldness: (rng.fraction() - 0.5) * 0.8,
            is_massed: rng.fraction() < 0.6,
            hook: [None, Some(Flank::Left), Some(Flank::Right)][rng.below(3)],
            keeps_reserve: rng.fraction() < 0.3,
            dash: 0.0,
            whim: rng.below(256) as u8,
        }
    }

    /// In every game it pays to go round a flank, and to have every unit in the fight.
    pub(crate) fn of_a_veteran(self, bias: Bias) -> Self {
        let by_whim = if self.whim.is_multiple_of(2) { Flank::Left } else { Flank::Right };
        Self {
            boldness: self.boldness / 2.0 + bias.boldness,
            is_massed: bias.is_massed.unwrap_or(self.is_massed),
            hook: Some(self.hook.unwrap_or(by_whim)),
            keeps_reserve: false,
            dash: bias.dash,
            whim: self.whim,
        }
    }
}

/// A number in the tactics that the veteran has learnt to set differently. `docs/computer.md` says how.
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

    pub(crate) fn for_a(self, skill: Skill, is_attacker: bool) -> f64 {
        match skill {
            Skill::Hard if is_attacker => self.in_attack,
            Skill::Hard => self.in_defence,
            Skill::Normal | Skill::Easy => self.usual,
        }
    }
}
