//! What can go wrong with a save.

use std::io;

use super::FORMAT;

/// Why a save cannot be opened or written. Each reads as the end of a sentence that names the file.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The system would not give it up.
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    /// The system would not take it.
    #[error("it cannot be written: {0}")]
    Unwritable(io::Error),
    /// It is some other kind of file.
    #[error("it is not an Adelante save")]
    NotASave,
    /// It has no bytes at all.
    #[error("it is empty")]
    Empty,
    /// Its end is missing.
    #[error("it is cut off: the end of the file is missing")]
    CutOff,
    /// It is not as it was written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A later program wrote it.
    #[error("it is in format {0}, from a newer Adelante; this one reads format {FORMAT}")]
    Newer(u64),
}

impl SaveError {
    pub(crate) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(crate::words::printable(&how.to_string(), 500))
    }
}
