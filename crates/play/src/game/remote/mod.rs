//! A battle that a server holds. Previews are made here, on the seat's excerpt, and the table changes only on its news.

mod news;
mod requests;
mod sending;

use std::collections::VecDeque;

use adelante_engine::{Order, Refusal, SavedPlayer, SideId};
use adelante_net::limits::MAX_MESSAGE_BYTES;
use adelante_net::{Client, Connection, History, Pointer, ToServer};

use super::Game;
use super::player_slot::PlayerSlot;
use crate::lobby::{Commander, HUMAN, Lobby};
use sending::Sent;
pub(super) use sending::Source;

pub(super) struct Remote {
    client: Client,
    sent: Option<Sent>,
    /// Orders that follow from that one, to be sent once it is confirmed.
    queued: VecDeque<Order>,
    /// The player's orders that were last undone, earliest first.
    undone: Vec<Order>,
    /// Whether he has agreed to all that the other does as umpire, until play goes on.
    trusts_umpire: bool,
    /// What the server has of his standing answers and orders of intent, and the edition that this was true of.
    notes: String,
    notes_edition: u64,
    interruptions: u32,
    /// Absent until he chooses.
    shares_pointer: Option<bool>,
}

impl Game {
    /// The client's first news must be waiting. The error reads as the end of a sentence.
    pub fn joined(lobby: &Lobby, mut client: Client) -> Result<Self, String> {
        let Some(History::Whole(record)) = client.next_news().map(|news| news.history) else {
            return Err("the server has not sent the battle".into());
        };
        let battle = news::resume(&lobby.library, *record)?;
        let memory: serde_json::Value = serde_json::from_str(client.notes()).unwrap_or_default();
        let slots = SideId::BOTH.map(|side| match client.side() == Some(side) {
            true => PlayerSlot::new(
                lobby,
                Commander::Human,
                Some(SavedPlayer { who: HUMAN.into(), memory: memory.clone() }),
            ),
            false => PlayerSlot::far_away(lobby),
        });
        let mut game = Self::on(battle, slots);
        game.remote = Some(Remote {
            client,
            sent: None,
            queued: VecDeque::new(),
            undone: Vec::new(),
            trusts_umpire: false,
            notes: memory.to_string(),
            notes_edition: 0,
            interruptions: 0,
            shares_pointer: None,
        });
        game.forget_missing_units();
        game.refresh();
        game.recap();
        Ok(game)
    }

    pub fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    pub fn client(&self) -> Option<&Client> {
        self.remote.as_ref().map(|remote| &remote.client)
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        self.remote.as_mut().map(|remote| &mut remote.client)
    }

    /// Whether an order or a request has yet to be confirmed, or answered.
    pub fn awaits_server(&self) -> bool {
        self.client().is_some_and(|client| client.unconfirmed().is_some() || client.proposal().is_some())
    }

    /// The side that is played at this end of the link.
    pub(super) fn seat(&self) -> Result<SideId, Refusal> {
        let client = self.client().ok_or("The battle is not played over a link.")?;
        match client.connection() {
            Connection::Ended(why) => Err(why.as_str().into()),
            _ => client.side().ok_or_else(|| "An onlooker can only watch.".into()),
        }
    }

    /// Differs whenever orders that are being given unasked must stop: one has been lost, or the other player has
    /// changed the table by hand.
    pub fn interruptions(&self) -> u32 {
        self.remote.as_ref().map_or(0, |remote| remote.interruptions)
    }

    /// Has the server keep the player's standing answers and orders of intent, if they have changed.
    pub fn send_notes(&mut self) {
        let Ok(side) = self.seat() else { return };
        let Some(remote) = &mut self.remote else { return };
        if remote.notes_edition == self.edition || *remote.client.connection() != Connection::Open {
            return;
        }
        remote.notes_edition = self.edition;
        let notes = self.slots[side.index()].saved().memory.to_string();
        let message = ToServer::Notes(notes.clone());
        // Those of a vast army last only as long as the window.
        if notes != remote.notes && serde_json::json!(message).to_string().len() <= MAX_MESSAGE_BYTES {
            remote.client.send(&message);
            remote.notes = notes;
        }
    }

    /// A side that may hide things on the table does not unless its player chooses to, since where he looks would give them away.
    pub fn shares_pointer(&self) -> bool {
        let Ok(side) = self.seat() else { return false };
        let choice = self.remote.as_ref().and_then(|remote| remote.shares_pointer);
        choice.unwrap_or(!self.view.scene.hides_things[side.index()])
    }

    pub fn share_pointer(&mut self, shares: bool) {
        if let Some(remote) = &mut self.remote {
            remote.shares_pointer = Some(shares);
        }
    }

    /// Those of the players at other screens.
    pub fn other_pointers(&self) -> Vec<(SideId, Pointer)> {
        let Some(client) = self.client().filter(|_| self.review.is_none()) else { return Vec::new() };
        let others = SideId::BOTH.into_iter().filter(|side| client.side() != Some(*side));
        others.map(|side| (side, client.pointer(side))).collect()
    }
}
