//! The file that keeps the preferences.

use std::path::Path;
use std::{fs, io};

use adelante_engine::save::write_atomically;
use adelante_engine::scenario::decode;
use bevy::prelude::*;

use super::Preferences;
use crate::keeping::Folders;
use crate::notices::{Notices, Tidings};

const MAX_BYTES: u64 = 1 << 20;

/// The preferences as they were last read, or as they were when a write was last tried.
#[derive(Resource)]
pub struct Stored(pub Preferences);

/// The usual preferences stand in for a file that is absent or cannot be used.
pub fn load(path: &Path, notices: &Notices) -> Preferences {
    read(path).unwrap_or_else(|why| {
        let trouble = format!("Your settings in {} cannot be read ({why}), so the usual ones apply.", path.display());
        notices.post(Tidings::Trouble, trouble);
        Preferences::default()
    })
}

fn read(path: &Path) -> io::Result<Preferences> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Preferences::default()),
        Ok(file) if !file.is_file() || file.len() > MAX_BYTES => Err(io::Error::other("it is not a settings file")),
        _ => Ok(serde_json::from_str(&decode(&fs::read(path)?))?),
    }
}

fn write(path: &Path, preferences: &Preferences) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, &serde_json::to_vec_pretty(preferences)?)
}

/// Of a run of failures, only the first is told.
pub fn store_changes(
    (preferences, folders, notices): (Res<Preferences>, Res<Folders>, Res<Notices>),
    mut stored: ResMut<Stored>,
    mut is_failing: Local<bool>,
) {
    if stored.0 == *preferences {
        return;
    }
    stored.0 = preferences.clone();
    let written = write(&folders.preferences, &preferences);
    if let (false, Err(why)) = (std::mem::replace(&mut *is_failing, written.is_err()), written) {
        let path = folders.preferences.display();
        let trouble = format!("Your settings cannot be written to {path} ({why}). They last until the window closes.");
        notices.post(Tidings::Trouble, trouble);
    }
}
