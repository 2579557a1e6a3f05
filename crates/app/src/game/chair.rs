//! Who commands a side, and what the computer remembers there.

use adelante_engine::{Battle, Order, Reason, SavedPlayer};
use serde_json::Value;

use crate::launch::HUMAN;
use crate::{Commander, Computer, Launch};

/// One side's place at the table.
#[derive(Clone)]
pub struct Chair {
    pub is_human: bool,
    /// Whether someone at the window has commanded here at any time, and so may again.
    pub has_held_human: bool,
    /// The computer that sits here, or that sets up or takes over when the human asks.
    pub computer: Option<Computer>,
    /// As of its last order that was carried out, so a save never holds half a thought. Null while it is fresh.
    pub memory: Value,
}

/// What a computer player came to.
pub struct Thought {
    pub order: Order,
    pub reason: Option<Reason>,
    pub memory: Value,
}

impl Chair {
    /// A computer keeps a saved memory only if one of its own kind left it.
    pub fn new(launch: &Launch, commander: Commander, saved: Option<SavedPlayer>) -> Self {
        let computer = launch.computers.first().cloned();
        let mut chair = Self { is_human: false, has_held_human: false, computer, memory: Value::Null };
        chair.give_to(commander);
        if let Some(saved) = saved.filter(|saved| !chair.is_human && saved.who == chair.who()) {
            chair.memory = saved.memory;
        }
        chair
    }

    pub fn give_to(&mut self, commander: Commander) {
        self.is_human = commander.is_human();
        self.has_held_human |= self.is_human;
        if let Commander::Computer(computer) = commander
            && self.computer.as_ref().is_none_or(|own| own.id != computer.id)
        {
            (self.computer, self.memory) = (Some(computer), Value::Null);
        }
    }

    pub fn commander(&self) -> Commander {
        self.computer.clone().filter(|_| !self.is_human).map_or(Commander::Human, Commander::Computer)
    }

    /// Its commander's name on the command line.
    pub fn who(&self) -> &str {
        self.computer.as_ref().filter(|_| !self.is_human).map_or(HUMAN, |computer| &computer.id)
    }

    pub fn saved(&self) -> SavedPlayer {
        SavedPlayer { who: self.who().into(), memory: if self.is_human { Value::Null } else { self.memory.clone() } }
    }

    /// The player is made anew from its memory, so a thought that is never acted on leaves no trace.
    pub fn think(&self, battle: &Battle) -> Option<Thought> {
        let seat = battle.seat()?;
        let mut player =
            (self.computer.as_ref()?.factory)(battle.scenario(), seat.decision.side, battle.record().seed());
        if !self.memory.is_null()
            && let Err(error) = player.remember(&self.memory)
        {
            bevy::log::warn!("the computer starts afresh, as it cannot read its saved plan: {error}");
        }
        let order = player.choose(&seat);
        Some(Thought { order, reason: player.reason(), memory: player.memory() })
    }
}
