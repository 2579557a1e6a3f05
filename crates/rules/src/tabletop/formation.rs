//! How a unit is drawn up.

use bevy_ecs::prelude::Component;

use crate::keyed::keyed_enum;

keyed_enum! {
    /// How a unit is drawn up. Each rule set says which of these its players may choose.
    #[derive(Component)]
    #[component(immutable)]
    pub enum Formation {
        Column = "column",
        Line = "line",
        Square = "square",
        Open = "open",
        Skirmish = "skirmish",
        Mob = "mob",
        Crew = "crew",
    }
}

impl Formation {
    /// Shoulder to shoulder.
    pub fn is_close_order(self) -> bool {
        matches!(self, Self::Column | Self::Line | Self::Square)
    }

    /// As it goes after "in": "in skirmish order".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Open => "open order",
            Self::Skirmish => "skirmish order",
            Self::Mob => "a mob",
            other => other.name(),
        }
    }
}

keyed_enum! {
    /// Where a unit's leaders stand.
    #[derive(Component)]
    #[component(immutable)]
    pub enum Post {
        Front = "front",
        Ranks = "ranks",
        Rear = "rear",
    }
}
