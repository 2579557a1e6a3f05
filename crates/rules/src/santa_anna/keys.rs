//! The fixed names by which this rule set's actions, traits, markers and rules are known outside it.

use crate::keyed::{keyed_enum, vocabulary};
use crate::tabletop::body::Arm;

keyed_enum! {
    /// Everything that a side can be asked to do.
    pub enum Action {
        Deploy = "deploy",
        Ready = "ready",
        LeadFromFront = "lead-from-front",
        LeadFromRanks = "lead-from-ranks",
        LeadFromRear = "lead-from-rear",
        RallyOrder = "rally-order",
        Move = "move",
        Charge = "charge",
        Scale = "scale",
        LieDown = "lie-down",
        StandUp = "stand-up",
        Mount = "mount",
        Dismount = "dismount",
        Limber = "limber",
        Unlimber = "unlimber",
        Mass = "mass",
        Detach = "detach",
        Join = "join",
        Steady = "steady",
        Aim = "aim",
        Reload = "reload",
        Fire = "fire",
        Roundshot = "roundshot",
        Batter = "batter",
        FireAtCharger = "fire-at-charger",
        Pursue = "pursue",
        Decline = "decline",
        Done = "done",
        Pass = "pass",
        PassTurn = "pass-turn",
    }
}

keyed_enum! {
    /// What a scenario can say of a unit.
    pub enum Trait {
        Superior = "superior-marksmen",
        Inferior = "inferior-marksmen",
        Unfit = "unfit-marksmen",
        Irregular = "irregular",
        Colours = "colours",
        Ladders = "ladders",
        AmmoDepleted = "ammo-depleted",
        Handicapped = "handicapped",
        OxDrawn = "ox-drawn",
        Improvised = "improvised",
        FixedMount = "fixed-mount",
        Limbered = "limbered",
        Unloaded = "unloaded",
        Prone = "prone",
    }
}

impl Trait {
    /// A unit may have only one of each of these groups.
    pub const RIVALS: [&[Self]; 2] =
        [&[Self::Superior, Self::Inferior, Self::Unfit], &[Self::FixedMount, Self::Limbered]];

    /// The one arm that can have it, unless any can.
    pub fn only_for(self) -> Option<Arm> {
        match self {
            Self::OxDrawn | Self::Improvised | Self::FixedMount | Self::Limbered => Some(Arm::Gun),
            Self::Ladders | Self::Prone => Some(Arm::Foot),
            _ => None,
        }
    }
}

keyed_enum! {
    /// The markers that a view can show on a unit.
    pub enum Marker {
        Disordered = "disordered",
        Wavering = "wavering",
        Broken = "broken",
        Routed = "routed",
        Leaderless = "leaderless",
        RallyOrder = "rally-order",
        Unloaded = "unloaded",
        Aimed = "aimed",
        FirstVolley = "first-volley",
        Prone = "prone",
        Limbered = "limbered",
        Dismounted = "dismounted",
        Colours = "colours",
        Ladders = "ladders",
        Irregular = "irregular",
        WonMelee = "won-melee",
        Dismayed = "dismayed",
        Crewless = "crewless",
        Captured = "captured",
    }
}

keyed_enum! {
    /// The sections of the manual, by the anchors of their headings.
    pub enum Rule {
        Sequence = "sequence-of-play",
        Measuring = "measuring",
        Leaders = "leaders",
        CommandDice = "command-dice",
        Massed = "massed-formations",
        Rallying = "rallying",
        Movement = "movement",
        Guns = "moving-guns",
        Formations = "formations",
        Terrain = "terrain-and-ladders",
        Weapons = "weapons",
        Fire = "fire",
        Multipliers = "fire-multipliers",
        Enfilade = "enfilade-and-massed-targets",
        Canister = "canister",
        Roundshot = "roundshot",
        Fortifications = "fortifications",
        Casualties = "casualties",
        Morale = "morale",
        Withdrawals = "withdrawals",
        Surrender = "surrender",
        Irregulars = "irregulars",
        Charges = "charges",
        Melee = "melee",
        Objectives = "objectives",
        Victory = "victory",
    }
}

vocabulary!(Action, Marker, Rule);
