//! The computer players that can give a side's orders.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Mission, Order, Reason, Seat, SideId, UnitId};

/// How well the computer opponent plays. All three know the same and roll the same dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skill {
    /// A beginner. It knows what it must take, but attacks in pieces, walks through fire, shoots at whatever
    /// is nearest, charges without counting the odds and forgets the finer tools of its game.
    Easy,
    /// A club player, who takes a likely plan on trust and judges ground by eye.
    Normal,
    /// A veteran, who weighs more of its moves and knows the finer points of its game.
    Hard,
}

/// What the computer opponent is started with.
#[derive(Clone, Copy)]
pub struct OpponentSettings {
    /// How well it plays.
    pub skill: Skill,
    /// Whom it commands.
    pub side: SideId,
    /// For its own random choices.
    pub seed: u64,
}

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
