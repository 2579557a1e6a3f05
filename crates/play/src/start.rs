//! How a battle begins.

use std::sync::Arc;

use adelante_engine::{DiceMode, Refusal, Save, SaveError, Scenario, ScenarioError, Seed};

use crate::lobby::Commander;

/// A battle to fight.
pub struct Start {
    /// Where it begins.
    pub opening: Opening,
    /// Who commands each side. A computer takes up a saved memory only if one of its own kind left it.
    pub commanders: [Commander; 2],
    pub options: StartOptions,
}

impl Start {
    pub fn new(opening: Opening, commanders: [Commander; 2]) -> Self {
        Self { opening, commanders, options: StartOptions::default() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct StartOptions {
    /// Who throws each side's dice. If absent, the program does, or whoever a save says.
    pub dice_modes: Option<[DiceMode; 2]>,
    /// Whether it opens with the umpire's hand raised.
    pub raises_hand: bool,
}

/// Where a battle begins.
pub enum Opening {
    /// At the start of a scenario.
    Scenario {
        /// The scenario.
        scenario: Arc<Scenario>,
        /// The seed of its dice; a fresh one if absent.
        seed: Option<Seed>,
    },
    /// Where a save left off.
    Save(Box<Save>),
}

/// Why a battle cannot begin.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Dice(#[from] Refusal),
}
