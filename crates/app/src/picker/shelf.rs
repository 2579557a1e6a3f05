//! The battles on offer: those built in, and the player's own files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use adelante_engine::{Library, Scenario};
use bevy::prelude::*;

use crate::Launch;
use crate::keeping::{is_scenario, modified, paths_in};
use crate::preferences::Preferences;

const MAX_FILES: usize = 200;
/// The folder is not looked at again for this long, however many frames are drawn.
const FRESH_FOR: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn(String),
    File(PathBuf),
}

#[derive(Clone)]
pub struct Offer {
    pub source: Source,
    /// Or what is wrong with its file.
    pub scenario: Result<Arc<Scenario>, String>,
    modified: Option<SystemTime>,
}

impl Offer {
    fn read(library: &Library, path: &Path) -> Self {
        let modified = modified(path);
        Self { source: Source::File(path.into()), scenario: library.open(path).map_err(|it| it.to_string()), modified }
    }

    pub fn title(&self) -> String {
        match (&self.scenario, &self.source) {
            (Ok(scenario), _) => scenario.title.clone(),
            (Err(_), Source::BuiltIn(id)) => id.clone(),
            (Err(_), Source::File(path)) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    pub fn teaches(&self) -> bool {
        self.scenario.as_ref().is_ok_and(|scenario| !scenario.lessons.is_empty())
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }
}

#[derive(Resource)]
pub struct Shelf {
    /// The built-in battles, any that teach first, and then the files.
    offers: Vec<Offer>,
    chosen: Option<Source>,
    /// Files from outside the folder that the player has opened.
    guests: Vec<PathBuf>,
    /// The battle last fought, until it is found or another is chosen.
    sought: Option<String>,
    stocked: Option<Instant>,
}

impl FromWorld for Shelf {
    fn from_world(world: &mut World) -> Self {
        let built_in = world.resource::<Launch>().library.scenarios.iter().map(|built_in| Offer {
            source: Source::BuiltIn(built_in.id.clone()),
            scenario: Ok(built_in.scenario.clone()),
            modified: None,
        });
        let mut offers: Vec<Offer> = built_in.collect();
        offers.sort_by_key(|offer| !offer.teaches());
        let sought = world.resource::<Preferences>().last_battle.clone();
        Self { offers, chosen: None, guests: Vec::new(), sought, stocked: None }
    }
}

impl Shelf {
    pub(super) fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub(super) fn chosen(&self) -> Option<&Offer> {
        let picked = self.offers.iter().find(|offer| Some(&offer.source) == self.chosen.as_ref());
        let last_fought = || self.offers.iter().find(|offer| self.sought.as_ref() == Some(&offer.title()));
        picked.or_else(last_fought).or(self.offers.first())
    }

    pub(super) fn choose(&mut self, source: Source) {
        (self.chosen, self.sought) = (Some(source), None);
    }

    /// Lists a file, wherever it is, and chooses it.
    pub fn invite(&mut self, path: PathBuf) {
        self.choose(Source::File(path.clone()));
        self.guests.retain(|guest| *guest != path);
        self.guests.insert(0, path);
        self.stocked = None;
    }

    /// Catches up with the disk by at most one file, so that the window stays live. It says whether anything changed.
    pub(super) fn restock(&mut self, library: &Library, folder: &Path) -> bool {
        if self.stocked.is_some_and(|then| then.elapsed() < FRESH_FOR) {
            return false;
        }
        let mut listed: Vec<PathBuf> = paths_in(folder).filter(|path| is_scenario(path)).collect();
        listed.sort();
        let paths: Vec<&PathBuf> =
            self.guests.iter().chain(&listed).filter(|it| it.is_file()).take(MAX_FILES).collect();
        let before = self.offers.len();
        let is_current =
            |path: &Path, offer: &Offer| paths.iter().any(|it| *it == path) && modified(path) == offer.modified;
        self.offers.retain(|offer| offer.path().is_none_or(|path| is_current(path, offer)));
        let unread = paths.into_iter().find(|path| self.offers.iter().all(|offer| offer.path() != Some(path)));
        self.offers.extend(unread.map(|path| Offer::read(library, path)));
        self.offers.sort_by(|one, other| one.path().cmp(&other.path()));
        self.stocked = unread.is_none().then(Instant::now);
        unread.is_some() || self.offers.len() != before
    }
}
