//! What makes one computer general differ from another.

use serde::{Deserialize, Serialize};

use crate::judgement::Posture;
use crate::rng::AiRng;

/// How well the computer opponent plays. All three know the same and roll the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skill {
    /// A beginner. It knows what it must take, but attacks in pieces, walks through fire, shoots at whatever
    /// is nearest, charges without counting the odds and forgets the finer tools of its game.
    Easy,
    /// It plays by what it has learnt.
    Normal,
    /// It weighs more moves, and tries its plans out in its head.
    Hard,
}

/// The leanings that make one plan differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Personality {
    /// From -1 to 1. The bold attack sooner and at longer odds, and defend further forward.
    pub boldness: f64,
    /// The flank that it likes to go round, if any.
    pub hook: Option<Flank>,
    /// Breaks near-ties between objectives.
    pub whim: u8,
    /// The objective that it throws its weight at, by its place in the list.
    #[serde(default)]
    pub focus: Option<usize>,
    /// What it has second thoughts about, so that those units do the next best thing.
    pub doubt: Option<Job>,
}

/// A posture, and the objective that it is about, by its place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub posture: Posture,
    pub objective: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flank {
    Left,
    Right,
}

impl Personality {
    /// One that is usually sound, and not always the same.
    pub(crate) fn likely(rng: &mut AiRng) -> Self {
        Self {
            boldness: (rng.fraction() - 0.5) * 0.4,
            hook: [None, Some(Flank::Left), Some(Flank::Right)][rng.below(3)],
            whim: rng.below(256) as u8,
            focus: None,
            doubt: None,
        }
    }

    /// Without the leanings that a search gives it for one turn.
    pub(crate) fn at_ease(self) -> Self {
        Self { boldness: 0.0, focus: None, doubt: None, ..self }
    }
}
