//! The fixed names of the special rules' actions and markers, and of the sections of their manual.

use adelante_engine::{Keyed, MarkerKind, UnitState};
use strum::{IntoStaticStr, VariantArray};

use crate::actions::ActionKey;

/// No game's own action has any of these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SpecialAction {
    ComeOn,
    Hide,
    Creep,
    BreakCover,
    MoveBaggage,
    Work,
    StopWork,
    BeginTurn,
}

impl Keyed for SpecialAction {}
impl ActionKey for SpecialAction {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SpecialMarker {
    Hidden,
    Waiting,
    Working,
    Confined,
    RoadBound,
    Taken,
}

impl Keyed for SpecialMarker {}

impl MarkerKind for SpecialMarker {
    fn state(self) -> UnitState {
        match self {
            Self::Hidden => UnitState::Hidden,
            Self::Waiting | Self::Working => UnitState::Busy,
            Self::Taken => UnitState::Captured,
            Self::Confined | Self::RoadBound => UnitState::Other,
        }
    }
}

/// Each key is the anchor of its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SpecialRule {
    #[strum(serialize = "the-opening-of-a-turn")]
    Opening,
    ScoredGoals,
    Exits,
    Arrivals,
    HiddenTroops,
    RestrictedTroops,
    Baggage,
    WorkOnTerrain,
    RiversAndFords,
    UmpiringByHand,
}

impl Keyed for SpecialRule {}
