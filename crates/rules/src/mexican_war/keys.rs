//! The fixed names by which this rule set's actions, troops, markers and rules are known outside it.

use crate::keyed::{keyed_enum, vocabulary};

keyed_enum! {
    /// Everything that a side can be asked to do.
    pub enum Action {
        Deploy = "deploy",
        Move = "move",
        Advance = "advance",
        Charge = "charge",
        Limber = "limber",
        Unlimber = "unlimber",
        Mount = "mount",
        Dismount = "dismount",
        Fire = "fire",
        HoldFire = "hold-fire",
        FireAtWill = "fire-at-will",
        Done = "done",
    }
}

keyed_enum! {
    /// Whose column of the charts an army reads.
    pub enum Nation {
        Us = "us",
        Mexican = "mexican",
    }
}

keyed_enum! {
    /// The troop types of a scenario file.
    pub enum Kind {
        Infantry = "infantry",
        Cavalry = "cavalry",
        MountedRifles = "mounted-rifles",
        Lancers = "lancers",
        Cuirassiers = "cuirassiers",
        Artillery = "artillery",
        Brigadier = "brigadier",
        DivisionGeneral = "division-general",
        CommandingGeneral = "commanding-general",
    }
}

impl Kind {
    /// Officers come last, and each outranks those before him.
    pub fn is_officer(self) -> bool {
        self >= Self::Brigadier
    }
}

keyed_enum! {
    /// The markers that a view can show on a unit.
    pub enum Marker {
        Officer = "officer",
        FallingBack = "falling-back",
        Worn = "worn",
        StaysPut = "stays-put",
        Charging = "charging",
        Charged = "charged",
        Firing = "firing",
        HoldingFire = "holding-fire",
        Moved = "moved",
        Square = "square",
        Limbered = "limbered",
        Dismounted = "dismounted",
    }
}

keyed_enum! {
    /// The sections of the manual, by the anchors of their headings.
    pub enum Rule {
        Sequence = "sequence-of-play",
        Units = "stands-and-brigades",
        Measuring = "measuring",
        Officers = "officers",
        Response = "command-response",
        Movement = "movement",
        Guns = "guns",
        Cavalry = "cavalry",
        Ranges = "ranges",
        Fire = "fire",
        Cover = "cover",
        Casualties = "casualties",
        Ratings = "morale-ratings",
        Tests = "morale-tests",
        FallingBack = "falling-back",
        Rallying = "rallying",
        Charges = "charges",
        Combat = "close-combat",
        Objectives = "objectives",
        Victory = "victory",
    }
}

vocabulary!(Action, Marker, Rule);
