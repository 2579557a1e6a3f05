//! The links that have been followed, so that a player can come back without finding his again.

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;

use adelante_engine::SideId;
use adelante_net::{Invitation, SeatKey};
use adelante_platform::{Folders, ends_in, files};
use bevy::prelude::{FromWorld, Resource, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLink {
    pub link: Invitation,
    pub title: String,
    /// Absent for an onlooker.
    pub side: Option<SideId>,
    pub side_name: Option<String>,
    /// Whether the window serves it, and so must start the server again.
    pub is_hosted: bool,
    pub is_over: bool,
}

impl SavedLink {
    /// Each has a file of its own, so that two windows lose none of each other's.
    fn path(&self, folders: &Folders) -> PathBuf {
        let seat = self.side.map_or("watch".into(), |side| (side.index() + 1).to_string());
        folders.links.join(format!("{}-{seat}.json", self.link.key.battle))
    }
}

/// The latest is first.
#[derive(Resource)]
pub struct SavedLinks(pub Vec<SavedLink>);

impl FromWorld for SavedLinks {
    fn from_world(world: &mut World) -> Self {
        Self::in_folder(world.resource::<Folders>())
    }
}

impl SavedLinks {
    fn in_folder(folders: &Folders) -> Self {
        let mut paths: Vec<PathBuf> = files::paths_in(&folders.links).filter(|path| ends_in(path, "json")).collect();
        paths.sort_by_cached_key(|path| Reverse(files::modified(path)));
        Self(paths.iter().filter_map(|path| serde_json::from_slice(&files::read(path).ok()?).ok()).collect())
    }

    pub fn is_hosted(&self, key: SeatKey) -> bool {
        self.0.iter().any(|saved| saved.link.key == key && saved.is_hosted)
    }

    pub fn keep(&mut self, folders: &Folders, saved: &SavedLink) -> io::Result<()> {
        files::create_private_folder(&folders.links)?;
        files::write(&saved.path(folders), &serde_json::to_vec(saved)?)?;
        *self = Self::in_folder(folders);
        Ok(())
    }

    pub fn forget(&mut self, folders: &Folders, saved: &SavedLink) -> io::Result<()> {
        files::remove(&saved.path(folders))?;
        *self = Self::in_folder(folders);
        Ok(())
    }
}
