//! What a general tells some troops to do, leaving the rest to them.

use adelante_geometry::Point;
use serde::{Deserialize, Serialize};

use crate::UnitId;

/// A task for a unit or a command. The computer gives them to its own troops, and a human to those he hands over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mission {
    /// Go there, and drive out whoever is there.
    Take(Point),
    /// Go there and stay, fighting whoever comes.
    Hold(Point),
    /// Take it, coming at it from one side.
    Flank(Point),
    /// Cover it with fire, without closing.
    Screen(Point),
    /// Keep beside a friend.
    Escort(UnitId),
    /// Wait there, out of the fight.
    Reserve(Point),
}
