//! Where things are stored: the few things that the program asks of a disk, or of a browser.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::atomic_write::write_atomically;
use crate::browser::{IS_BROWSER, storage};

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if IS_BROWSER { Box::new(Cursor::new(storage::read(path)?)) } else { Box::new(File::open(path)?) })
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if IS_BROWSER { storage::read(path) } else { fs::read(path) }
}

/// The file is either replaced whole, or left as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !IS_BROWSER {
        return write_atomically(path, bytes);
    }
    storage::write(path, bytes);
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    if IS_BROWSER { is_file(path) } else { path.exists() }
}

/// A pipe or a device is not one. Reading it could hold up the window for ever.
pub fn is_file(path: &Path) -> bool {
    if IS_BROWSER { storage::modified(path).is_some() } else { path.is_file() }
}

/// A browser's folders are only the beginnings of its files' names.
pub fn is_folder(path: &Path) -> bool {
    !IS_BROWSER && path.is_dir()
}

/// In bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    Ok(if IS_BROWSER { storage::read(path)?.len() as u64 } else { path.metadata()?.len() })
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if !IS_BROWSER {
        return fs::rename(from, to);
    }
    storage::rename(from, to);
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    if !IS_BROWSER {
        return fs::remove_file(path);
    }
    storage::remove(path);
    Ok(())
}

/// Makes a folder and any above it, unless they are there already.
pub fn create_folder(path: &Path) -> io::Result<()> {
    if IS_BROWSER { Ok(()) } else { fs::create_dir_all(path) }
}

/// The same, but no other user can look into one that is new.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    if IS_BROWSER { Ok(()) } else { builder.recursive(true).create(path) }
}

/// All that is in a folder, in no order. One that cannot be read is as good as empty.
pub fn paths_in(folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
    if IS_BROWSER {
        return Box::new(storage::paths_in(folder).into_iter());
    }
    Box::new(fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()))
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    if IS_BROWSER { storage::modified(path) } else { path.metadata().and_then(|file| file.modified()).ok() }
}

/// How long ago a file was changed.
pub fn age(modified: SystemTime) -> Option<Duration> {
    let now = if IS_BROWSER { storage::now() } else { SystemTime::now() };
    now.duration_since(modified).ok()
}

/// Whether what is written may be lost when the program ends, though writing it gave no error.
pub fn is_forgetful() -> bool {
    IS_BROWSER && storage::is_failing()
}

/// In a browser, the path to write to so that the player is handed a file of this one's name.
pub fn as_download(path: &Path) -> PathBuf {
    Path::new(storage::DOWNLOADS).join(path.file_name().unwrap_or_default())
}

pub fn is_download(path: &Path) -> bool {
    IS_BROWSER && path.starts_with(storage::DOWNLOADS)
}

/// Hands the player a copy of a file that a browser keeps.
pub fn download(path: &Path) -> io::Result<()> {
    write(&as_download(path), &read(path)?)
}

/// A claim on a name. It lasts until it is dropped, or the program ends.
pub enum Lock {
    OnDisk(File),
    InBrowser(String),
}

impl Lock {
    /// It fails if another window has the claim.
    pub fn take(path: &Path) -> io::Result<Self> {
        let taken = Err(io::ErrorKind::WouldBlock.into());
        if IS_BROWSER {
            let name = path.to_string_lossy().into_owned();
            return if storage::take_lock(&name) { Ok(Self::InBrowser(name)) } else { taken };
        }
        let file = File::create(path)?;
        // A disk that has no locks is still worth writing to.
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() { taken } else { Ok(Self::OnDisk(file)) }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Self::InBrowser(name) = self {
            storage::release_lock(name);
        }
    }
}
