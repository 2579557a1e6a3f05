//! Who is connected to a battle, and sending them messages without ever waiting for one.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adelante_engine::{SideId, Viewer};
use adelante_net::{Pointer, Present, ToClient};
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::limits::{MAX_CONNECTIONS_TO_A_SIDE, MAX_ONLOOKERS, MAX_UNSENT_MESSAGES};

/// What a link gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player(SideId),
    Onlooker,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Player(SideId::First), Self::Player(SideId::Second), Self::Onlooker];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.side().map_or(SideId::BOTH.len(), SideId::index)
    }

    pub fn side(self) -> Option<SideId> {
        if let Self::Player(side) = self { Some(side) } else { None }
    }

    pub fn viewer(self) -> Viewer {
        self.side().map_or(Viewer::Public, Viewer::Side)
    }
}

/// A message as it is sent.
pub type Line = Arc<str>;

pub fn line_of(message: &ToClient) -> Line {
    (serde_json::to_string(message).expect("a message is plain data") + "\n").into()
}

/// Why a connection is to be closed.
#[derive(Debug)]
pub struct Dismissal {
    why: String,
    is_final: bool,
}

impl Dismissal {
    pub fn for_now(why: impl Into<String>) -> Self {
        Self { why: why.into(), is_final: false }
    }

    pub fn for_good(why: impl Into<String>) -> Self {
        Self { why: why.into(), is_final: true }
    }

    pub fn message(self) -> ToClient {
        ToClient::Dismissed { why: self.why, is_final: self.is_final }
    }
}

/// One connection.
#[derive(Clone, Copy, PartialEq)]
pub struct Guest {
    number: u64,
    pub role: Role,
}

/// Its lock is apart from the battle's, and is never held while the rules run or the disk is written.
#[derive(Clone, Default)]
pub struct SharedSeats(Arc<Mutex<Seats>>);

impl SharedSeats {
    pub fn lock(&self) -> MutexGuard<'_, Seats> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Seats {
    /// Oldest first. A connection ends when its outbox is dropped from here.
    seated: Vec<Seated>,
    /// The side that is deciding something in private. Its pointer would show what.
    pub in_private: Option<SideId>,
}

struct Seated {
    guest: Guest,
    outbox: Sender<Line>,
    /// Whether his welcome has been made. It holds all earlier news and chat, so he is sent none of those until then.
    is_following: bool,
}

impl Seats {
    pub fn admit(&mut self, role: Role) -> Result<(Guest, Receiver<Line>), Dismissal> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        if role == Role::Onlooker && self.count(role) >= MAX_ONLOOKERS {
            return Err(Dismissal::for_now(format!(
                "The battle has {MAX_ONLOOKERS} onlookers, which is all that it may."
            )));
        }
        let oldest = self.guests().find(|guest| guest.role == role);
        if role != Role::Onlooker
            && self.count(role) >= MAX_CONNECTIONS_TO_A_SIDE
            && let Some(oldest) = oldest
        {
            let why = format!("This link has been opened in {MAX_CONNECTIONS_TO_A_SIDE} other places since.");
            self.tell(oldest, &Dismissal::for_good(why).message());
            self.remove(oldest);
        }
        let guest = Guest { number: NEXT.fetch_add(1, Ordering::Relaxed), role };
        let (outbox, lines) = mpsc::channel(MAX_UNSENT_MESSAGES);
        self.seated.push(Seated { guest, outbox, is_following: false });
        self.announce_who_is_present();
        Ok((guest, lines))
    }

    pub fn start_following(&mut self, guest: Guest) {
        if let Some(seated) = self.seated.iter_mut().find(|seated| seated.guest == guest) {
            seated.is_following = true;
        }
    }

    pub fn leave(&mut self, guest: Guest) {
        self.remove(guest);
        self.announce_who_is_present();
    }

    pub fn close_all(&mut self) {
        self.seated.clear();
    }

    pub fn followers(&self) -> Vec<Guest> {
        self.seated.iter().filter(|seated| seated.is_following).map(|seated| seated.guest).collect()
    }

    pub fn tell(&mut self, guest: Guest, message: &ToClient) {
        self.send(&line_of(message), |other| other == guest);
    }

    pub fn send(&mut self, line: &Line, is_meant: impl Fn(Guest) -> bool) {
        self.seated.retain(|seated| !is_meant(seated.guest) || seated.outbox.try_send(line.clone()).is_ok());
    }

    /// It is soon out of date, so a connection that is behind goes without.
    pub fn show_pointer(&self, side: SideId, pointer: Pointer) {
        if self.in_private == Some(side) && pointer != Pointer::default() {
            return;
        }
        let line = line_of(&ToClient::Pointer(side, pointer));
        for Seated { guest, outbox, .. } in &self.seated {
            if guest.role != Role::Player(side) && outbox.capacity() > MAX_UNSENT_MESSAGES / 2 {
                _ = outbox.try_send(line.clone());
            }
        }
    }

    fn announce_who_is_present(&mut self) {
        let sides = SideId::BOTH.map(|side| self.count(Role::Player(side)) > 0);
        let present = Present { sides, onlookers: self.count(Role::Onlooker) };
        self.send(&line_of(&ToClient::Present(present)), |_| true);
    }

    fn remove(&mut self, guest: Guest) {
        self.seated.retain(|seated| seated.guest != guest);
    }

    fn count(&self, role: Role) -> usize {
        self.guests().filter(|guest| guest.role == role).count()
    }

    fn guests(&self) -> impl Iterator<Item = Guest> {
        self.seated.iter().map(|seated| seated.guest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_who_does_not_read_is_dropped_and_the_rest_miss_nothing() {
        let mut seats = Seats::default();
        let (deaf, mut unread) = seats.admit(Role::Onlooker).unwrap();
        let (keen, mut lines) = seats.admit(Role::Onlooker).unwrap();
        while unread.try_recv().is_ok() || lines.try_recv().is_ok() {}
        for _ in 0..=MAX_UNSENT_MESSAGES {
            assert!(seats.guests().eq([deaf, keen]));
            seats.send(&line_of(&ToClient::Pong), |_| true);
            assert!(lines.try_recv().is_ok());
        }
        assert!(seats.guests().eq([keen]));
    }
}
