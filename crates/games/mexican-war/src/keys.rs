//! The fixed names by which these rules' actions and troops, and the sections of their manual, are known outside them.

#![expect(missing_docs, reason = "the names say it all")]

use adelante_engine::Keyed;
use adelante_tabletop::actions::ActionKey;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Everything that a side can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Deploy,
    Move,
    Advance,
    Charge,
    Limber,
    Unlimber,
    Mount,
    Dismount,
    Fire,
    HoldFire,
    FireAtWill,
    Done,
}

impl Keyed for Action {}
impl ActionKey for Action {}

/// Whose column of the charts an army reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Nation {
    Us,
    Mexican,
}

impl Keyed for Nation {}

/// The troop types of a scenario file. Officers come last, and each outranks those before him.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Infantry,
    Cavalry,
    MountedRifles,
    Lancers,
    Cuirassiers,
    Artillery,
    Brigadier,
    DivisionGeneral,
    CommandingGeneral,
}

impl Keyed for Kind {}

impl Kind {
    pub fn is_officer(self) -> bool {
        self >= Self::Brigadier
    }
}

/// The sections of the manual. Each key is the anchor of its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    #[strum(serialize = "sequence-of-play")]
    Sequence,
    #[strum(serialize = "stands-and-brigades")]
    Units,
    Measuring,
    Officers,
    #[strum(serialize = "command-response")]
    Response,
    Movement,
    Guns,
    Cavalry,
    Ranges,
    Fire,
    Cover,
    Casualties,
    #[strum(serialize = "morale-ratings")]
    Ratings,
    #[strum(serialize = "morale-tests")]
    Tests,
    FallingBack,
    Panic,
    Rallying,
    Charges,
    #[strum(serialize = "close-combat")]
    Combat,
    Objectives,
    Victory,
}

impl Keyed for Rule {}
