//! What an event means to the story of a battle, in terms that all rule sets share. No rule reads it.

use adelante_geometry::Point;
use serde::{Deserialize, Serialize};

/// What an event comes to, beyond what its `Happening` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gist {
    /// Nothing more, as with a card turned, a pass or a test that changed nothing.
    #[default]
    Detail,
    /// The actor charged the target.
    Charged,
    /// The actor's charge did not reach the target, or found it gone.
    FellShort,
    /// The actor would not go in against the target, or was stopped by its fire.
    Balked,
    /// The actor would not stand against a charge.
    GaveWay,
    /// The actor beat the target hand to hand.
    Won,
    /// The actor's nerve or order is going.
    Shaken,
    /// The actor broke and runs.
    Broke,
    /// The actor has stopped running.
    Rallied,
    /// The actor gave itself up.
    Surrendered,
    /// The actor has fled the field for good.
    Fled,
    /// The actor took the target.
    Captured,
    /// The actor, a gun or a vehicle, drew for its damage.
    Damaged,
    /// The actor, a gun or a vehicle, was destroyed.
    Wrecked,
    /// A bridge or a building came down.
    Demolished,
    /// A wall was knocked down.
    Breached,
    /// The actor came to the battle.
    Arrived,
    /// The actor came out of hiding.
    Revealed,
    /// The actor left the table on purpose.
    Left,
    /// The actor was dealt cards to keep.
    Dealt,
    /// A length of wall was built.
    Fortified,
    /// A mine was laid.
    MineLaid,
    /// A mine's fuse was rolled for.
    MineCalled,
    /// A mine went off.
    MineBlew,
    /// A man blew himself up.
    BombBlew,
    /// The umpire changed something by hand.
    Umpired,
    /// Anything else that is worth telling, in the event's own words.
    Notable,
}

/// Two men fighting hand to hand. Of each pair of values, the attacker's is first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    /// Where each stands to fight.
    pub at: [Point; 2],
    /// Each one's die.
    pub faces: [u8; 2],
    /// Who won.
    pub attacker_won: bool,
    /// Whether the loser falls. Otherwise he is driven off.
    pub is_fatal: bool,
}
