//! What a browser has in place of the desktop's dialogs.

use std::io;
use std::path::{Path, PathBuf};

use crate::browser::calls::choose_file;
use crate::files;
use crate::tasks::{Pool, Task};

/// Its chooser shows every file, since a tablet greys out any ending that it does not know.
pub fn ask_file_to_open(_near: PathBuf, _endings: Vec<&'static str>) -> Task<Option<PathBuf>> {
    Task::awaiting(Pool::Interactive, async { Some(choose_file().await) })
}

/// The browser decides where a download goes, so there is nothing to ask.
pub fn ask_file_to_save(suggested: PathBuf, _endings: Vec<&'static str>) -> Task<Option<PathBuf>> {
    Task::start(Pool::Interactive, move || Some(files::as_download(&suggested)))
}

/// Only a download can reach one.
pub fn open_in_own_program(path: &Path) -> io::Result<()> {
    files::download(path)
}
