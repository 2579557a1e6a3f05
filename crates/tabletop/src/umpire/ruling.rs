//! What the umpire has ruled, and why he cannot. `text/umpire.rs` words both.

use adelante_engine::{FeatureId, Happening, HouseRule, Key, LossCause, SideId, TerrainKind, UnitId, WallKind};
use adelante_geometry::{Point, Pose};

use crate::components::Formation;

pub enum Ruling {
    Placed {
        unit: UnitId,
        from: Option<Pose>,
        to: Pose,
        new_formation: Option<Formation>,
    },
    Nudged(UnitId),
    Added {
        unit: UnitId,
        at: Point,
    },
    Removed {
        unit: UnitId,
        men: u32,
        origins: Vec<UnitId>,
    },
    Revealed(UnitId),
    /// `origins` has the unit that each lost man began in, where that is another.
    StrengthSet {
        unit: UnitId,
        was: u32,
        men: u32,
        origins: Vec<UnitId>,
    },
    CounterSet {
        unit: UnitId,
        name: &'static str,
        was: u32,
        value: u32,
    },
    MarkerSwitched {
        unit: UnitId,
        marker: Key,
        is_on: bool,
    },
    LeaderAdded(UnitId),
    LeaderRemoved {
        unit: UnitId,
        leader: String,
        origins: Vec<UnitId>,
    },
    TerrainAdded {
        kind: TerrainKind,
        at: Point,
    },
    WallAdded {
        kind: WallKind,
        at: Point,
    },
    Cleared {
        what: String,
        at: Point,
    },
    Ruined(FeatureId),
    Repaired(FeatureId),
    Breached {
        kind: WallKind,
        at: Point,
    },
    HolderSet {
        place: FeatureId,
        holder: Option<SideId>,
    },
    LastTurnSet {
        was: u32,
        turn: u32,
    },
    GoGiven(String),
    HouseRuleSet(HouseRule),
    NotePinned(String),
    NoteRemoved(String),
    SecretsShown,
    ResultDeclared(Option<SideId>),
}

impl Ruling {
    pub(super) fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Nudged(unit) | Self::Revealed(unit) | Self::LeaderAdded(unit) => Some(unit),
            Self::Placed { unit, .. }
            | Self::Added { unit, .. }
            | Self::Removed { unit, .. }
            | Self::StrengthSet { unit, .. }
            | Self::CounterSet { unit, .. }
            | Self::MarkerSwitched { unit, .. }
            | Self::LeaderRemoved { unit, .. } => Some(unit),
            _ => None,
        }
    }

    /// Men who come and go by the umpire's hand are counted like any others.
    pub(super) fn happening(&self) -> Happening {
        let lost = |unit: &UnitId, figures, origins: &Vec<UnitId>| Happening::Lost {
            unit: *unit,
            figures,
            cause: LossCause::Accident,
            at: Vec::new(),
            origins: origins.clone(),
        };
        match self {
            Self::Removed { unit, men, origins } if *men > 0 => lost(unit, *men, origins),
            Self::LeaderRemoved { unit, origins, .. } => lost(unit, 1, origins),
            Self::StrengthSet { unit, was, men, origins } if men < was => lost(unit, was - men, origins),
            Self::StrengthSet { unit, was, men, .. } => {
                Happening::Rejoined { unit: *unit, figures: men - was, origins: Vec::new() }
            }
            _ => Happening::Other,
        }
    }
}

pub enum CannotRule {
    NotNow,
    NoChange,
    /// The game's own rules have something against the place.
    PlaceForbidden,
    NoFigureThere,
    OnComrade,
    Straggles,
    NameTaken(String),
    TooManyUnits,
    NoRoomToShow,
    TroopsInTheWay(UnitId),
    OffTheTable,
    TooShort,
    TooMuchTerrain,
    InTheWay(FeatureId),
    NoTerrainThere,
    NothingBuiltThere,
    /// The scenario's goals, roads or zones refer to it.
    Needed(FeatureId),
    BasesAreFixed,
    NoWords,
    TooManyNotes,
}
