//! How far a battle has got, and how it ended.

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::SideId;

/// How a battle ended.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<SideId>,
    /// The kind of result: "Total victory".
    pub grade: String,
    /// Why, as a sentence.
    pub reason: String,
}

impl Outcome {
    /// 1 for a win, and half for a draw.
    pub fn score_for(&self, side: SideId) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == side))
    }
}

/// The turn counter.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// The turn, from 1; 0 during set-up.
    pub turn: u32,
}

impl Outcome {
    /// What a save calls it.
    pub(crate) const SAVED_AS: &str = "outcome";
}
