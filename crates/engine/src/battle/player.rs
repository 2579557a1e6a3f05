//! Whoever gives a side's orders, and the little that they are allowed to see.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Battle, Decision, Mission, Order, Preview, Reason, Refusal, Snapshot, UnitId, View, Viewer};

/// A computer player.
pub trait Player: Memory + Send + Sync {
    /// Answers the decision in front of it with a legal order.
    fn choose(&mut self, seat: &Seat) -> Order;

    /// An order for one of the units that a human has handed to it, if it has any for them now.
    fn choose_for(&mut self, _seat: &Seat, _missions: &BTreeMap<UnitId, Mission>) -> Option<Order> {
        None
    }

    /// Why it gave its last order.
    fn reason(&self) -> Option<Reason> {
        None
    }
}

/// All that a player carries from one decision to the next, as a save keeps it.
pub trait Memory {
    /// What it remembers.
    fn memory(&self) -> serde_json::Value;

    /// Takes up where a player of its kind left off. If it cannot, it stays as it was.
    fn remember(&mut self, memory: &serde_json::Value) -> Result<(), String>;
}

impl<T: Serialize + DeserializeOwned> Memory for T {
    fn memory(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn remember(&mut self, memory: &serde_json::Value) -> Result<(), String> {
        *self = T::deserialize(memory).map_err(|error| error.to_string())?;
        Ok(())
    }
}

/// The waiting side's place at the table: its decision, its view and the umpire's previews.
/// It gives no way to the dice or to the other side's secrets.
pub struct Seat<'a> {
    pub(super) battle: &'a Battle,
    /// What must be decided.
    pub decision: &'a Decision,
}

impl Seat<'_> {
    /// The battle as this side sees it, less what a computer has no use for: the fallen, units' summaries and
    /// sheets, and a second copy of the decision.
    pub fn view(&self) -> View {
        self.battle.bare_view(self.decision.side)
    }

    /// The numbers that anyone may read off the sheets and the charts, if the rule set gives them as a `T`.
    pub fn particulars<T: 'static>(&self) -> Option<T> {
        self.battle.particulars().downcast().ok().map(|particulars| *particulars)
    }

    /// What an order would do, or why it would be refused.
    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.battle.preview(order)
    }

    /// All that this side may know of the state, to play ahead on.
    pub fn snapshot(&self) -> Snapshot {
        self.battle.snapshot(Viewer::Side(self.decision.side))
    }

    /// The same seat, with only some of its choices.
    pub fn limited_to<'b>(&'b self, decision: &'b Decision) -> Seat<'b> {
        Seat { battle: self.battle, decision }
    }

    /// The order that does least, which is always legal.
    pub fn pass(&self) -> Order {
        self.decision.pass().expect("a rule set offers a pass in every decision")
    }
}
