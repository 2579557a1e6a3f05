//! Files that a player asked for, made and written while the window stays live.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};

use adelante_engine::SaveError;
use adelante_engine::save::write_atomically;
use bevy::prelude::*;

use super::{Export, Folders};
use crate::Launch;
use crate::game::Game;
use crate::notices::{Notices, Tidings};

/// Dropping it waits for them all, so that closing the window cuts none short.
#[derive(Resource)]
pub struct Errands {
    running: Vec<(PathBuf, JoinHandle<()>)>,
    /// The edition of the battle that was last saved by hand.
    saved_edition: Arc<AtomicU64>,
    folders: Folders,
    notices: Notices,
}

impl FromWorld for Errands {
    fn from_world(world: &mut World) -> Self {
        let (folders, notices) = (world.resource::<Folders>().clone(), world.resource::<Notices>().clone());
        Self { running: Vec::new(), saved_edition: Arc::default(), folders, notices }
    }
}

impl Errands {
    pub fn save(&mut self, game: &Game, path: PathBuf) {
        let save = game.save();
        let edition = game.edition();
        let saved_edition = self.saved_edition.clone();
        let make = move || save.to_bytes().map_err(|error| error.to_string());
        self.write("battle", path, make, move || saved_edition.store(edition, Ordering::Relaxed));
    }

    /// Whether the player has saved a battle as it stands. It waits for the files in hand.
    pub fn has_saved(&mut self, game: &Game) -> bool {
        self.finish();
        self.saved_edition.load(Ordering::Relaxed) == game.edition()
    }

    pub fn export(&mut self, export: Export, game: &Game, launch: &Launch, path: PathBuf) {
        self.write(export.noun(), path, export.prepare(game, launch), || {});
    }

    pub fn finish(&mut self) {
        self.running.drain(..).for_each(|(_, errand)| _ = errand.join());
    }

    fn write(
        &mut self,
        noun: &'static str,
        path: PathBuf,
        make: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
        on_success: impl FnOnce() + Send + 'static,
    ) {
        self.running.retain(|(_, errand)| !errand.is_finished());
        let earlier: Vec<_> = self.running.extract_if(.., |(other, _)| *other == path).collect();
        let own_folders = [&self.folders.saves, &self.folders.exports];
        let own_folder = own_folders.into_iter().find(|folder| path.parent() == Some(folder)).cloned();
        let (notices, target) = (self.notices.clone(), path.clone());
        let errand = thread::spawn(move || {
            // Of two files with one name, the later must be the one that stays.
            earlier.into_iter().for_each(|(_, errand)| _ = errand.join());
            let busy = format!("Writing {}…", path.display());
            notices.post(Tidings::Busy, &busy);
            let written = make().and_then(|bytes| {
                let made = own_folder.map_or(Ok(()), std::fs::create_dir_all);
                made.and_then(|()| write_atomically(&path, &bytes))
                    .map_err(|why| SaveError::Unwritable(why).to_string())
            });
            notices.withdraw(&busy);
            let path = path.display();
            match written {
                Ok(()) => {
                    on_success();
                    notices.post(Tidings::Plain, format!("The {noun} is saved as {path}"));
                }
                Err(why) => notices.post(Tidings::Trouble, format!("The {noun} is not saved as {path}, as {why}.")),
            }
        });
        self.running.push((target, errand));
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.finish();
    }
}
