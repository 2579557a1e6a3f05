//! Writing a file so that nothing is lost, and nothing half-written is left behind.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use atomic_write_file::AtomicWriteFile;

/// Held for reading while a temporary file exists.
static WRITING: RwLock<()> = RwLock::new(());

/// Writes a file beside its destination, and moves it there only once it is whole and on the disk.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if cfg!(windows) {
        check_windows_name(path)?;
    }
    // A link is written through, and a device or a pipe is written to: none may be replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Ok(existing) = path.metadata() {
        if !existing.is_file() {
            return fs::write(path, bytes);
        }
        // Moving a file over another asks only the folder's leave, so the file's own is asked here.
        if existing.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        File::options().write(true).open(&path)?;
    }
    let _writing = WRITING.read();
    replace(&path, bytes)
}

/// The same, but it fails with [`ErrorKind::AlreadyExists`] if the name is taken.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _writing = WRITING.read();
    // Claimed first, since another program may be after the same name.
    File::create_new(path)?;
    replace(path, bytes).inspect_err(|_| _ = fs::remove_file(path))
}

/// Waits for the files that are being written. No other is begun until the guard is dropped.
pub fn pause_writing() -> RwLockWriteGuard<'static, ()> {
    WRITING.write().unwrap_or_else(PoisonError::into_inner)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Windows would take `con.adelante` for the console, and `a:b` for a hidden part of the file `a`.
fn check_windows_name(path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let options = sanitize_filename::OptionsForCheck { windows: true, truncate: true };
    if sanitize_filename::is_sanitized_with_options(&name, options) {
        return Ok(());
    }
    Err(io::Error::new(ErrorKind::InvalidFilename, format!("Windows does not allow a file to be named \"{name}\"")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_keeps_for_itself_are_refused() {
        for name in ["con.adelante", "saves/NUL.ron", "lpt1.png", "turn 3: the ford.adelante", "why?.html"] {
            assert!(check_windows_name(Path::new(name)).is_err(), "{name}");
        }
        for name in ["saves/conquest.adelante", "Peña's ford (2).ron"] {
            assert!(check_windows_name(Path::new(name)).is_ok(), "{name}");
        }
    }
}
