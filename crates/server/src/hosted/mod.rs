//! One battle on the server, and all that its guests may ask of it. Nobody is told of a change until it is on the disk.

mod news;
mod play;
mod requests;

use std::io;
use std::sync::Arc;

use adelante_engine::{ParkedBattle, Refusal, SideId, words};
use adelante_net::limits::MAX_CHAT_LETTERS;
use adelante_net::{Action, BattleId, ChatLine, Edition, RecentChat, ToClient};

use crate::folder::BattleFolder;
use crate::journal::{Entry, Journal, Stored, damaged};
use crate::seats::{Guest, Line, SharedSeats, line_of};
use crate::world_pool::WorldPool;
use play::{Play, Progress};

/// After an error in answering a message it may be ahead of its file, and must be loaded again.
pub struct HostedBattle {
    id: BattleId,
    folder: BattleFolder,
    /// Absent only while it is on a world.
    parked: Option<ParkedBattle>,
    worlds: Arc<WorldPool>,
    progress: Progress,
    journal: Journal,
    seats: SharedSeats,
    chat: RecentChat,
}

/// What remains to be done about a message, once the battle is free for the next.
pub enum Reply {
    /// Any change has been told already.
    Done,
    /// It is sent after a fixed time, which hides how long the battle was busy.
    Delayed { to: Vec<Guest>, line: Line },
    /// There is no answer, but the guest's next message waits as long as for one.
    DelayedSilence,
}

impl Reply {
    fn delayed(guest: Guest, message: &ToClient) -> Self {
        Self::Delayed { to: vec![guest], line: line_of(message) }
    }

    fn after_failure(guest: Guest, edition: Option<Edition>, failure: Failure) -> io::Result<Self> {
        match failure {
            Failure::Refused(Refusal(why)) => Ok(Self::delayed(guest, &ToClient::Refused { edition, why })),
            Failure::Disk(error) => Err(error),
        }
    }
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
    pub fn load(worlds: Arc<WorldPool>, folder: BattleFolder, id: BattleId, seats: SharedSeats) -> io::Result<Self> {
        let (mut journal, Stored { record, editions, request, chat }) = Journal::open(&folder.file_of(id))?;
        let stored_steps = record.steps().len();
        let mut battle = worlds.library.resume(record).map_err(|_| damaged("its rules cannot take it up"))?;
        let mut progress = Progress::new(&battle, folder.save_of(id), stored_steps, editions, request);
        Play { battle: &mut battle, progress: &mut progress, journal: &mut journal, seats: &seats }
            .catch_up_with_rules()?;
        // It keeps its history for the welcome that comes next.
        Ok(Self { id, folder, parked: Some(worlds.park(battle)), worlds, progress, journal, seats, chat })
    }

    /// What a guest lacks of the battle and its chat. From now on he is told of each change.
    pub fn welcome(&mut self, guest: Guest, known: Option<Edition>) -> io::Result<Vec<Line>> {
        let edition = self.progress.editions[guest.role.index()];
        let side = guest.role.side();
        let notes = side.map(|side| self.folder.notes(self.id, side)).unwrap_or_default();
        let mut lines = vec![line_of(&ToClient::Welcome { side, edition, chat: self.chat.clone(), notes })];
        if known == Some(edition) {
            self.forget_history();
        } else {
            lines.push(line_of(&self.play(|play| play.whole_battle_for(guest.role))?));
        }
        self.seats.lock().start_following(guest);
        Ok(lines)
    }

    pub fn act(&mut self, guest: Guest, side: SideId, edition: Edition, action: Action) -> io::Result<Reply> {
        match self.play(|play| play.act(side, edition, action)) {
            Ok(()) => Ok(Reply::Done),
            Err(failure) => Reply::after_failure(guest, Some(edition), failure),
        }
    }

    pub fn list_rolls(&mut self, guest: Guest) -> io::Result<Reply> {
        let rolls = self.play(|play| play.listed_rolls())?;
        let edition = self.progress.editions[guest.role.index()];
        Ok(Reply::delayed(guest, &ToClient::Rolls { edition, rolls }))
    }

    pub fn say(&mut self, guest: Guest, side: SideId, text: &str) -> io::Result<Reply> {
        match self.keep_chat(side, text) {
            Ok(said) => {
                // Anyone who is welcomed later finds it in his welcome.
                let to = self.seats.lock().followers();
                Ok(Reply::Delayed { to, line: line_of(&ToClient::Chat(said)) })
            }
            Err(failure) => Reply::after_failure(guest, None, failure),
        }
    }

    pub fn keep_notes(&self, side: SideId, notes: &str) -> io::Result<Reply> {
        self.folder.keep_notes(self.id, side, notes)?;
        // In his own go the enemy gives no orders, and his next one should not be kept waiting.
        let is_his_go = self.progress.pending.is_some_and(|pending| pending.side == side);
        Ok(if is_his_go { Reply::Done } else { Reply::DelayedSilence })
    }

    fn keep_chat(&mut self, side: SideId, text: &str) -> Result<ChatLine, Failure> {
        self.journal.check_has_room()?;
        let text = text.trim();
        if !(1..=MAX_CHAT_LETTERS).contains(&text.chars().count()) {
            return refuse(format!("A line of chat has from 1 to {MAX_CHAT_LETTERS} letters."));
        }
        let line = ChatLine { side, text: words::printable(text, MAX_CHAT_LETTERS) };
        self.journal.append(&Entry::Chat(line.clone()))?;
        self.chat.add(line.clone());
        Ok(line)
    }

    /// Puts the battle on a world for as long as some work takes. A panic loses both, and no other battle's.
    fn play<T>(&mut self, work: impl FnOnce(&mut Play) -> T) -> T {
        let mut battle = self.worlds.resume(self.parked.take().expect("it is parked between messages"));
        let Self { progress, journal, seats, .. } = self;
        let result = work(&mut Play { battle: &mut battle, progress, journal, seats });
        self.parked = Some(self.worlds.park(battle));
        self.forget_history();
        result
    }

    /// The journal has all of it.
    fn forget_history(&mut self) {
        self.parked.as_mut().expect("it is parked between messages").forget_history();
    }
}

impl Drop for HostedBattle {
    /// Its guests connect again, and so catch up with whatever is on the disk.
    fn drop(&mut self) {
        self.seats.lock().close_all();
    }
}
