//! The folder that a server keeps its battles in. A key names its battle's file, so there is no index to keep.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use adelante_engine::save::EXTENSION as SAVE_EXTENSION;
use adelante_engine::{DiceMode, Library, Record, SaveError, Seed, SideId};
use adelante_net::{BattleId, SeatKey, ServerUrl};
use adelante_platform::files;

use crate::journal::{Heading, Journal};
use crate::limits::MAX_STORED_BATTLES;

const EXTENSION: &str = "battle";
const HOST_KEY: &str = "host-key";
const LOCK: &str = "lock";
/// Where the running server can be reached.
const ADDRESS: &str = "address";

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("cannot keep battles in {}: {cause}", .folder.display())]
    Unusable { folder: PathBuf, cause: io::Error },
    #[error("the server holds {MAX_STORED_BATTLES} battles, which is all that it may; delete some from its folder")]
    Full,
}

#[derive(Clone, Debug)]
pub struct BattleFolder(PathBuf);

impl BattleFolder {
    /// Makes it if need be, for this user's eyes only.
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        let folder = Self(path.into());
        files::create_private_folder(path).map_err(|cause| folder.unusable(cause))?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Any server that is running on this folder has the battle at once.
    pub fn add(&self, record: &Record) -> Result<Heading, FolderError> {
        if self.battle_files().count() >= MAX_STORED_BATTLES {
            return Err(FolderError::Full);
        }
        let battle = BattleId(rand::random());
        let heading = Heading::new(record, std::array::from_fn(|_| SeatKey { battle, secret: rand::random() }));
        let written =
            Journal::first_lines(&heading, record).and_then(|lines| self.create(&self.file_of(battle), &lines));
        written.map_err(|cause| self.unusable(cause))?;
        Ok(heading)
    }

    pub fn heading(&self, battle: BattleId) -> io::Result<Heading> {
        Journal::heading(&self.file_of(battle))
    }

    /// The oldest is first.
    pub fn unfinished(&self) -> Vec<Heading> {
        let mut paths: Vec<PathBuf> = self.battle_files().collect();
        paths.retain(|file| !file.with_extension(SAVE_EXTENSION).exists());
        paths.sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
        paths.iter().filter_map(|file| Journal::heading(file).ok()).collect()
    }

    pub(crate) fn file_of(&self, battle: BattleId) -> PathBuf {
        self.0.join(format!("{battle}.{EXTENSION}"))
    }

    /// Empty if it has none, or they cannot be read. The battle goes on without them.
    pub(crate) fn notes(&self, battle: BattleId, side: SideId) -> String {
        fs::read_to_string(self.notes_file(battle, side)).unwrap_or_default()
    }

    /// They replace the last, so they cannot fill the disk.
    pub(crate) fn keep_notes(&self, battle: BattleId, side: SideId, notes: &str) -> io::Result<()> {
        let path = self.notes_file(battle, side);
        // The file that replaces this one takes its permissions.
        private_file().create(true).open(&path)?;
        files::write(&path, notes.as_bytes())
    }

    fn notes_file(&self, battle: BattleId, side: SideId) -> PathBuf {
        self.file_of(battle).with_extension(format!("notes-{}", side.index() + 1))
    }

    /// Where a finished battle is also kept, as an ordinary save.
    pub(crate) fn save_of(&self, battle: BattleId) -> PathBuf {
        self.file_of(battle).with_extension(SAVE_EXTENSION)
    }

    /// It lasts as long as the file is open. There is none if another server has it.
    pub(crate) fn lock(&self) -> Result<Option<File>, FolderError> {
        let file = private_file().create(true).open(self.0.join(LOCK)).map_err(|cause| self.unusable(cause))?;
        match file.try_lock() {
            Ok(()) => {
                _ = fs::remove_file(self.0.join(ADDRESS));
                Ok(Some(file))
            }
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(self.unusable(cause)),
        }
    }

    /// It is made the first time. The caller has the lock.
    pub(crate) fn host_key(&self) -> Result<String, FolderError> {
        let path = self.0.join(HOST_KEY);
        match fs::read_to_string(&path) {
            Ok(key) if !key.trim().is_empty() => return Ok(key.trim().into()),
            Ok(_) => _ = fs::remove_file(&path),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(self.unusable(cause)),
        }
        let key = format!("{:032x}", rand::random::<u128>());
        self.create(&path, format!("{key}\n").as_bytes()).map_err(|cause| self.unusable(cause))?;
        Ok(key)
    }

    pub(crate) fn note_address(&self, url: &ServerUrl) -> io::Result<()> {
        files::write(&self.0.join(ADDRESS), format!("{url}\n").as_bytes())
    }

    pub(crate) fn address(&self) -> Option<ServerUrl> {
        fs::read_to_string(self.0.join(ADDRESS)).ok()?.parse().ok()
    }

    fn battle_files(&self) -> impl Iterator<Item = PathBuf> {
        files::paths_in(&self.0).filter(|path| path.extension().is_some_and(|it| it == EXTENSION))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = private_file().create_new(true).open(path)?;
        file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| _ = fs::remove_file(path))?;
        // The file's name must be on the disk too. Windows cannot open a folder, and has no need to.
        if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
    }

    fn unusable(&self, cause: io::Error) -> FolderError {
        FolderError::Unusable { folder: self.0.clone(), cause }
    }
}

fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// A saved battle as a server takes it up. Whoever has the save could look at its dice, so they are replaced.
pub fn with_fresh_dice(library: &Library, record: Record) -> Result<Record, SaveError> {
    let mut battle = library.resume(record.branch(record.steps().len(), Seed::fresh()))?;
    for side in SideId::BOTH {
        battle.set_dice_mode(side, DiceMode::Program).expect("no order of a branch is waiting for dice");
    }
    Ok(battle.record().clone())
}
