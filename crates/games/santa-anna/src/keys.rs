//! The fixed names by which these rules' actions and traits, and the sections of their manual, are known outside them.

#![expect(missing_docs, reason = "the names say it all")]

use adelante_engine::Keyed;
use adelante_tabletop::actions::ActionKey;
use adelante_tabletop::components::Arm;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Everything that a side can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Deploy,
    Ready,
    LeadFromFront,
    LeadFromRanks,
    LeadFromRear,
    RallyOrder,
    Move,
    Charge,
    Scale,
    LieDown,
    StandUp,
    Mount,
    Dismount,
    Limber,
    Unlimber,
    Mass,
    Detach,
    Join,
    Steady,
    Aim,
    Reload,
    Fire,
    Roundshot,
    Batter,
    FireAtCharger,
    Pursue,
    Decline,
    Done,
    Pass,
    PassTurn,
}

impl Keyed for Action {}
impl ActionKey for Action {}

/// What a scenario can say of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trait {
    SuperiorMarksmen,
    InferiorMarksmen,
    UnfitMarksmen,
    Irregular,
    Colours,
    Ladders,
    AmmoDepleted,
    Handicapped,
    OxDrawn,
    Improvised,
    FixedMount,
    Limbered,
    Unloaded,
    Prone,
}

impl Keyed for Trait {}

impl Trait {
    /// A unit may have only one of each of these groups.
    pub const RIVALS: [&[Self]; 2] =
        [&[Self::SuperiorMarksmen, Self::InferiorMarksmen, Self::UnfitMarksmen], &[Self::FixedMount, Self::Limbered]];

    /// The one arm that can have it, unless any can.
    pub fn only_for(self) -> Option<Arm> {
        match self {
            Self::OxDrawn | Self::Improvised | Self::FixedMount | Self::Limbered => Some(Arm::Gun),
            Self::Ladders | Self::Prone => Some(Arm::Foot),
            _ => None,
        }
    }
}

/// The sections of the manual. Each key is the anchor of its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    #[strum(serialize = "sequence-of-play")]
    Sequence,
    Measuring,
    Leaders,
    CommandDice,
    #[strum(serialize = "massed-formations")]
    Massed,
    Rallying,
    Movement,
    #[strum(serialize = "moving-guns")]
    Guns,
    Formations,
    #[strum(serialize = "terrain-and-ladders")]
    Terrain,
    Weapons,
    Fire,
    #[strum(serialize = "fire-multipliers")]
    Multipliers,
    #[strum(serialize = "enfilade-and-massed-targets")]
    Enfilade,
    Canister,
    Roundshot,
    Fortifications,
    Casualties,
    Morale,
    Withdrawals,
    Surrender,
    Irregulars,
    Charges,
    Melee,
    Objectives,
    Victory,
}

impl Keyed for Rule {}
