//! A client's side of the conversation. It has no socket: it is told what one has heard, and asked what to send.

use std::collections::VecDeque;

use adelante_engine::{SideId, words};
use serde::{Deserialize, Serialize};

use crate::invitation::SeatKey;
use crate::messages::*;

/// In letters. A server's sentences are shown in notices and terminals.
const LONGEST_SENTENCE: usize = 1000;

/// What a socket reports. It connects again by itself, until it is dropped.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum SocketEvent {
    Opened,
    Frame(String),
    /// With a sentence on why, if that is known.
    Lost(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Connection {
    /// With a sentence on what went wrong, once something has.
    Trying(Option<String>),
    Open,
    /// For good, and why.
    Ended(String),
}

pub struct Refused {
    /// Absent if it was some other message.
    pub action: Option<Action>,
    pub why: String,
}

pub struct Client {
    key: SeatKey,
    connection: Connection,
    /// The start of a message whose end is yet to come.
    partial: String,
    outbox: Vec<String>,

    side: Option<SideId>,
    notes: String,
    /// News waits here until the table is ready to play it out.
    inbox: VecDeque<News>,
    received: Option<Edition>,
    /// The edition of the last news that was taken from the inbox, and its proposal.
    shown: Edition,
    proposal: Option<Proposal>,
    unconfirmed: Option<Action>,
    refusals: Vec<Refused>,

    rolls: Option<Vec<ListedRoll>>,
    chat: RecentChat,
    lines_heard: usize,
    pointers: [Pointer; 2],
    present: Present,
}

impl Client {
    pub fn new(key: SeatKey) -> Self {
        Self {
            key,
            connection: Connection::Trying(None),
            partial: String::new(),
            outbox: Vec::new(),
            side: None,
            notes: String::new(),
            inbox: VecDeque::new(),
            received: None,
            shown: 0,
            proposal: None,
            unconfirmed: None,
            refusals: Vec::new(),
            rolls: None,
            chat: RecentChat::default(),
            lines_heard: 0,
            pointers: Default::default(),
            present: Present::default(),
        }
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Absent for an onlooker. It is known by the time of the first news.
    pub fn side(&self) -> Option<SideId> {
        self.side
    }

    /// What the server was keeping for this seat when it joined.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// The action that the server has yet to answer.
    pub fn unconfirmed(&self) -> Option<&Action> {
        self.unconfirmed.as_ref()
    }

    /// Absent until they have been asked for and have come.
    pub fn rolls(&self) -> Option<&[ListedRoll]> {
        self.rolls.as_deref()
    }

    pub fn chat(&self) -> &VecDeque<ChatLine> {
        &self.chat.0
    }

    /// How many lines have come since it joined.
    pub fn lines_heard(&self) -> usize {
        self.lines_heard
    }

    pub fn pointer(&self, side: SideId) -> Pointer {
        self.pointers[side.index()]
    }

    pub fn present(&self) -> Present {
        self.present
    }

    pub fn waiting_news(&self) -> &VecDeque<News> {
        &self.inbox
    }

    /// The caller must apply it to its battle. It settles any action that was unconfirmed, one way or the other.
    pub fn next_news(&mut self) -> Option<News> {
        let mut news = self.inbox.pop_front()?;
        news.remark = news.remark.as_deref().map(sentence);
        self.shown = news.edition;
        self.proposal.clone_from(&news.proposal);
        self.unconfirmed = None;
        self.rolls = None;
        Some(news)
    }

    /// It is sent again after a lost connection, unless the server has had it.
    pub fn act(&mut self, action: Action) {
        self.send(&ToServer::Act { edition: self.shown, action: action.clone() });
        self.unconfirmed = Some(action);
    }

    /// It is dropped if there is no connection.
    pub fn send(&mut self, message: &ToServer) {
        if self.connection == Connection::Open {
            self.write(message);
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox)
    }

    pub fn take_refusals(&mut self) -> Vec<Refused> {
        std::mem::take(&mut self.refusals)
    }

    /// Gives the connection up. Its socket should be dropped.
    pub fn end(&mut self, why: &str) {
        self.disconnect(Connection::Ended(sentence(why)));
        self.inbox.clear();
        self.unconfirmed = None;
    }

    pub fn handle(&mut self, event: SocketEvent) {
        match (event, &self.connection) {
            (_, Connection::Ended(_)) => {}
            (SocketEvent::Opened, _) => {
                self.partial.clear();
                self.outbox.clear();
                self.write(&Hello { version: VERSION.into(), key: self.key, edition: self.received });
            }
            (SocketEvent::Frame(frame), _) => self.read(&frame),
            // The server has said why.
            (SocketEvent::Lost(None), Connection::Trying(Some(_))) => {}
            (SocketEvent::Lost(why), _) => {
                let why = why.as_deref().unwrap_or("The server cannot be reached.");
                self.disconnect(Connection::Trying(Some(sentence(why))));
            }
        }
    }

    fn write(&mut self, message: &impl Serialize) {
        self.outbox.push(serde_json::to_string(message).expect("a message is plain data"));
    }

    fn disconnect(&mut self, connection: Connection) {
        self.connection = connection;
        self.outbox.clear();
        self.pointers = Default::default();
        self.present = Present::default();
    }

    fn read(&mut self, frame: &str) {
        self.partial += frame;
        if !frame.ends_with('\n') {
            return;
        }
        match serde_json::from_str(&std::mem::take(&mut self.partial)) {
            Ok(message) => self.receive(message),
            Err(error) => self.end(&format!("The server has sent something that cannot be read: {error}.")),
        }
    }

    fn receive(&mut self, message: ToClient) {
        match message {
            ToClient::Welcome { side, edition, chat, notes } => {
                self.connection = Connection::Open;
                self.side = side;
                self.notes = notes;
                if self.received.is_some() && self.chat != chat {
                    self.lines_heard += 1;
                }
                self.chat = chat;
                if let Some(action) = self.unconfirmed.clone().filter(|_| edition == self.shown) {
                    self.act(action);
                }
            }
            ToClient::News(news) => {
                self.received = Some(news.edition);
                self.inbox.push_back(*news);
            }
            // The news that made it stale has settled it already.
            ToClient::Refused { edition: Some(edition), .. } if Some(edition) != self.received => {}
            ToClient::Refused { edition, why } => {
                let action = self.unconfirmed.take_if(|_| edition.is_some());
                self.refusals.push(Refused { action, why: sentence(&why) });
            }
            ToClient::Rolls { edition, rolls } if edition == self.shown => self.rolls = Some(rolls),
            ToClient::Rolls { .. } => {}
            ToClient::Chat(line) => {
                self.chat.add(line);
                self.lines_heard += 1;
            }
            ToClient::Pointer(side, pointer) => self.pointers[side.index()] = pointer,
            ToClient::Present(present) => {
                self.present = present;
                for side in SideId::BOTH.into_iter().filter(|side| !present.sides[side.index()]) {
                    self.pointers[side.index()] = Pointer::default();
                }
            }
            ToClient::Pong => {}
            ToClient::Dismissed { why, is_final: true } => self.end(&why),
            ToClient::Dismissed { why, is_final: false } => self.disconnect(Connection::Trying(Some(sentence(&why)))),
        }
    }
}

fn sentence(text: &str) -> String {
    words::printable(text.trim(), LONGEST_SENTENCE)
}
