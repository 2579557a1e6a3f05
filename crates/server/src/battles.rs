//! The battles that are in memory. Each has its own queue of work, so that none waits for another's rules or disk.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adelante_engine::Library;
use adelante_net::{BattleId, Hello};
use tokio::task::spawn_blocking;

use crate::folder::BattleFolder;
use crate::limits::MAX_LIVE_BATTLES;
use crate::live_battle::{FAULT, LiveBattle, Visit, unreadable};
use crate::seats::{Dismissal, Role};
use crate::world_pool::WorldPool;

pub struct Battles {
    pub worlds: Arc<WorldPool>,
    pub folder: BattleFolder,
    battles: Mutex<HashMap<BattleId, Arc<LiveBattle>>>,
}

impl Battles {
    pub fn new(library: Arc<Library>, folder: BattleFolder) -> Self {
        Self { worlds: Arc::new(WorldPool::new(library)), folder, battles: Mutex::default() }
    }

    pub async fn join(&self, hello: Hello) -> Result<Visit, Dismissal> {
        let role = self.role_of(&hello).await?;
        self.find(hello.key.battle)?.join(role, hello.edition).await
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
        let unloaded = || Arc::new(LiveBattle::new(id, self.worlds.clone(), self.folder.clone()));
        Ok(battles.entry(id).or_insert_with(unloaded).clone())
    }

    pub fn unload_deserted(&self) {
        let deserted: Vec<_> = self.battles().extract_if(|_, battle| Arc::strong_count(battle) == 1).collect();
        spawn_blocking(|| drop(deserted));
    }

    fn battles(&self) -> MutexGuard<'_, HashMap<BattleId, Arc<LiveBattle>>> {
        self.battles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
