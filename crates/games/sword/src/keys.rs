//! The fixed names by which these rules' actions and options, and the sections of their manual, are known outside them.

#![expect(missing_docs, reason = "the names say it all")]

use adelante_engine::Keyed;
use adelante_tabletop::actions::ActionKey;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Everything that a side can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    KeepWalls,
    TradeWalls,
    Deploy,
    BuildShortWall,
    BuildTallWall,
    BuildWorks,
    LayLargeMine,
    LaySmallMine,
    Promote,
    GiveMolotov,
    TakeBack,
    OrderOfMarch,
    Ready,
    Move,
    RollFirst,
    Charge,
    Pivot,
    Climb,
    Dismount,
    Mount,
    Withdraw,
    Limber,
    Unlimber,
    Leave,
    ClearWreck,
    BailOut,
    Recrew,
    Fire,
    FireAtMove,
    Bombard,
    FireIndirect,
    ThrowAtVehicle,
    ThrowAtRoad,
    CallMine,
    WatchMine,
    SendBomb,
    WatchBomb,
    Hold,
    HoldAll,
    ClaimVictory,
    PlayOn,
}

impl Keyed for Action {}

impl ActionKey for Action {}

/// The two ways in which a crew moves its gun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Haul {
    MoveAndFire,
    MoveOnly,
}

impl Keyed for Haul {}

/// What sets off a standing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trigger {
    Never,
    Either,
    Figures,
    Vehicle,
}

impl Keyed for Trigger {}

/// The sections of the manual, by the anchors of their headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    Troops,
    #[strum(serialize = "sequence-of-play")]
    Sequence,
    #[strum(serialize = "activation-cards")]
    Cards,
    Measuring,
    #[strum(serialize = "line-of-sight")]
    Sight,
    Walls,
    DefenceCards,
    SettingUp,
    #[strum(serialize = "entering-the-table")]
    Entering,
    Reinforcements,
    Replacements,
    MovementDice,
    Formations,
    Squares,
    Dismounting,
    #[strum(serialize = "moving-guns-by-hand")]
    GunsByHand,
    Terrain,
    Riverbeds,
    WeakBridges,
    Houses,
    #[strum(serialize = "climbing-walls")]
    Climbing,
    #[strum(serialize = "leaderless-units")]
    Leaderless,
    Vehicles,
    Breakdowns,
    Towing,
    Wrecks,
    #[strum(serialize = "leaving-the-table")]
    Leaving,
    Charges,
    #[strum(serialize = "storming-a-fort")]
    Storming,
    #[strum(serialize = "volleys")]
    Fire,
    Weapons,
    Cover,
    Spotting,
    #[strum(serialize = "fire-at-a-moving-target")]
    MovingTargets,
    #[strum(serialize = "casualty-cards")]
    Casualties,
    #[strum(serialize = "guns-against-armour")]
    Armour,
    #[strum(serialize = "damage-cards")]
    Damage,
    #[strum(serialize = "shelling-walls-and-houses")]
    Shelling,
    #[strum(serialize = "indirect-fire")]
    Indirect,
    Blasts,
    Mines,
    #[strum(serialize = "the-human-bomb")]
    HumanBomb,
    Molotovs,
    #[strum(serialize = "closing-and-standing")]
    CloseAndStand,
    Duels,
    Running,
    Surrender,
    #[strum(serialize = "morale-tests")]
    Morale,
    #[strum(serialize = "capture-and-new-crews")]
    Capture,
    Objectives,
    #[strum(serialize = "last-stands")]
    LastStand,
    Victory,
}

impl Keyed for Rule {}
