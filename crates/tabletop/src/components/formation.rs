//! How a unit is drawn up.

use adelante_engine::Keyed;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// How a unit is drawn up. Each game says which of these its players may choose.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[component(immutable)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Formation {
    Column,
    Line,
    Square,
    Open,
    Skirmish,
    Mob,
    Crew,
}

impl Keyed for Formation {}

impl Formation {
    /// Shoulder to shoulder.
    pub fn is_close_order(self) -> bool {
        matches!(self, Self::Column | Self::Line | Self::Square)
    }
}

/// Where a unit's leaders stand.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[component(immutable)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Post {
    Front,
    Ranks,
    Rear,
}

impl Keyed for Post {}
