//! The components that these rules put on brigades and units: what a save calls each, and how it is shown.

use adelante_engine::{Badge, MarkerKind, UnitState};
use adelante_tabletop::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use crate::charts::Losses;

pub fn plugin(world: &mut World) {
    world.register_saved::<Brigadier>("brigadier");
    world.register_saved::<Efficiency>("efficiency");
    world.register_saved::<Unassessed>("unassessed");
    world.register_saved::<DiceInHand>("dice-in-hand");
    world.register_saved::<Brigaded>("brigaded");
    world.register_saved::<Profile>("profile");
    world.register_saved::<Fixed>("fixed");
    world.register_saved::<Moved>("moved").shown_as(Marker::Moved, Badge::Quiet, "It has had its move.");
    world.register_saved::<Fired>("fired").shown_as(Marker::Fired, Badge::Quiet, "It has had its shot in this phase.");
    world.register_saved::<UnderFire>("under-fire");
    world.register_saved::<Charging>("charging");
}

/// The markers that a view shows on a unit. Those with no component of their own are worked out in `scene.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is explained where it is shown")]
pub enum Marker {
    Moved,
    Fired,
    InTown,
    Charging,
    Charged,
    Fighting,
    MustTest,
}

impl Keyed for Marker {}

impl MarkerKind for Marker {
    fn state(self) -> UnitState {
        match self {
            Self::Moved => UnitState::Marching,
            Self::Fired => UnitState::Firing,
            Self::Charging => UnitState::Charging,
            Self::Charged | Self::Fighting => UnitState::Engaged,
            Self::MustTest => UnitState::Shaken,
            Self::InTown => UnitState::Other,
        }
    }
}

/// A brigade. Brigades are numbered from 0 in the order of the scenario file, across both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BrigadeId(pub u32);

/// What the scenario says of a brigade.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[require(Numbered)]
pub struct Brigadier {
    pub id: BrigadeId,
    pub side: SideId,
    pub name: String,
    pub starting_level: u32,
}

/// A brigade's efficiency level; 0 once it has left the field.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Efficiency(pub u32);

/// A brigade's Ds and ds since the last assessment.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Unassessed(pub Losses);

/// The faces of the dice that a brigade has yet to give out in this phase, lowest first.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct DiceInHand(pub Vec<u8>);

/// The brigade that a unit belongs to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Brigaded(pub BrigadeId);

/// What sets a unit apart from the usual one. The printed rules have no such differences.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Profile {
    /// Each goes by its name in the charts.
    pub class: Option<String>,
    pub weapon: Option<String>,
    pub is_unarmed: bool,
}

/// It may not be moved during set-up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Fixed;

/// It has moved or charged in this phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Moved;

/// It has fired in this phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Fired;

/// The shots that it has taken in this fire phase: who fired each, and what it cost.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct UnderFire(pub Vec<(UnitId, Losses)>);

impl UnderFire {
    pub fn total(&self) -> Losses {
        self.0.iter().map(|(_, losses)| *losses).sum()
    }
}

/// It is in contact, and will fight in the melee phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub enum Charging {
    Unit {
        target: UnitId,
        is_in_flank: bool,
    },
    /// Whoever holds the town when the melee comes.
    Town(FeatureId),
}
