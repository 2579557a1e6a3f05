//! One battle on the server, and all that its guests may ask of it. Nobody is told of a change until it is on the disk.

mod news;
mod play;
mod requests;

use std::io;
use std::sync::Arc;

use adelante_engine::{ParkedBattle, Refusal, SideId, words};
use adelante_net::limits::MAX_CHAT_LETTERS;
use adelante_net::{BattleId, ChatLine, Edition, Pointer, RecentChat, ToClient, ToServer};
use tokio::sync::mpsc::Receiver;

use crate::folder::BattleFolder;
use crate::journal::{Entry, Journal, Stored, damaged};
use crate::seats::{Dismissal, Guest, Line, Role, Seats};
use crate::world_pool::WorldPool;
use play::{Play, Progress};

pub struct HostedBattle {
    id: BattleId,
    folder: BattleFolder,
    /// Absent only while it is on a world.
    parked: Option<ParkedBattle>,
    worlds: Arc<WorldPool>,
    progress: Progress,
    journal: Journal,
    seats: Seats,
    chat: RecentChat,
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
    pub fn load(worlds: Arc<WorldPool>, folder: BattleFolder, id: BattleId) -> io::Result<Self> {
        let (mut journal, Stored { record, editions, request, chat }) = Journal::open(&folder.file_of(id))?;
        let stored_steps = record.steps().len();
        let mut battle = worlds.library.resume(record).map_err(|_| damaged("its rules cannot take it up"))?;
        let mut progress = Progress::new(&battle, folder.save_of(id), stored_steps, editions, request);
        let mut seats = Seats::default();
        Play { battle: &mut battle, progress: &mut progress, journal: &mut journal, seats: &mut seats }
            .catch_up_with_rules()?;
        Ok(Self { id, folder, parked: Some(worlds.park(battle)), worlds, progress, journal, seats, chat })
    }

    pub fn join(&mut self, role: Role, known: Option<Edition>) -> Result<(Guest, Receiver<Line>), Dismissal> {
        let edition = self.progress.editions[role.index()];
        let whole = (known != Some(edition)).then(|| self.play(|play| play.whole_battle_for(role))).transpose();
        let whole =
            whole.map_err(|error| Dismissal::for_now(format!("The server cannot read the battle: {error}.")))?;
        let (guest, lines) = self.seats.admit(role)?;
        let side = role.side();
        let notes = side.map(|side| self.folder.notes(self.id, side)).unwrap_or_default();
        self.seats.tell(guest, &ToClient::Welcome { side, edition, chat: self.chat.clone(), notes });
        if let Some(whole) = whole {
            self.seats.tell(guest, &whole);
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
            (ToServer::Act { edition, action }, Role::Player(side)) => {
                self.play(|play| play.act(side, edition, action))?
            }
            (ToServer::ListRolls, _) => {
                let rolls = self.play(|play| play.listed_rolls())?;
                self.seats.tell(guest, &ToClient::Rolls(rolls));
            }
            (ToServer::Chat(text), Role::Player(side)) => self.say(side, &text)?,
            (ToServer::Pointer(pointer), Role::Player(side)) => self.point(side, pointer),
            (ToServer::Notes(notes), Role::Player(side)) => self.folder.keep_notes(self.id, side, &notes)?,
        }
        Ok(())
    }

    /// Puts the battle on a world for as long as some work takes. A panic loses both, and no other battle's.
    fn play<T>(&mut self, work: impl FnOnce(&mut Play) -> T) -> T {
        let mut battle = self.worlds.resume(self.parked.take().expect("it is parked between messages"));
        let Self { progress, journal, seats, .. } = self;
        let result = work(&mut Play { battle: &mut battle, progress, journal, seats });
        self.parked = Some(self.worlds.park(battle));
        result
    }

    fn say(&mut self, side: SideId, text: &str) -> Result<(), Failure> {
        self.journal.check_has_room()?;
        let text = text.trim();
        if !(1..=MAX_CHAT_LETTERS).contains(&text.chars().count()) {
            return refuse(format!("A line of chat has from 1 to {MAX_CHAT_LETTERS} letters."));
        }
        let line = ChatLine { side, text: words::printable(text, MAX_CHAT_LETTERS) };
        self.journal.append(&Entry::Chat(line.clone()))?;
        self.seats.tell_all(&ToClient::Chat(line.clone()));
        self.chat.add(line);
        Ok(())
    }

    /// While a side decides something in private, its pointer would show what.
    fn point(&self, side: SideId, pointer: Pointer) {
        let is_private = self.progress.pending.is_some_and(|it| it.side == side && it.is_private);
        if !is_private || pointer == Pointer::default() {
            self.seats.mention_to_others(Role::Player(side), &ToClient::Pointer(side, pointer));
        }
    }
}
