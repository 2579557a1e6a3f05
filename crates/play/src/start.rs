//! How a battle begins.

use std::sync::Arc;

use adelante_engine::{Save, SaveError, Scenario, ScenarioError, Seed};

use crate::lobby::Commander;

/// A battle to fight.
pub struct Start {
    /// Where it begins.
    pub opening: Opening,
    /// Who commands each side. A computer takes up a saved memory only if one of its own kind left it.
    pub commanders: [Commander; 2],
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
}
