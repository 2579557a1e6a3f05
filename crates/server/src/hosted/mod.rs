//! One battle on the server, and all that its guests may ask of it. Nobody is told of a change until it is on the disk.

mod news;
mod requests;

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use adelante_engine::{Battle, Excerpter, Library, Order, Refusal, SideId, UmpireAct, Value, words};
use adelante_net::limits::{CHAT_LINES_KEPT, MAX_CHAT_LETTERS, MAX_WAYPOINTS};
use adelante_net::{Action, BattleId, ChatLine, Edition, Pointer, Request, ToClient, ToServer};
use tokio::sync::mpsc::Receiver;

use crate::folder::BattleFolder;
use crate::journal::{Entry, Journal, OpenRequest, damaged};
use crate::limits::MAX_JOURNAL_BYTES;
use crate::seats::{Dismissal, Guest, Line, Role, Seats};

pub struct HostedBattle {
    battle: Battle,
    journal: Journal,
    /// Where it is saved once it is over.
    save_path: PathBuf,
    /// How many steps the journal has.
    stored_steps: usize,
    /// One of each for each [`Role`].
    excerpters: [Excerpter; 3],
    editions: [Edition; 3],
    request: Option<OpenRequest>,
    chat: VecDeque<ChatLine>,
    notes: [serde_json::Value; 2],
    pub seats: Seats,
}

/// Why a message has come to nothing.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Failure> {
    Err(Refusal(why.into()).into())
}

impl HostedBattle {
    pub fn load(library: &Library, folder: &BattleFolder, id: BattleId) -> io::Result<Self> {
        let (journal, mut record, entries) = Journal::open(&folder.file_of(id))?;
        let mut editions = [0; 3];
        let mut request = None;
        let mut chat = VecDeque::new();
        let mut notes: [serde_json::Value; 2] = Default::default();
        for entry in entries {
            match entry {
                Entry::Change { editions: new_editions, history, request: new_request } => {
                    history.map_or(Ok(()), |history| record.apply(history)).map_err(damaged)?;
                    editions = new_editions;
                    request = new_request;
                }
                Entry::Chat(line) => add_line(&mut chat, line),
                Entry::Notes(side, kept) => notes[side.index()] = kept,
            }
        }
        let stored_steps = record.steps().len();
        let battle = library.resume(record).map_err(|_| damaged("its rules cannot take it up"))?;
        let mut hosted = Self {
            excerpters: Role::ALL.map(|role| Excerpter::new(&battle, news::eyes_of(role, &battle))),
            battle,
            journal,
            save_path: folder.save_of(id),
            stored_steps,
            editions,
            request,
            chat,
            notes,
            seats: Seats::default(),
        };
        // A corrected rule may no longer ask what the old one was asking, and then the battle has gone on.
        if hosted.battle.history().len() > stored_steps {
            hosted.request = None;
            hosted.publish(news::Change::for_all(stored_steps, None))?;
        }
        hosted.save_if_over();
        Ok(hosted)
    }

    pub fn join(&mut self, role: Role, known: Option<Edition>) -> Result<(Guest, Receiver<Line>), Dismissal> {
        let (guest, lines) = self.seats.admit(role)?;
        let side = role.side();
        let edition = self.editions[role.index()];
        let notes = side.map(|side| self.notes[side.index()].clone()).unwrap_or_default();
        self.seats.tell(guest, &ToClient::Welcome { side, edition, chat: self.chat.clone().into(), notes });
        if known != Some(edition) {
            self.seats.tell(guest, &self.whole_battle_for(role));
        }
        self.seats.announce_who_is_present();
        Ok((guest, lines))
    }

    pub fn leave(&mut self, guest: Guest) {
        self.seats.remove(guest);
        self.seats.announce_who_is_present();
    }

    /// After an error, the battle may be ahead of its file, and must be loaded again.
    pub fn receive(&mut self, guest: Guest, message: ToServer) -> io::Result<()> {
        if !self.seats.has(guest) {
            return Ok(());
        }
        let edition = if let ToServer::Act { edition, .. } = message { Some(edition) } else { None };
        match self.obey(guest, message) {
            Ok(()) => {}
            Err(Failure::Refused(Refusal(why))) => self.seats.tell(guest, &ToClient::Refused { edition, why }),
            Err(Failure::Disk(error)) => return Err(error),
        }
        Ok(())
    }

