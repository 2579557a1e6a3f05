//! The battles that are in memory. Each has its own queue of work, so that none waits for another's rules or disk.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adelante_engine::Library;
use adelante_net::{BattleId, Hello, ToServer};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::mpsc::Receiver;
use tokio::task::spawn_blocking;

use crate::folder::BattleFolder;
use crate::hosted::HostedBattle;
use crate::limits::{JOINS_AT_ONCE, MAX_LIVE_BATTLES};
use crate::seats::{Dismissal, Guest, Line, Role};
use crate::world_pool::WorldPool;

const FAULT: &str = "The server has failed on that, through a fault of its own. Open the link again to play on.";

pub struct LiveBattles {
    pub worlds: Arc<WorldPool>,
    pub folder: BattleFolder,
    battles: Mutex<HashMap<BattleId, Arc<LiveBattle>>>,
}

pub struct LiveBattle {
    id: BattleId,
    /// Absent until it is loaded, and again after any failure, as only its file is then to be trusted.
    hosted: Arc<tokio::sync::Mutex<Option<HostedBattle>>>,
    /// One for each [`Role`].
    joins: [DefaultDirectRateLimiter; 3],
}

/// A guest at his battle, and what is to be sent to him.
pub struct Visit {
    pub battle: Arc<LiveBattle>,
    pub guest: Guest,
    pub lines: Receiver<Line>,
}

impl LiveBattles {
    pub fn new(library: Arc<Library>, folder: BattleFolder) -> Self {
        Self { worlds: Arc::new(WorldPool::new(library)), folder, battles: Mutex::default() }
    }

    pub async fn join(&self, hello: Hello) -> Result<Visit, Dismissal> {
        let role = self.role_of(&hello).await?;
        let battle = self.find(hello.key.battle)?;
        if battle.joins[role.index()].check().is_err() {
            return Err(Dismissal::for_now("This link is being opened too often."));
        }
        let worlds = self.worlds.clone();
        let folder = self.folder.clone();
        let id = battle.id;
        let joining = battle.work(move |hosted| {
            let hosted = match hosted {
                Some(hosted) => hosted,
                None => hosted.insert(HostedBattle::load(worlds, folder, id).map_err(|error| unreadable(id, &error))?),
            };
            hosted.join(role, hello.edition)
        });
        let (guest, lines) = joining.await?;
        Ok(Visit { battle, guest, lines })
    }

    /// Only the file's first line is read, so a wrong key costs little.
    async fn role_of(&self, hello: &Hello) -> Result<Role, Dismissal> {
        let unknown =
            || Dismissal::for_good("This server has no such battle. The link may be altered, or the battle deleted.");
        let folder = self.folder.clone();
        let id = hello.key.battle;
        match spawn_blocking(move || folder.heading(id)).await.or(Err(Dismissal::for_good(FAULT)))? {
            Ok(heading) => heading.role_of(hello.key).ok_or_else(unknown),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(unknown()),
            Err(error) => Err(unreadable(id, &error)),
        }
    }

    fn find(&self, id: BattleId) -> Result<Arc<LiveBattle>, Dismissal> {
        if self.battles().len() >= MAX_LIVE_BATTLES {
            self.unload_deserted();
        }
        let mut battles = self.battles();
        if battles.len() >= MAX_LIVE_BATTLES && !battles.contains_key(&id) {
            return Err(Dismissal::for_now(format!("The server is full, with {MAX_LIVE_BATTLES} battles in play.")));
        }
        Ok(battles.entry(id).or_insert_with(|| Arc::new(LiveBattle::new(id))).clone())
    }

    pub fn unload_deserted(&self) {
        let deserted: Vec<_> = self.battles().extract_if(|_, battle| Arc::strong_count(battle) == 1).collect();
        spawn_blocking(|| drop(deserted));
    }

    fn battles(&self) -> MutexGuard<'_, HashMap<BattleId, Arc<LiveBattle>>> {
        self.battles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LiveBattle {
    fn new(id: BattleId) -> Self {
        let at_once = NonZeroU32::new(JOINS_AT_ONCE).expect("a link can be used");
        let quota = Quota::per_second(NonZeroU32::MIN).allow_burst(at_once);
        Self { id, hosted: Arc::default(), joins: std::array::from_fn(|_| RateLimiter::direct(quota)) }
    }

    pub async fn receive(self: &Arc<Self>, guest: Guest, message: ToServer) -> Result<(), Dismissal> {
        let id = self.id;
        let receiving = self.work(move |hosted| {
            let Some(Err(error)) = hosted.as_mut().map(|hosted| hosted.receive(guest, message)) else { return Ok(()) };
            *hosted = None;
            eprintln!("cannot keep battle {id}: {error}");
            Err(Dismissal::for_now(format!("The server cannot store the battle: {error}.")))
        });
        receiving.await
    }

    pub async fn leave(self: &Arc<Self>, guest: Guest) {
        let leaving = self.work(move |hosted| {
            if let Some(hosted) = hosted {
                hosted.leave(guest);
            }
            Ok(())
        });
        _ = leaving.await;
    }

    /// Waits for its turn, and then runs on a thread that may block.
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

fn unreadable(id: BattleId, error: &io::Error) -> Dismissal {
    eprintln!("cannot open battle {id}: {error}");
    let why = format!("The server cannot open the battle: {error}.");
    if error.kind() == ErrorKind::InvalidData { Dismissal::for_good(why) } else { Dismissal::for_now(why) }
}
