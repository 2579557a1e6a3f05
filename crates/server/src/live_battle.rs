//! One battle in memory: its queue of work, and when each of its guests is answered.
//!
//! A secret order takes its turn in the queue, so the wait for an answer could give it away. What needs only the seats
//! is therefore answered at once without queuing, and the rest after a fixed time.

use std::io::{self, ErrorKind};
use std::num::NonZeroU32;
use std::sync::Arc;

use adelante_net::{BattleId, Edition, ToClient, ToServer};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::mpsc::Receiver;
use tokio::sync::{Mutex, MutexGuard};
use tokio::task::spawn_blocking;
use tokio::time::{Duration, Instant, sleep_until};

use crate::folder::BattleFolder;
use crate::hosted::{HostedBattle, Reply};
use crate::limits::{ANSWER_DELAY, JOINS_AT_ONCE};
use crate::seats::{Dismissal, Guest, Line, Role, SharedSeats};
use crate::world_pool::WorldPool;

pub const FAULT: &str = "The server has failed on that, through a fault of its own. Open the link again to play on.";

pub struct LiveBattle {
    id: BattleId,
    worlds: Arc<WorldPool>,
    folder: BattleFolder,
    /// Absent until it is loaded, and again after any failure, as only its file is then to be trusted.
    hosted: Arc<Mutex<Option<HostedBattle>>>,
    seats: SharedSeats,
    /// One for each [`Role`].
    joins: [DefaultDirectRateLimiter; 3],
    /// One for each [`Role`], held by its [`Question`]. So no link can fill the queue, to hold up the others or to make
    /// its own work overrun the delay.
    turns: [Mutex<()>; 3],
}

/// A join or a message that needs the battle, from when its turn comes until it is answered.
struct Question<'a> {
    _turn: MutexGuard<'a, ()>,
    asked_at: Instant,
}

impl Question<'_> {
    async fn wait_out_delay(&self) {
        sleep_until(self.asked_at + delay_after(self.asked_at.elapsed())).await;
    }
}

/// A guest at his battle, and what is to be sent to him.
pub struct Visit {
    pub battle: Arc<LiveBattle>,
    pub guest: Guest,
    /// It goes ahead of the other lines, so that its place among them does not show when it was made.
    pub welcome: Vec<Line>,
    pub lines: Receiver<Line>,
}

impl LiveBattle {
    pub fn new(id: BattleId, worlds: Arc<WorldPool>, folder: BattleFolder) -> Self {
        let at_once = NonZeroU32::new(JOINS_AT_ONCE).expect("a link can be used");
        let quota = Quota::per_second(NonZeroU32::MIN).allow_burst(at_once);
        let joins = std::array::from_fn(|_| RateLimiter::direct(quota));
        Self {
            id,
            worlds,
            folder,
            hosted: Arc::default(),
            seats: SharedSeats::default(),
            joins,
            turns: Default::default(),
        }
    }

    pub async fn join(self: &Arc<Self>, role: Role, known: Option<Edition>) -> Result<Visit, Dismissal> {
        if self.joins[role.index()].check().is_err() {
            return Err(Dismissal::for_now("This link is being opened too often."));
        }
        let (guest, lines) = self.seats.lock().admit(role)?;
        let question = self.take_turn(role).await;
        let battle = self.clone();
        let welcoming = self.work(move |slot| {
            let hosted = match slot {
                Some(hosted) => hosted,
                None => slot.insert(battle.load()?),
            };
            let welcome = hosted.welcome(guest, known);
            welcome.map_err(|error| Dismissal::for_now(format!("The server cannot read the battle: {error}.")))
        });
        let welcome = welcoming.await.inspect_err(|_| self.leave(guest))?;
        question.wait_out_delay().await;
        Ok(Visit { battle: self.clone(), guest, welcome, lines })
    }

    pub fn leave(&self, guest: Guest) {
        self.seats.lock().leave(guest);
    }

