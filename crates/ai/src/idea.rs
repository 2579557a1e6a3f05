//! An order, with the reason for it.

use adelante_engine::{Audience, Order, Reason, SideId};

pub struct Idea {
    pub order: Order,
    why: String,
    is_open: bool,
}

/// Gives an order its reason, in words that can follow the unit's name: "takes cover from the guns".
pub trait Because {
    /// A reason that might give away a plan or a secret, and so waits until the battle is over.
    fn because(self, why: impl Into<String>) -> Idea;

    /// A reason that the enemy can see for himself.
    fn plainly(self, why: impl Into<String>) -> Idea;
}

impl Because for Order {
    fn because(self, why: impl Into<String>) -> Idea {
        Idea { order: self, why: why.into(), is_open: false }
    }

    fn plainly(self, why: impl Into<String>) -> Idea {
        Idea { order: self, why: why.into(), is_open: true }
    }
}

impl Idea {
    /// The reason as a sentence about `who`. Nothing is open about an order that the enemy may not know of.
    pub(crate) fn reason(&self, who: &str, side: SideId, is_secret_order: bool) -> Reason {
        let audience = if self.is_open && !is_secret_order { Audience::Everyone } else { Audience::Only(side) };
        Reason { text: format!("{who} {}.", self.why), audience }
    }
}
