//! The markers on a unit, as they are shown.

use crate::{Key, Keyed};

/// A rule set's list of markers.
pub trait MarkerKind: Keyed {
    /// What this one says of its unit.
    fn state(self) -> UnitState;
}

/// What a marker says of a unit, in terms that all rule sets share. It is for pictures, and no rule reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitState {
    /// It is running away.
    Running,
    /// Its nerve or its order is going.
    Shaken,
    /// It is held down by fire.
    Pinned,
    /// It is charging.
    Charging,
    /// It is being charged, or is at blows.
    Engaged,
    /// It has no leader.
    Leaderless,
    /// It has no crew.
    Crewless,
    /// It cannot move, or not freely.
    Halted,
    /// It cannot fire, or will not.
    Silent,
    /// It must reload.
    Unloaded,
    /// It is aiming or firing.
    Firing,
    /// It has moved.
    Marching,
    /// It is lying down.
    Prone,
    /// It is on fire.
    Burning,
    /// It is destroyed.
    Wrecked,
    /// It has changed hands.
    Captured,
    /// It is rallying.
    Rallying,
    /// The enemy does not see it.
    Hidden,
    /// It is waiting or at work, and takes no orders.
    Busy,
    /// Anything else.
    Other,
}

/// How serious a marker is, and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// On the unit's shield: a setback.
    Warning,
    /// On the unit's shield: a disaster.
    Alarm,
    /// On the unit's shield, and as flames: a disaster.
    Fire,
    /// On the unit's shield: neither good nor bad.
    Plain,
    /// On the unit's shield, and as a yellow pipe cleaner beside it: a setback.
    Yellow,
    /// On the unit's shield, and as a red pipe cleaner beside it: a disaster.
    Red,
    /// Only on its sheet.
    Quiet,
}

impl Badge {
    /// Whether it puts the unit out of the fight, or nearly.
    pub fn is_disaster(self) -> bool {
        matches!(self, Self::Alarm | Self::Fire | Self::Red)
    }

    /// Whether it is a setback or a disaster.
    pub fn is_bad(self) -> bool {
        !matches!(self, Self::Plain | Self::Quiet)
    }
}

/// A marker on a unit.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkerView {
    /// The rule set's name for it.
    pub key: Key,
    /// A word or two: "pinned".
    pub label: String,
    /// What it means for the unit.
    pub meaning: &'static str,
    /// How it is drawn.
    pub badge: Badge,
    /// What it says of the unit, for an icon and the figures' stance.
    pub state: UnitState,
}

impl MarkerView {
    /// A marker that is labelled with the words of its key.
    pub fn new(kind: impl MarkerKind, badge: Badge, meaning: &'static str) -> Self {
        let key = kind.key();
        Self { label: key.as_str().replace('-', " "), key, meaning, badge, state: kind.state() }
    }
}