    /// The guest's next message must wait until this returns, or its answer would show when the work was done.
    pub async fn receive(self: &Arc<Self>, guest: Guest, message: ToServer) -> Result<(), Dismissal> {
        match (message, guest.role) {
            (ToServer::Ping, _) => self.seats.lock().tell(guest, &ToClient::Pong),
            (message, Role::Onlooker) => {
                let edition = if let ToServer::Act { edition, .. } = message { Some(edition) } else { None };
                let refusal = ToClient::Refused { edition, why: "An onlooker can only watch.".into() };
                self.seats.lock().tell(guest, &refusal);
            }
            (ToServer::Pointer(pointer), Role::Player(side)) => self.seats.lock().show_pointer(side, pointer),
            (ToServer::Act { edition, action }, Role::Player(side)) => {
                self.answer(guest, move |hosted| hosted.act(guest, side, edition, action)).await?
            }
            (ToServer::ListRolls, Role::Player(_)) => {
                self.answer(guest, move |hosted| hosted.list_rolls(guest)).await?
            }
            (ToServer::Chat(text), Role::Player(side)) => {
                self.answer(guest, move |hosted| hosted.say(guest, side, &text)).await?
            }
            (ToServer::Notes(notes), Role::Player(side)) => {
                self.answer(guest, move |hosted| hosted.keep_notes(side, &notes)).await?
            }
        }
        Ok(())
    }

    fn load(&self) -> Result<HostedBattle, Dismissal> {
        let loaded = HostedBattle::load(self.worlds.clone(), self.folder.clone(), self.id, self.seats.clone());
        loaded.map_err(|error| unreadable(self.id, &error))
    }

    async fn answer(
        self: &Arc<Self>,
        guest: Guest,
        job: impl FnOnce(&mut HostedBattle) -> io::Result<Reply> + Send + 'static,
    ) -> Result<(), Dismissal> {
        let question = self.take_turn(guest.role).await;
        let id = self.id;
        let working = self.work(move |slot| {
            // It has failed meanwhile, and every connection is being closed.
            let Some(hosted) = slot else { return Ok(Reply::Done) };
            job(hosted).map_err(|error| {
                *slot = None;
                eprintln!("cannot keep battle {id}: {error}");
                Dismissal::for_now(format!("The server cannot store the battle: {error}."))
            })
        });
        match working.await? {
            Reply::Done => {}
            Reply::DelayedSilence => question.wait_out_delay().await,
            Reply::Delayed { to, line } => {
                question.wait_out_delay().await;
                self.seats.lock().send(&line, |guest| to.contains(&guest));
            }
        }
        Ok(())
    }

    async fn take_turn(&self, role: Role) -> Question<'_> {
        let turn = self.turns[role.index()].lock().await;
        Question { _turn: turn, asked_at: Instant::now() }
    }

    /// Waits until the battle is free, and then runs on a thread that may block.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&mut Option<HostedBattle>) -> Result<T, Dismissal> + Send + 'static,
    ) -> Result<T, Dismissal> {
        let mut slot = self.hosted.clone().lock_owned().await;
        let in_use = self.clone();
        let working = spawn_blocking(move || {
            // A panic drops it, and its other guests then connect again to what is on the disk.
            let mut hosted = slot.take();
            let result = job(&mut hosted);
            *slot = hosted;
            drop(in_use);
            result
        });
        working.await.unwrap_or_else(|_| Err(Dismissal::for_good(FAULT)))
    }
}

/// Work that overruns the delay is answered at double the time, so that it too shows little of how long it took.
fn delay_after(work: Duration) -> Duration {
    let mut delay = ANSWER_DELAY;
    while delay <= work {
        delay *= 2;
    }
    delay
}

pub fn unreadable(id: BattleId, error: &io::Error) -> Dismissal {
    eprintln!("cannot open battle {id}: {error}");
    let why = format!("The server cannot open the battle: {error}.");
    if error.kind() == ErrorKind::InvalidData { Dismissal::for_good(why) } else { Dismissal::for_now(why) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_comes_after_a_fifth_of_a_second_doubled_as_often_as_the_work_needs() {
        let delays = [0, 3, 199, 201, 399, 401].map(|work| delay_after(Duration::from_millis(work)).as_millis());
        assert_eq!(delays, [200, 200, 200, 400, 400, 800]);
    }
}
