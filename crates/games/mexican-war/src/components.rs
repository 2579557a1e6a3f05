//! The components that these rules put on units: what a save calls each, and how it is shown.

use adelante_engine::{Badge, MarkerKind, UnitState};
use adelante_tabletop::prelude::*;
use adelante_tabletop::table::Posture;
use strum::{IntoStaticStr, VariantArray};

use crate::profile::Profile;

pub fn plugin(world: &mut World) {
    world.register_saved::<Profile>("profile");
    world.register_saved::<Strength>("strength");
    world.register_saved::<Rating>("rating");
    world.register_saved::<Bonus>("bonus");
    world.register_saved::<Orders>("orders");
    world.register_saved::<Declared>("declared");
    world.register_saved::<HasCharged>("has-charged");
    world.register_saved::<FallingBack>("falling-back").shown_as(
        Marker::FallingBack,
        Badge::Red,
        "It neither moves nor fires until it rallies.",
    );
    world.register_saved::<StaysPut>("stays-put").shown_as(
        Marker::StaysPut,
        Badge::Plain,
        "It cannot move this turn, but it may fire.",
    );
    world.register_saved::<Charging>("charging").shown_as(
        Marker::Charging,
        Badge::Plain,
        "It fights after both fire phases, and may be shot first.",
    );
    world.register_saved::<HasMoved>("has-moved").shown_as(Marker::Moved, Badge::Quiet, "It has moved this turn.");
    world.register_saved::<Hitched>("hitched").shown_as(Marker::Limbered, Badge::Quiet, "It must unlimber to fire.");
}

/// Like troops who are falling back, an officer neither takes ground nor holds it.
pub fn posture(unit: EntityRef) -> Posture {
    let is_officer = unit.get::<Profile>().is_some_and(Profile::is_officer);
    Posture { is_running: is_officer || unit.contains::<FallingBack>(), is_prone: false }
}

/// The markers that a view shows on a unit, in order. Those with no component are worked out in `scene.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is explained where it is shown")]
pub enum Marker {
    Officer,
    FallingBack,
    Worn,
    StaysPut,
    Charging,
    Charged,
    Firing,
    HoldingFire,
    Moved,
    Square,
    Limbered,
    Dismounted,
}

impl Keyed for Marker {}

impl MarkerKind for Marker {
    fn state(self) -> UnitState {
        match self {
            Self::FallingBack => UnitState::Running,
            Self::Worn => UnitState::Shaken,
            Self::StaysPut => UnitState::Halted,
            Self::Charging => UnitState::Charging,
            Self::Charged => UnitState::Engaged,
            Self::Firing => UnitState::Firing,
            Self::HoldingFire => UnitState::Silent,
            Self::Moved => UnitState::Marching,
            Self::Officer | Self::Square | Self::Limbered | Self::Dismounted => UnitState::Other,
        }
    }
}

/// The men that it has left. They fill its stands in order, so only the last stand carries casualties.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Strength(pub u32);

/// Its morale rating. Officers have none.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Rating(pub u8);

/// The bonus that an officer has rolled.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Bonus(pub u8);

/// It may move on the present card; or, for an officer, on some card of this turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Orders {
    /// The share of its move that it has not spent.
    pub left: f64,
    /// Whether it has been somewhere, after which it can only unlimber or dismount.
    pub has_marched: bool,
}

impl Orders {
    pub const FRESH: Self = Self { left: 1.0, has_marched: false };
}

/// It has reached its target, and waits for the close-combat phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Charging {
    pub target: UnitId,
    pub is_in_flank: bool,
}

/// What it has declared in the present fire phase: a target, or that it holds its fire.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Declared(pub Option<UnitId>);

/// It has failed a morale test or lost a combat, and has yet to rally.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct FallingBack;

/// It failed its command response, or its test to charge, this turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct StaysPut;

/// It has moved, turned, limbered or unlimbered this turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct HasMoved;

/// It has charged this turn, whatever came of it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct HasCharged;

/// A gun that is hitched to its team.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Hitched;
