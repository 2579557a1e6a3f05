//! Autosaving after every order, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use adelante_engine::Save;
use bevy::prelude::*;

use super::Folders;
use super::rotation::{self, Lineage};
use crate::game::Game;
use crate::notices::{Notices, Tidings};

enum Job {
    Keep(Lineage, Box<Save>),
    /// Dropped, to say that all before it has been written.
    Answer(Sender<()>),
}

/// Dropping it waits for what it has in hand, so that closing the window loses nothing.
#[derive(Resource)]
pub struct Autosaver {
    jobs: Sender<Job>,
    folder: PathBuf,
    is_failing: Arc<AtomicBool>,
}

impl FromWorld for Autosaver {
    fn from_world(world: &mut World) -> Self {
        let (folder, notices) = (world.resource::<Folders>().autosaves.clone(), world.resource::<Notices>().clone());
        let ((jobs, waiting), is_failing) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let flag = is_failing.clone();
        let autosaver = Self { jobs, folder: folder.clone(), is_failing };
        thread::spawn(move || work(&waiting, &folder, &flag, &notices));
        autosaver
    }
}

impl Autosaver {
    /// Waits until every autosave so far has been written, or has failed.
    pub fn flush(&self) {
        let (answer, answered) = mpsc::channel();
        if self.jobs.send(Job::Answer(answer)).is_ok() {
            _ = answered.recv();
        }
    }

    /// Whether a battle is on the disk as it stands. If it is not, this tries again: there may be room by now, or
    /// another window may have taken its autosaves over.
    pub fn has_kept(&self, game: &Game) -> bool {
        self.flush();
        if game.edition() == 0 || (!self.is_failing() && !rotation::with_tag(&self.folder, game.tag).is_empty()) {
            return true;
        }
        self.keep(game);
        self.flush();
        !self.is_failing()
    }

    fn keep(&self, game: &Game) {
        _ = self.jobs.send(Job::Keep(game.lineage(), Box::new(game.save())));
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A battle that has only been looked at is not kept.
pub fn autosave(game: Res<Game>, autosaver: Res<Autosaver>, mut kept: Local<u64>) {
    if game.edition() != 0 && std::mem::replace(&mut *kept, game.edition()) != game.edition() {
        autosaver.keep(&game);
    }
}

fn work(waiting: &Receiver<Job>, folder: &Path, is_failing: &AtomicBool, notices: &Notices) {
    let mut next = None;
    while let Some(job) = next.take().or_else(|| waiting.recv().ok()) {
        next = waiting.try_recv().ok();
        match (job, &next) {
            // Orders can come faster than the disk takes them.
            (Job::Keep(lineage, _), Some(Job::Keep(later, _))) if lineage.tag == later.tag => {}
            (Job::Keep(lineage, save), _) => {
                let result = rotation::keep(folder, &lineage, &save);
                if let (false, Err(error)) = (is_failing.swap(result.is_err(), Ordering::Relaxed), result) {
                    let advice = "You can play on, and save the battle somewhere else.";
                    let text = format!("The autosave in {} has failed, as {error}. {advice}", folder.display());
                    notices.post(Tidings::Trouble, text);
                }
            }
            (Job::Answer(answer), _) => drop(answer),
        }
    }
}
