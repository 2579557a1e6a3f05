//! The fixed names by which this rule set's actions, markers and rules are known outside it.

use crate::keyed::{keyed_enum, vocabulary};

keyed_enum! {
    /// Everything that a side can be asked to do.
    pub enum Action {
        Deploy = "deploy",
        Move = "move",
        Charge = "charge",
        Fire = "fire",
        FireAtWill = "fire-at-will",
        Test = "test",
        Bid = "bid",
        TopUp = "top-up",
        Done = "done",
    }
}

keyed_enum! {
    /// The markers that a view shows on a unit.
    pub enum Marker {
        Moved = "moved",
        Fired = "fired",
        InTown = "in-town",
        Charging = "charging",
        Charged = "charged",
        Fighting = "fighting",
        MustTest = "must-test",
    }
}

keyed_enum! {
    /// The sections of the manual.
    pub enum Rule {
        Sequence = "sequence-of-play",
        Measuring = "measuring",
        Efficiency = "efficiency",
        Pools = "the-division-commander",
        ActionDice = "action-dice",
        Movement = "movement",
        Towns = "towns",
        Fire = "fire",
        Cover = "cover",
        DefensiveFire = "defensive-fire",
        ExhaustionFire = "exhaustion-fire",
        Morale = "morale",
        Retreats = "retreats",
        Charges = "charges",
        Melee = "melee",
        Bids = "bids",
        TopUps = "top-ups",
        Assessment = "assessment",
        Objectives = "objectives",
        Victory = "victory",
        EarlierVersions = "earlier-versions",
    }
}

vocabulary!(Action, Marker, Rule);
