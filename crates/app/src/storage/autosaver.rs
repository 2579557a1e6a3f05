//! Autosaving after every order, in the background.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adelante_engine::Save;
use adelante_platform::tasks::{Pool, Task};
use adelante_platform::{Folders, Notices, Severity};
use adelante_play::Game;
use bevy::prelude::*;

use super::rotation::{self, Autosave, Lineage};

/// Dropping it waits for what it has in hand, so that closing the window loses nothing.
#[derive(Resource)]
pub struct Autosaver {
    writer: Arc<Writer>,
    /// The last of a queue, each of which waits for the one before.
    latest: Mutex<Option<Queued>>,
    /// The tag of the battle that was last opened from a file, and the autosave that it came from.
    origin: Option<(u32, Autosave)>,
}

struct Writer {
    folder: PathBuf,
    is_failing: AtomicBool,
    notices: Notices,
}

struct Queued {
    tag: u32,
    /// Orders can come faster than the disk takes them, and then only a battle's latest state is written.
    is_superseded: Arc<AtomicBool>,
    task: Task<()>,
}

impl FromWorld for Autosaver {
    fn from_world(world: &mut World) -> Self {
        let writer = Writer {
            folder: world.resource::<Folders>().autosaves.clone(),
            is_failing: AtomicBool::new(false),
            notices: world.resource::<Notices>().clone(),
        };
        Self { writer: Arc::new(writer), latest: Mutex::default(), origin: None }
    }
}

impl Autosaver {
    /// Waits until every autosave so far has been written, or has failed.
    pub fn flush(&self) {
        if let Some(queued) = self.latest().take() {
            queued.task.wait();
        }
    }

    /// Whether a battle is on the disk as it stands. If it is not, this tries again: there may be room by now, or
    /// another window may have taken its autosaves over.
    pub fn is_stored(&self, game: &Game) -> bool {
        self.flush();
        if game.is_remote() {
            return true;
        }
        if game.edition() == 0 || (!self.is_failing() && !rotation::with_tag(&self.writer.folder, game.tag).is_empty())
        {
            return true;
        }
        self.store(game);
        self.flush();
        !self.is_failing()
    }

    pub fn is_failing(&self) -> bool {
        self.writer.is_failing.load(Ordering::Relaxed)
    }

    /// A battle that is opened from an autosave carries on from it.
    pub fn note_origin(&mut self, game: &Game, path: &Path) {
        let is_autosave = path.parent() == Some(&self.writer.folder);
        self.origin = Autosave::at(path.into()).filter(|_| is_autosave).map(|autosave| (game.tag, autosave));
    }

    pub fn lineage(&self, game: &Game) -> Lineage {
        let origin = match &self.origin {
            Some((tag, autosave)) if *tag == game.tag => Some(autosave.clone()),
            _ => None,
        };
        let was_played = game.has_held_human() || origin.as_ref().is_some_and(Autosave::was_played);
        Lineage { tag: game.tag, was_played, origin }
    }

    fn store(&self, game: &Game) {
        let mut latest = self.latest();
        let earlier = latest.take();
        if let Some(earlier) = &earlier {
            earlier.is_superseded.store(earlier.tag == game.tag, Ordering::Relaxed);
        }
        let is_superseded = Arc::<AtomicBool>::default();
        let is_skipped = is_superseded.clone();
        let writer = self.writer.clone();
        let lineage = self.lineage(game);
        let save = game.save();
        let task = Task::queue(Pool::Storage, earlier.map(|earlier| earlier.task), async move {
            if !is_skipped.load(Ordering::Relaxed) {
                writer.write(&lineage, &save);
            }
        });
        *latest = Some(Queued { tag: game.tag, is_superseded, task });
    }

    fn latest(&self) -> MutexGuard<'_, Option<Queued>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer {
    /// Of a run of failures, only the first is told.
    fn write(&self, lineage: &Lineage, save: &Save) {
        let result = rotation::store(&self.folder, lineage, save);
        let was_failing = self.is_failing.swap(result.is_err(), Ordering::Relaxed);
        if !was_failing && let Err(error) = result {
            let advice = "You can play on, and save the battle somewhere else.";
            let text = format!("The autosave in {} has failed, as {error}. {advice}", self.folder.display());
            self.notices.post(Severity::Error, text);
        }
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A battle that has only been looked at is not kept, and nor is one that a server has until it is over.
pub fn autosave(game: Res<Game>, autosaver: Res<Autosaver>, mut kept: Local<u64>) {
    if game.edition() != 0 && game.may_save().is_ok() && std::mem::replace(&mut *kept, game.edition()) != game.edition()
    {
        autosaver.store(&game);
    }
}
