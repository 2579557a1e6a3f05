//! The autosave folder: the last few states of every unfinished battle that a person has played, and of a few others.
//!
//! A name is `SERIAL-TAG-TITLE.adelante`. The serial orders them, since a clock can be set back. A tag belongs to one
//! battle in one window, so no window can write over another's.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use adelante_engine::save::EXTENSION;
use adelante_engine::{Save, SaveError};
use adelante_platform::read_save_summary;
use adelante_platform::write_save;
use adelante_platform::{ends_in, files, slug};

pub const KEPT_OF_EACH: usize = 3;
/// How many battles are kept of those that are finished, or were only watched.
pub const SPARE_BATTLES_KEPT: usize = 20;
/// Follows the title in the name of a battle that no person has had a side in.
const WATCHED: &str = ".watched";

#[derive(Clone, Debug)]
pub struct Autosave {
    pub path: PathBuf,
    pub tag: u32,
    serial: u64,
    /// All of the name that follows the tag, less the ending.
    title: String,
}

/// Which battle a state to be autosaved belongs to.
#[derive(Clone, Debug)]
pub struct Lineage {
    pub tag: u32,
    /// Whether a person has had a side in it at any time.
    pub was_played: bool,
    /// The autosave that it was taken up from.
    pub origin: Option<Autosave>,
}

impl Autosave {
    /// Any file with another kind of name is someone else's, and is left alone.
    pub fn at(path: PathBuf) -> Option<Self> {
        if !ends_in(&path, EXTENSION) {
            return None;
        }
        let (serial, rest) = path.file_stem()?.to_str()?.split_once('-')?;
        let (tag, title) = rest.split_once('-')?;
        if serial.len() < 8 || tag.len() < 8 {
            return None;
        }
        Some(Self { tag: u32::from_str_radix(tag, 16).ok()?, serial: serial.parse().ok()?, title: title.into(), path })
    }

    pub fn was_played(&self) -> bool {
        !self.title.ends_with(WATCHED)
    }

    /// One that cannot be read may be anything, so it is not spare.
    fn is_spare(&self) -> bool {
        !self.was_played() || read_save_summary(&self.path).is_ok_and(|summary| summary.is_over)
    }
}

fn file_name(serial: u64, tag: u32, title: &str) -> String {
    format!("{serial:08}-{tag:08x}-{title}.{EXTENSION}")
}

/// Each battle's autosaves. The newest battle comes first, and so does the newest of each.
pub fn battles(folder: &Path) -> Vec<Vec<Autosave>> {
    let mut all: Vec<Autosave> = files::paths_in(folder).filter_map(Autosave::at).collect();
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

pub fn with_tag(folder: &Path, tag: u32) -> Vec<Autosave> {
    battles(folder).into_iter().find(|battle| battle[0].tag == tag).unwrap_or_default()
}

impl Lineage {
    /// Whether a file is one of this battle's autosaves.
    pub fn owns(&self, path: &Path) -> bool {
        let is_origin = self.origin.as_ref().is_some_and(|origin| origin.path == path);
        is_origin || Autosave::at(path.into()).is_some_and(|autosave| autosave.tag == self.tag)
    }
}

/// Adds an autosave. Old ones go only once it is safely on the disk.
pub fn store(folder: &Path, lineage: &Lineage, save: &Save) -> Result<(), SaveError> {
    files::create_folder(folder).map_err(SaveError::Unwritable)?;
    let serial = battles(folder).first().map_or(1, |newest| newest[0].serial.saturating_add(1));
    let mut title = slug(&save.record.scenario().title);
    if !lineage.was_played {
        title += WATCHED;
    }
    write_save(save, &folder.join(file_name(serial, lineage.tag, &title)))?;
    if let Some(origin) = &lineage.origin {
        take_over(folder, origin, lineage.tag);
    }
    prune(folder);
    Ok(())
}

/// Gives a battle's earlier autosaves its new tag, so that it is listed once. If another window has played on from the
/// same place, they are that window's, and there are now two battles.
fn take_over(folder: &Path, origin: &Autosave, tag: u32) {
    let earlier = with_tag(folder, origin.tag);
    if earlier.first().is_some_and(|newest| newest.serial == origin.serial) {
        for autosave in earlier {
            _ = files::rename(&autosave.path, &folder.join(file_name(autosave.serial, tag, &autosave.title)));
        }
    }
}

fn prune(folder: &Path) {
    let mut spare_battles = 0;
    for battle in battles(folder) {
        let mut kept = KEPT_OF_EACH;
        if battle[0].is_spare() {
            spare_battles += 1;
            if spare_battles > SPARE_BATTLES_KEPT {
                kept = 0;
            }
        }
        for old in battle.iter().skip(kept) {
            // One that will not go does no harm.
            _ = files::remove(&old.path);
        }
    }
}

/// Deletes an autosave, with the others of its battle.
pub fn delete_battle(path: &Path) -> io::Result<()> {
    let (Some(autosave), Some(folder)) = (Autosave::at(path.into()), path.parent()) else { return Ok(()) };
    with_tag(folder, autosave.tag).iter().try_for_each(|autosave| files::remove(&autosave.path))
}
