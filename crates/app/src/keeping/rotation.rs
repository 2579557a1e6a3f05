//! The autosave folder: the last few states of each of the last few battles.
//!
//! A name is `SERIAL-TAG-TITLE.adelante`. The serial orders them, since a clock can be set back.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use adelante_engine::save::EXTENSION;
use adelante_engine::{Save, SaveError};

use super::folders::{ends_in, paths_in, slug};

pub const KEPT_OF_EACH: usize = 3;
pub const BATTLES_KEPT: usize = 20;

pub struct Autosave {
    pub path: PathBuf,
    pub tag: u32,
    serial: u64,
}

impl Autosave {
    /// Any file with another kind of name is someone else's, and is left alone.
    pub fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_stem().filter(|_| ends_in(&path, EXTENSION))?.to_str()?.splitn(3, '-');
        let mut number = || parts.next().filter(|digits| digits.len() >= 8);
        let (serial, tag) = (number()?.parse().ok()?, u32::from_str_radix(number()?, 16).ok()?);
        Some(Self { path, tag, serial })
    }
}

/// Each battle's autosaves. The newest battle comes first, and so does the newest of each.
pub fn battles(folder: &Path) -> Vec<Vec<Autosave>> {
    let mut all: Vec<Autosave> = paths_in(folder).filter_map(Autosave::at).collect();
    all.sort_by_key(|autosave| Reverse((autosave.serial, autosave.tag)));
    let mut battles: Vec<Vec<Autosave>> = Vec::new();
    for autosave in all {
        match battles.iter_mut().find(|battle| battle[0].tag == autosave.tag) {
            Some(battle) => battle.push(autosave),
            None => battles.push(vec![autosave]),
        }
    }
    battles
}

/// Adds an autosave. Old ones go only once it is safely on the disk.
pub fn keep(folder: &Path, tag: u32, save: &Save) -> Result<(), SaveError> {
    fs::create_dir_all(folder).map_err(SaveError::Unwritable)?;
    let serial = battles(folder).first().map_or(1, |newest| newest[0].serial.saturating_add(1));
    save.write(&folder.join(format!("{serial:08}-{tag:08x}-{}.{EXTENSION}", slug(&save.record.scenario().title))))?;
    for (age, battle) in battles(folder).iter().enumerate() {
        for old in battle.iter().skip(if age < BATTLES_KEPT { KEPT_OF_EACH } else { 0 }) {
            // One that will not go does no harm.
            _ = fs::remove_file(&old.path);
        }
    }
    Ok(())
}
