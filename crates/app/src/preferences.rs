//! What the player has chosen about the window, which outlasts any battle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>();
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub animation: Animation,

    /// Whether a selected unit shows where it can go, and a dragged one who could fire on it.
    pub shows_reach: bool,

    /// Whether a decision with only one possible answer is taken for the player.
    pub skips_forced: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { animation: Animation::Normal, shows_reach: true, skips_forced: true }
    }
}

/// How fast events play out on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Animation {
    Off,
    Slow,
    Normal,
    Fast,
}
