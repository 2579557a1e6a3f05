//! Files that a player asked for, made and written while the window stays live.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use adelante_art::Fonts;
use adelante_engine::SaveError;
use adelante_platform::tasks::{Pool, Task, perform};
use adelante_platform::{Folders, IS_BROWSER, Notices, Offer, Severity, files, saved_as, shown_name};
use adelante_play::{Game, Lobby};
use bevy::prelude::*;

use super::export::{Export, ExportJob};

/// Dropping it waits for them all, so that closing the window cuts none short.
#[derive(Resource)]
pub struct FileTasks {
    /// The latest task for each file.
    running: HashMap<PathBuf, Task<()>>,
    /// The edition of the battle that was last saved by hand.
    saved_edition: Arc<AtomicU64>,
    folders: Folders,
    notices: Notices,
}

#[derive(Clone, Copy)]
enum FileKind {
    Save,
    Export(Export),
}

impl FromWorld for FileTasks {
    fn from_world(world: &mut World) -> Self {
        let folders = world.resource::<Folders>().clone();
        let notices = world.resource::<Notices>().clone();
        Self { running: HashMap::new(), saved_edition: Arc::default(), folders, notices }
    }
}

impl FileTasks {
    pub fn save(&mut self, game: &Game, path: PathBuf) {
        let save = game.save();
        let edition = game.edition();
        let saved_edition = self.saved_edition.clone();
        let make = async move { save.to_bytes().map_err(|error| error.to_string()) };
        self.write(FileKind::Save, path, make, move || saved_edition.store(edition, Ordering::Relaxed));
    }

    /// Whether the player has saved a battle as it stands. It waits for the files in hand.
    pub fn has_saved(&mut self, game: &Game) -> bool {
        self.finish();
        self.saved_edition.load(Ordering::Relaxed) == game.edition()
    }

    pub fn export(&mut self, job: ExportJob, lobby: &Lobby, fonts: Fonts, path: PathBuf) {
        let kind = FileKind::Export(job.export);
        let making = perform(Pool::Batch, job, (lobby.clone(), fonts));
        let make = async { Ok(making.await.ok_or("the program failed")??.0) };
        self.write(kind, path, make, || {});
    }

    pub fn finish(&mut self) {
        for (_, task) in self.running.drain() {
            task.wait();
        }
    }

    fn write(
        &mut self,
        kind: FileKind,
        path: PathBuf,
        make: impl Future<Output = Result<Vec<u8>, String>> + Send + 'static,
        on_success: impl FnOnce() + Send + 'static,
    ) {
        // Of two files with one name, the later must be the one that stays.
        let earlier = self.running.remove(&path);
        let own_folders = [&self.folders.saves, &self.folders.exports, &self.folders.scenarios];
        let own_folder = own_folders.into_iter().find(|folder| path.parent() == Some(folder)).cloned();
        let notices = self.notices.clone();
        let target = path.clone();
        // An export is for other programs, and the desktop can open it.
        let (pool, noun, to_open) = match kind {
            FileKind::Save => (Pool::Storage, "battle", None),
            FileKind::Export(Export::Scenario) => (Pool::Batch, Export::Scenario.noun(), None),
            FileKind::Export(export) => (Pool::Batch, export.noun(), (!IS_BROWSER).then(|| Offer::Open(path.clone()))),
        };
        let task = Task::queue(pool, earlier, async move {
            let busy = format!("Writing {}…", shown_name(&path));
            notices.post(Severity::Busy, &busy);
            let written = make.await.and_then(|bytes| {
                let made = own_folder.as_deref().map_or(Ok(()), files::create_folder);
                made.and_then(|()| files::write(&path, &bytes)).map_err(|why| SaveError::Unwritable(why).to_string())
            });
            notices.withdraw(&busy);
            match written {
                Ok(()) => {
                    on_success();
                    notices.post_with(Severity::Info, format!("The {noun} is {}", saved_as(&path)), to_open);
                }
                Err(why) => notices.post(Severity::Error, format!("The {noun} is not {}, as {why}.", saved_as(&path))),
            }
        });
        self.running.insert(target, task);
    }
}

impl Drop for FileTasks {
    fn drop(&mut self) {
        self.finish();
    }
}
