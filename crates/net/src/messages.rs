//! What a client and a server say to each other, as JSON.
//!
//! Each of the server's messages ends with a new line, and a long one comes in several frames.

use std::collections::VecDeque;

use adelante_engine::{HistoryUpdate, Order, PastRoll, Record, SideId, Thrower, UmpireAct};
use adelante_geometry::{Point, Segment};
use serde::{Deserialize, Serialize};

use crate::invitation::SeatKey;
use crate::limits::CHAT_LINES_KEPT;

/// Both ends must have the same, as each measures by its own rules. Raise the last number when a message, a rule or
/// the saved state changes between versions of the program.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+2");

/// Counts the news that one seat has had. Each seat has its own, so that it tells nothing of another's secret orders.
pub type Edition = u64;

/// A connection's first message. Every version's has a `version`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: String,
    pub key: SeatKey,
    /// What the client has already, after a lost connection.
    pub edition: Option<Edition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToServer {
    /// It is carried out only on the edition that it was meant for, so a repeated or stale one does nothing.
    Act {
        edition: Edition,
        action: Action,
    },
    /// Asks which rolls could be made again.
    ListRolls,
    Chat(String),
    Pointer(Pointer),
    /// A player's standing answers and orders of intent, to be given back unread when he next joins.
    Notes(String),
    /// `web/src/socket.js` sends this too.
    Ping,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Order(Order),
    Propose(Request),
    Agree,
    /// From the one who proposed it, this withdraws it.
    Decline,
}

/// What needs the other player's consent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Of so many of the asker's last orders. The other player is not asked about orders that he knows nothing of.
    Undo(usize),
    Concede,
    UmpiresAct(Order),
    /// To the moment after this step of the asker's excerpt.
    TakeBack(usize),
    /// By its place among [`ToClient::Rolls`].
    Reroll(usize),
}

impl Request {
    pub fn kind(&self) -> ProposalKind {
        match self {
            Self::Undo(_) => ProposalKind::Undo,
            Self::Concede => ProposalKind::Concession,
            Self::UmpiresAct(order) if UmpireAct::of(order).is_some_and(UmpireAct::is_grave) => {
                ProposalKind::GraveRuling
            }
            Self::UmpiresAct(_) | Self::TakeBack(_) | Self::Reroll(_) => ProposalKind::Ruling,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProposalKind {
    Undo,
    Concession,
    /// Something done by the umpire's hand.
    Ruling,
    /// One that shows secrets, which no general agreement covers.
    GraveRuling,
}

/// A request that is waiting for its answer. The battle stands still meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub by: SideId,
    pub kind: ProposalKind,
    /// What it would do, in the server's words.
    pub words: String,
}

/// In inches on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub at: Option<Point>,
    pub ruler: Option<Segment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// If the client lacks this edition, the whole battle follows.
    Welcome {
        /// Absent for an onlooker.
        side: Option<SideId>,
        edition: Edition,
        chat: RecentChat,
        notes: String,
    },
    News(Box<News>),
    /// A message has changed nothing. The edition is that of its action, if it had one.
    Refused {
        edition: Option<Edition>,
        why: String,
    },
    Rolls {
        /// Later news may overtake the list, whose places then mean other rolls.
        edition: Edition,
        /// The latest is first.
        rolls: Vec<ListedRoll>,
    },
    Chat(ChatLine),
    Pointer(SideId, Pointer),
    Present(Present),
    Pong,
    /// The connection is being closed. This is the same in every version.
    Dismissed {
        why: String,
        /// Whether it is no use trying again.
        is_final: bool,
    },
}

/// A change that is on the server's disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub edition: Edition,
    pub history: History,
    pub proposal: Option<Proposal>,
    /// What became of the last proposal, as a sentence.
    pub remark: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum History {
    Unchanged,
    Changed(HistoryUpdate),
    /// On joining, and when the secrets come out. It is an excerpt until the battle is over.
    Whole(Box<Record>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedRoll {
    pub thrower: Thrower,
    pub words: String,
}

impl From<&PastRoll> for ListedRoll {
    fn from(roll: &PastRoll) -> Self {
        Self { thrower: roll.call.request.thrower, words: roll.in_words() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub side: SideId,
    pub text: String,
}

/// The latest lines, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecentChat(pub VecDeque<ChatLine>);

impl RecentChat {
    pub fn add(&mut self, line: ChatLine) {
        if self.0.len() >= CHAT_LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }
}

/// Who is connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Present {
    pub sides: [bool; 2],
    pub onlookers: usize,
}
