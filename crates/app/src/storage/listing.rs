//! The saves that the window lists.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use adelante_engine::save::{EXTENSION, Summary};
use adelante_engine::words;
use adelante_platform::read_save_summary;
use adelante_platform::{Folders, ends_in, files};
use bevy::prelude::{FromWorld, Resource, World};

use super::rotation;

const MAX_LISTED: usize = 200;

/// One file in a list.
pub struct SaveEntry {
    pub path: PathBuf,
    /// What its first line says of it, or why that cannot be read.
    pub summary: Result<Summary, String>,
    saved: Option<SystemTime>,
}

impl SaveEntry {
    fn read(path: PathBuf) -> Self {
        Self {
            summary: read_save_summary(&path).map_err(|error| error.to_string()),
            saved: files::modified(&path),
            path,
        }
    }

    /// The saves in a folder, newest first.
    pub fn named(folder: &Path) -> Vec<Self> {
        let mut paths: Vec<PathBuf> =
            files::paths_in(folder).filter(|path| ends_in(path, EXTENSION) && files::is_file(path)).collect();
        paths.sort_by_cached_key(|path| (Reverse(files::modified(path)), path.clone()));
        paths.into_iter().take(MAX_LISTED).map(Self::read).collect()
    }

    /// One autosave of each battle, newest first: the latest that can be read, if any can.
    pub fn autosaved(folder: &Path) -> Vec<Self> {
        let best = |battle: Vec<rotation::Autosave>| {
            let entries = battle.into_iter().map(|autosave| Self::read(autosave.path));
            entries.min_by_key(|entry| entry.summary.is_err())
        };
        rotation::battles(folder).into_iter().filter_map(best).collect()
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn title(&self) -> &str {
        self.summary.as_ref().map_or("An unreadable autosave", |summary| &summary.title)
    }

    pub fn is_over(&self) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.is_over)
    }

    /// How far it has got, between whom, and when.
    pub fn about(&self) -> String {
        let summary = match &self.summary {
            Ok(summary) => summary,
            Err(reason) => return words::capitalised(reason),
        };
        let progress = match summary.turn {
            _ if summary.is_over => "Finished".into(),
            0 => "Setting up".into(),
            turn if summary.turn_title.is_empty() => format!("Turn {turn} of {}", summary.turns),
            _ => format!("{} of {}", summary.turn_title, summary.turns),
        };
        let age = self.saved.and_then(files::age).map(|age| format!(" · {}", ago(age)));
        format!("{progress} · {}{}", summary.players.join(" v "), age.unwrap_or_default())
    }
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds) {
        Some((seconds, unit)) => format!("{} ago", words::counted((age.as_secs() / seconds) as usize, unit)),
        None => "just now".into(),
    }
}

/// The battle that "Continue" would take up.
#[derive(Resource)]
pub struct Resumable(pub Option<SaveEntry>);

impl Resumable {
    pub fn in_folder(folders: &Folders) -> Self {
        Self(SaveEntry::autosaved(&folders.autosaves).into_iter().find(|entry| !entry.is_over()))
    }
}

impl FromWorld for Resumable {
    fn from_world(world: &mut World) -> Self {
        Self::in_folder(world.resource())
    }
}