    fn obey(&mut self, guest: Guest, message: ToServer) -> Result<(), Failure> {
        match (message, guest.role) {
            (ToServer::Ping, _) => self.seats.tell(guest, &ToClient::Pong),
            (_, Role::Onlooker) => return refuse("An onlooker can only watch."),
            (ToServer::Act { edition, action }, Role::Player(side)) => self.act(side, edition, action)?,
            (ToServer::ListRolls, _) => self.seats.tell(guest, &ToClient::Rolls(self.listed_rolls())),
            (ToServer::Chat(text), Role::Player(side)) => self.say(side, &text)?,
            (ToServer::Pointer(pointer), Role::Player(side)) => self.point(side, pointer),
            (ToServer::Notes(notes), Role::Player(side)) => {
                self.check_has_room()?;
                self.journal.append(&Entry::Notes(side, notes.clone()))?;
                self.notes[side.index()] = notes;
            }
        }
        Ok(())
    }

    fn act(&mut self, side: SideId, edition: Edition, action: Action) -> Result<(), Failure> {
        if edition != self.editions[side.index()] {
            return refuse("The battle has moved on since.");
        }
        if self.battle.outcome().is_some() {
            return refuse("The battle is over.");
        }
        match (action, self.request.clone()) {
            (Action::Order(_) | Action::Propose(_), Some(_)) => refuse("A request is waiting for its answer."),
            (Action::Agree | Action::Decline, None) => refuse("Nothing has been asked."),
            (Action::Order(order), None) => self.give_order(side, order),
            (Action::Propose(request), None) => {
                if request != Request::Concede {
                    self.check_has_room()?;
                }
                self.propose(side, request)
            }
            (Action::Agree, Some(open)) if open.by == side => refuse("That is for the other player to answer."),
            (Action::Agree, Some(open)) => self.grant(open),
            (Action::Decline, Some(open)) => self.drop_request(side, &open),
        }
    }

    fn give_order(&mut self, side: SideId, order: Order) -> Result<(), Failure> {
        self.check_has_room()?;
        if UmpireAct::of(&order).is_some() || order == Order::CONCESSION {
            return refuse("That needs the other player's consent.");
        }
        self.check_is_sane(&order)?;
        self.battle.submit_from(side, order, None)?;
        Ok(self.publish(news::Change::for_those_who_notice(self.stored_steps))?)
    }

    /// The rules trust an order's ids, and find a route for every waypoint.
    fn check_is_sane(&self, order: &Order) -> Result<(), Refusal> {
        let is_too_long =
            |value: &Value| matches!(value, Value::Path { waypoints, .. } if waypoints.len() > MAX_WAYPOINTS);
        if order.values.iter().any(is_too_long) {
            return Err(format!("A move may have at most {MAX_WAYPOINTS} waypoints.").into());
        }
        self.battle.id_bounds().check(order).map_err(|problem| format!("That is no possible order: {problem}.").into())
    }

    fn check_has_room(&self) -> Result<(), Refusal> {
        if self.journal.bytes() < MAX_JOURNAL_BYTES {
            return Ok(());
        }
        Err(format!(
            "The battle has filled its {} MB on the server, and can only be conceded.",
            MAX_JOURNAL_BYTES >> 20
        )
        .into())
    }

    fn say(&mut self, side: SideId, text: &str) -> Result<(), Failure> {
        self.check_has_room()?;
        let text = text.trim();
        if !(1..=MAX_CHAT_LETTERS).contains(&text.chars().count()) {
            return refuse(format!("A line of chat has from 1 to {MAX_CHAT_LETTERS} letters."));
        }
        let line = ChatLine { side, text: words::printable(text, MAX_CHAT_LETTERS) };
        self.journal.append(&Entry::Chat(line.clone()))?;
        self.seats.tell_all(&ToClient::Chat(line.clone()));
        add_line(&mut self.chat, line);
        Ok(())
    }

    /// While a side decides something in private, its pointer would show what.
    fn point(&self, side: SideId, pointer: Pointer) {
        let is_private = self.battle.pending_decision().is_some_and(|it| it.side == side && it.is_private);
        let is_shown = !is_private || pointer == Pointer::default();
        if is_shown && self.battle.id_bounds().check(&pointer).is_ok() {
            self.seats.mention_to_others(Role::Player(side), &ToClient::Pointer(side, pointer));
        }
    }
}

fn add_line(chat: &mut VecDeque<ChatLine>, line: ChatLine) {
    if chat.len() >= CHAT_LINES_KEPT {
        chat.pop_front();
    }
    chat.push_back(line);
}
