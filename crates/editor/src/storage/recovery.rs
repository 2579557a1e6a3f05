//! A copy of unsaved work, kept on the disk in case the program is stopped.
//!
//! Each editor has a file of its own, and holds a lock beside it, so that no other window takes it for abandoned.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_engine::Scenario;
use adelante_platform::tasks::{Pool, Task};
use adelante_platform::{Folders, Notices, Severity, ends_in, files};
use serde::{Deserialize, Serialize};

use super::opening::with_two_sides;
use crate::model::{Document, DocumentFile, Underlay, Work};

const ENDING: &str = "json";

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    scenario: String,
    home: Option<DocumentFile>,
    underlay: Option<Underlay>,
}

/// Dropping it waits for what it has in hand, and leaves the file.
pub struct Recovery {
    path: PathBuf,
    lock: Option<files::Lock>,
    writing: Option<Task<io::Result<()>>>,
    /// The revision that was last seen to.
    kept: Option<u64>,
    is_failing: bool,
}

/// The work of an editor that never closed.
pub struct AbandonedWork {
    pub document: Document,
    pub recovery: Recovery,
}

impl Recovery {
    pub fn new(folders: &Folders) -> Self {
        Self::at(folders.recovery.join(format!("{:08x}.{ENDING}", rand::random::<u32>())))
    }

    fn at(path: PathBuf) -> Self {
        Self { path, lock: None, writing: None, kept: None, is_failing: false }
    }

    /// Brings the file up to date, in the background. With nothing unsaved there is no file.
    pub fn store(&mut self, document: &Document, notices: &Notices) {
        if let Some(Some(written)) = Task::collect(&mut self.writing) {
            self.report(written, notices);
        }
        if self.writing.is_some() || self.kept.replace(document.revision()) == Some(document.revision()) {
            return;
        }
        if !document.has_unsaved_work() {
            return self.discard();
        }
        if let Err(error) = self.claim() {
            return self.report(Err(error), notices);
        }
        let path = self.path.clone();
        let work = document.snapshot();
        let home = document.home.clone();
        self.writing = Some(Task::start(Pool::Storage, move || write(&path, &work, home)));
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub fn discard(&mut self) {
        self.writing.take().and_then(Task::wait);
        if let Some(lock) = self.lock.take() {
            _ = files::remove(&self.path);
            drop(lock);
            _ = files::remove(&self.path.with_extension("lock"));
        }
    }

    fn claim(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            self.path.parent().map_or(Ok(()), files::create_folder)?;
            self.lock = Some(files::Lock::take(&self.path.with_extension("lock"))?);
        }
        Ok(())
    }

    fn report(&mut self, written: io::Result<()>, notices: &Notices) {
        if let (false, Err(error)) = (std::mem::replace(&mut self.is_failing, written.is_err()), written) {
            let text = format!("No copy of unsaved work can be kept at {}: {error}. Save often.", self.path.display());
            notices.post(Severity::Error, text);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.writing.take().and_then(Task::wait);
    }
}

fn write(path: &Path, work: &Arc<Work>, home: Option<DocumentFile>) -> io::Result<()> {
    let kept = RecoveryFile { scenario: work.scenario.to_ron(), home, underlay: work.underlay.clone() };
    files::write(path, &serde_json::to_vec(&kept)?)
}

impl AbandonedWork {
    /// All that no running editor holds, the newest last. A file that cannot be read is left where it is.
    pub fn find(folders: &Folders) -> Vec<Self> {
        let mut paths: Vec<PathBuf> =
            files::paths_in(&folders.recovery).filter(|path| ends_in(path, ENDING) && files::is_file(path)).collect();
        paths.sort_by_cached_key(|path| files::modified(path));
        paths.into_iter().filter_map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Option<Self> {
        let mut recovery = Recovery::at(path);
        recovery.claim().ok()?;
        let RecoveryFile { scenario, home, underlay } =
            serde_json::from_slice(&files::read(&recovery.path).ok()?).ok()?;
        let scenario = with_two_sides(Scenario::parse_unchecked(&scenario).ok()?);
        Some(Self { document: Document::unsaved(Work { scenario, underlay }, home), recovery })
    }
}
