//! The battles on offer: those built in, and the player's own files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use adelante_engine::{Library, Scenario};
use adelante_platform::open_scenario;
use adelante_platform::{files, is_scenario};
use adelante_play::Lobby;
use adelante_ui::preferences::Preferences;
use bevy::platform::time::Instant;
use bevy::prelude::*;

const MAX_FILES: usize = 200;
/// The folder is not looked at again for this long, however many frames are drawn.
const FRESH_FOR: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The latest quick battle.
    Quick,
    BuiltIn(String),
    File(PathBuf),
}

#[derive(Clone)]
pub struct ScenarioEntry {
    pub source: Source,
    /// Or what is wrong with its file.
    pub scenario: Result<Arc<Scenario>, String>,
    modified: Option<SystemTime>,
}

impl ScenarioEntry {
    fn read(library: &Library, path: &Path) -> Self {
        let modified = files::modified(path);
        Self {
            source: Source::File(path.into()),
            scenario: open_scenario(library, path).map_err(|it| it.to_string()),
            modified,
        }
    }

    pub fn title(&self) -> String {
        match (&self.scenario, &self.source) {
            (Ok(scenario), _) => scenario.title.clone(),
            (Err(_), Source::Quick) => "Quick battle".into(),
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
pub struct ScenarioList {
    /// The built-in battles, any that teach first, and then the files.
    entries: Vec<ScenarioEntry>,
    chosen: Option<Source>,
    /// Files from outside the folder that the player has opened.
    outside_files: Vec<PathBuf>,
    /// The battle last fought, until it is found or another is chosen.
    sought: Option<String>,
    refreshed_at: Option<Instant>,
    /// One that is to be deleted, waiting for a yes.
    pub(super) deleting: Option<ScenarioEntry>,
}

impl FromWorld for ScenarioList {
    fn from_world(world: &mut World) -> Self {
        let built_in = world.resource::<Lobby>().library.scenarios.iter().map(|built_in| ScenarioEntry {
            source: Source::BuiltIn(built_in.id.clone()),
            scenario: Ok(built_in.scenario.clone()),
            modified: None,
        });
        let mut entries: Vec<ScenarioEntry> = built_in.collect();
        entries.sort_by_key(|entry| !entry.teaches());
        let sought = world.resource::<Preferences>().last_battle.clone();
        Self { entries, chosen: None, outside_files: Vec::new(), sought, refreshed_at: None, deleting: None }
    }
}

impl ScenarioList {
    pub(super) fn entries(&self) -> &[ScenarioEntry] {
        &self.entries
    }

    pub(super) fn chosen(&self) -> Option<&ScenarioEntry> {
        let picked = self.entries.iter().find(|entry| Some(&entry.source) == self.chosen.as_ref());
        let last_fought = || self.entries.iter().find(|entry| self.sought.as_ref() == Some(&entry.title()));
        picked.or_else(last_fought).or(self.entries.first())
    }

    pub(super) fn choose(&mut self, source: Source) {
        self.chosen = Some(source);
        self.sought = None;
    }

    /// Lists it first, in place of the last one.
    pub(super) fn set_quick_battle(&mut self, scenario: Arc<Scenario>) {
        self.entries.retain(|entry| entry.source != Source::Quick);
        self.entries.insert(0, ScenarioEntry { source: Source::Quick, scenario: Ok(scenario), modified: None });
    }

    /// Lists a file, wherever it is, and chooses it.
    pub fn add_file(&mut self, path: PathBuf) {
        self.choose(Source::File(path.clone()));
        self.outside_files.retain(|file| *file != path);
        self.outside_files.insert(0, path);
        self.refreshed_at = None;
    }

    pub(super) fn forget_file(&mut self, path: &Path) {
        self.entries.retain(|entry| entry.path() != Some(path));
    }

    /// Catches up with the disk by at most one file, so that the window stays live. It says whether anything changed.
    pub(super) fn refresh(&mut self, library: &Library, folder: &Path) -> bool {
        if self.refreshed_at.is_some_and(|then| then.elapsed() < FRESH_FOR) {
            return false;
        }
        let mut listed: Vec<PathBuf> = files::paths_in(folder).filter(|path| is_scenario(path)).collect();
        listed.sort();
        let paths: Vec<&PathBuf> =
            self.outside_files.iter().chain(&listed).filter(|path| files::is_file(path)).take(MAX_FILES).collect();
        let before = self.entries.len();
        let is_current = |path: &Path, entry: &ScenarioEntry| {
            paths.iter().any(|it| *it == path) && files::modified(path) == entry.modified
        };
        self.entries.retain(|entry| entry.path().is_none_or(|path| is_current(path, entry)));
        let unread = paths.into_iter().find(|path| self.entries.iter().all(|entry| entry.path() != Some(path)));
        self.entries.extend(unread.map(|path| ScenarioEntry::read(library, path)));
        self.entries.sort_by(|one, other| one.path().cmp(&other.path()));
        self.refreshed_at = unread.is_none().then(Instant::now);
        unread.is_some() || self.entries.len() != before
    }
}
