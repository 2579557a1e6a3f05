//! Who commands a side, and what the computer remembers there.

use std::collections::BTreeMap;

use adelante_engine::{Battle, Mission, Order, Reason, SavedPlayer, Seed, UnitId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::aide::AideRequest;
use super::standing::StandingAnswer;
use crate::intents::Intents;
use crate::lobby::{Commander, Computer, HUMAN, Lobby};

/// One side's place at the table.
#[derive(Clone)]
pub struct PlayerSlot {
    pub is_human: bool,
    /// Whether someone at the window has commanded here at any time, and so may again.
    pub has_held_human: bool,
    /// The computer that sits here, or that sets up or takes over when the human asks.
    pub computer: Option<Computer>,
    /// As of its last order that was carried out, so a save never holds half a thought. Null while it is fresh.
    pub memory: Value,
    /// The units that a human has handed to the computer.
    pub missions: BTreeMap<UnitId, Mission>,
    /// A human's standing answers, by their questions.
    pub standing: BTreeMap<String, StandingAnswer>,
    pub intents: Intents,
}

/// What a save keeps for a human who has handed units over, or given standing answers or orders of intent.
#[derive(Serialize, Deserialize)]
struct SavedHuman {
    missions: BTreeMap<UnitId, Mission>,
    aide: Value,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    standing: BTreeMap<String, StandingAnswer>,
    #[serde(default, skip_serializing_if = "Intents::is_empty")]
    intents: Intents,
}

/// What a computer player came to.
#[derive(Serialize, Deserialize)]
pub struct Thought {
    pub order: Order,
    pub reason: Option<Reason>,
    pub memory: Value,
    pub offers_to_resign: bool,
}

impl PlayerSlot {
    /// A computer keeps a saved memory only if one of its own kind left it.
    pub fn new(lobby: &Lobby, commander: Commander, saved: Option<SavedPlayer>) -> Self {
        let computer = lobby.computers.get(lobby.usual).cloned();
        let mut slot = Self {
            is_human: false,
            has_held_human: false,
            computer,
            memory: Value::Null,
            missions: BTreeMap::new(),
            standing: BTreeMap::new(),
            intents: Intents::default(),
        };
        slot.give_to(commander);
        match saved.filter(|saved| saved.who == slot.who()) {
            Some(saved) if !slot.is_human => slot.memory = saved.memory,
            Some(saved) => {
                if let Ok(SavedHuman { missions, aide, standing, intents }) = serde_json::from_value(saved.memory) {
                    slot.missions = missions;
                    slot.memory = aide;
                    slot.standing = standing;
                    slot.intents = intents;
                }
            }
            None => {}
        }
        slot
    }

    /// For someone who plays at another screen.
    pub(super) fn far_away(lobby: &Lobby) -> Self {
        Self { is_human: false, computer: None, ..Self::new(lobby, Commander::Human, None) }
    }

    pub fn give_to(&mut self, commander: Commander) {
        self.is_human = commander.is_human();
        self.has_held_human |= self.is_human;
        if let Commander::Computer(computer) = commander
            && self.computer.as_ref().is_none_or(|own| own.id != computer.id)
        {
            self.computer = Some(computer);
            self.memory = Value::Null;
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
        let memory = match self.is_human {
            true if self.missions.is_empty() && self.standing.is_empty() && self.intents.is_empty() => Value::Null,
            true => serde_json::json!(SavedHuman {
                missions: self.missions.clone(),
                aide: self.memory.clone(),
                standing: self.standing.clone(),
                intents: self.intents.clone()
            }),
            false => self.memory.clone(),
        };
        SavedPlayer { who: self.who().into(), memory }
    }

    /// The player is made anew from its memory, so a thought that is never acted on leaves no trace.
    pub(super) fn think(
        &self,
        battle: &Battle,
        aide_request: Option<AideRequest>,
        warnings: &mut Vec<String>,
    ) -> Option<Thought> {
        let seat = battle.seat()?;
        // An excerpt has no seed, and one that the enemy could guess would tell him where the mines go.
        let seed = if battle.record().is_excerpt() { Seed::fresh() } else { battle.record().seed() };
        let mut player = (self.computer.as_ref()?.factory)(battle, seat.side(), seed.for_computer());
        if !self.memory.is_null()
            && let Err(error) = player.remember(&self.memory)
        {
            warnings.push(format!("the computer starts afresh, as it cannot read its saved plan: {error}"));
        }
        let order = match aide_request {
            Some(AideRequest::Missions) => player.choose_for(&seat, &self.missions)?,
            Some(AideRequest::Hint) | None => player.choose(&seat),
        };
        let offers_to_resign = aide_request.is_none() && player.offers_to_resign(&seat);
        Some(Thought { order, reason: player.reason(), memory: player.memory(), offers_to_resign })
    }
}
