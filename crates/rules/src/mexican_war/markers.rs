//! The components that this rule set puts on units.

use adelante_engine::UnitId;

use crate::tabletop::macros::components;

components! {
    /// The men that it has left. They fill its stands in order, so only the last stand carries casualties.
    pub struct Strength(pub u32);

    /// Its morale rating. Officers have none.
    pub struct Rating(pub u8);

    /// The bonus that an officer has rolled.
    pub struct Bonus(pub u8);

    /// It may move on the present card; or, for an officer, on some card of this turn.
    pub struct Orders {
        /// The share of its move that it has not spent.
        pub left: f64,
        /// Whether it has been somewhere, after which it can only unlimber or dismount.
        pub has_marched: bool,
    }

    /// It has reached its target, and waits for the close-combat phase.
    pub struct Charging {
        pub target: UnitId,
        pub is_in_flank: bool,
    }

    /// What it has declared in the present fire phase: a target, or that it holds its fire.
    pub struct Declared(pub Option<UnitId>);

    /// It has failed a morale test or lost a combat, and has yet to rally.
    pub struct FallingBack;

    /// It failed its command response, or its test to charge, this turn.
    pub struct StaysPut;

    /// It has moved, turned, limbered or unlimbered this turn.
    pub struct HasMoved;

    /// It has charged this turn, whatever came of it.
    pub struct HasCharged;

    /// A gun that is hitched to its team.
    pub struct Hitched;
}

impl Orders {
    pub const FRESH: Self = Self { left: 1.0, has_marched: false };
}
