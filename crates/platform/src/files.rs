//! Where things are stored: the few things that the program asks of a disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::atomic_write::write_atomically;

pub fn open(path: &Path) -> io::Result<impl io::Read + use<>> {
    File::open(path)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// The file is either replaced whole, or left as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically(path, bytes)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// A pipe or a device is not one. Reading it could hold up the window for ever.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// In bytes.
pub fn size(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Makes a folder and any above it, unless they are there already.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// All that is in a folder, in no order. One that cannot be read is as good as empty.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// A claim on a name. It lasts until it is dropped, or the program ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// It fails if another window has the claim.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        // A disk that has no locks is still worth writing to.
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(Self { _file: file })
    }
}
