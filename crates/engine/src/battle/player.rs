//! The computer players that can give a side's orders.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Mission, Order, Reason, Seat, UnitId};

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

    /// Whether, as of its last order, it would give the battle up if its enemy let it. It may take time to make sure.
    fn offers_to_resign(&mut self, _seat: &Seat) -> bool {
        false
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
