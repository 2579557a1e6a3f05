//! Who is connected to a battle, and sending them messages without ever waiting for one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use adelante_engine::{SideId, Viewer};
use adelante_net::{Present, ToClient};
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

/// Oldest first. A connection ends when its outbox is dropped from here.
#[derive(Default)]
pub struct Seats(Vec<Seated>);

struct Seated {
    guest: Guest,
    outbox: Sender<Line>,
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
        self.0.push(Seated { guest, outbox });
        Ok((guest, lines))
    }

    pub fn remove(&mut self, guest: Guest) {
        self.0.retain(|seated| seated.guest != guest);
    }

    pub fn has(&self, guest: Guest) -> bool {
        self.guests().any(|other| other == guest)
    }

    pub fn count(&self, role: Role) -> usize {
        self.guests().filter(|guest| guest.role == role).count()
    }

    pub fn announce_who_is_present(&mut self) {
        let sides = SideId::BOTH.map(|side| self.count(Role::Player(side)) > 0);
        self.tell_all(&ToClient::Present(Present { sides, onlookers: self.count(Role::Onlooker) }));
    }

    pub fn tell(&mut self, guest: Guest, message: &ToClient) {
        self.send(message, |other| other == guest);
    }

    pub fn tell_role(&mut self, role: Role, message: &ToClient) {
        self.send(message, |guest| guest.role == role);
    }

    pub fn tell_all(&mut self, message: &ToClient) {
        self.send(message, |_| true);
    }

    /// For what is soon out of date. A connection that is behind goes without.
    pub fn mention_to_others(&self, speaker: Role, message: &ToClient) {
        let line = line_of(message);
        for Seated { guest, outbox } in &self.0 {
            if guest.role != speaker && outbox.capacity() > MAX_UNSENT_MESSAGES / 2 {
                _ = outbox.try_send(line.clone());
            }
        }
    }

    fn guests(&self) -> impl Iterator<Item = Guest> {
        self.0.iter().map(|seated| seated.guest)
    }

    fn send(&mut self, message: &ToClient, is_meant: impl Fn(Guest) -> bool) {
        if !self.guests().any(&is_meant) {
            return;
        }
        let line = line_of(message);
        self.0.retain(|Seated { guest, outbox }| !is_meant(*guest) || outbox.try_send(line.clone()).is_ok());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_who_does_not_read_is_dropped_and_the_rest_miss_nothing() {
        let mut seats = Seats::default();
        let (deaf, _unread) = seats.admit(Role::Onlooker).unwrap();
        let (keen, mut lines) = seats.admit(Role::Onlooker).unwrap();
        for _ in 0..=MAX_UNSENT_MESSAGES {
            assert!(seats.has(deaf));
            seats.tell_all(&ToClient::Pong);
            assert!(lines.try_recv().is_ok());
        }
        assert!(seats.has(keen) && !seats.has(deaf));
    }
}
