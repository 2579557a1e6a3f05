//! What a side hopes for from a roll, so that its luck can be told afterwards.

use serde::{Deserialize, Serialize};

use crate::SideId;

/// What rides on a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stake {
    /// What kind of roll it is.
    pub purpose: Purpose,
    /// Which faces are good.
    pub hope: Hope,
    /// Whose roll it is, if not that of its event's side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<SideId>,
}

/// The kinds of roll that luck is told by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Purpose {
    /// To hit.
    Fire,
    /// Hand to hand.
    Melee,
    /// To stand, close or rally.
    Morale,
    /// To go far, and safely.
    Movement,
    /// For points, orders, arrivals and work.
    Command,
    /// To come through a blast or a hit.
    Survival,
}

/// Which faces are good for the side that rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hope {
    /// The higher the better.
    High,
    /// The lower the better.
    Low,
    /// Those that count, of which a die has this many.
    Counts(u8),
    /// Any but those that count, of which a die has this many.
    Misses(u8),
}
