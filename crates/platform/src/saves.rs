//! Saves as files.

use std::path::Path;

use adelante_engine::save::{EXTENSION, Summary};
use adelante_engine::{Save, SaveError};

use crate::files;

/// Whether a path is meant as a save and not a scenario, by its name or its first bytes.
pub fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
        || files::open(path).is_ok_and(Save::begins)
}

pub fn read_save(path: &Path) -> Result<Save, SaveError> {
    Save::from_bytes(files::open(path).map_err(SaveError::Unreadable)?)
}

/// It reads only the start of the file.
pub fn read_save_summary(path: &Path) -> Result<Summary, SaveError> {
    Summary::from_bytes(files::open(path).map_err(SaveError::Unreadable)?)
}

/// If it fails, whatever was there before is untouched.
pub fn write_save(save: &Save, path: &Path) -> Result<(), SaveError> {
    files::write(path, &save.to_bytes()?).map_err(SaveError::Unwritable)
}
