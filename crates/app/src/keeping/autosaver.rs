//! Autosaving after every order, on a thread of its own.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use adelante_engine::Save;
use bevy::prelude::*;

use super::{Folders, rotation};
use crate::game::Game;
use crate::notices::{Notices, Tidings};

enum Job {
    Keep(u32, Box<Save>),
    /// Dropped, to say that all before it has been written.
    Answer(Sender<()>),
}

/// Dropping it waits for what it has in hand, so that closing the window loses nothing.
#[derive(Resource)]
pub struct Autosaver {
    jobs: Sender<Job>,
    is_failing: Arc<AtomicBool>,
}

impl FromWorld for Autosaver {
    fn from_world(world: &mut World) -> Self {
        let (folder, notices) = (world.resource::<Folders>().autosaves.clone(), world.resource::<Notices>().clone());
        let ((jobs, waiting), is_failing) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let flag = is_failing.clone();
        thread::spawn(move || work(&waiting, &folder, &flag, &notices));
        Self { jobs, is_failing }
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

    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A battle that has only been looked at is not kept, so that it cannot push out one that was played.
pub fn autosave(game: Res<Game>, autosaver: Res<Autosaver>, mut kept: Local<u64>) {
    if game.edition() != 0 && std::mem::replace(&mut *kept, game.edition()) != game.edition() {
        _ = autosaver.jobs.send(Job::Keep(game.tag, Box::new(game.save())));
    }
}

fn work(waiting: &Receiver<Job>, folder: &Path, is_failing: &AtomicBool, notices: &Notices) {
    let mut next = None;
    while let Some(job) = next.take().or_else(|| waiting.recv().ok()) {
        next = waiting.try_recv().ok();
        match (job, &next) {
            // Orders can come faster than the disk takes them.
            (Job::Keep(tag, _), Some(Job::Keep(later, _))) if tag == *later => {}
            (Job::Keep(tag, save), _) => {
                let result = rotation::keep(folder, tag, &save);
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
