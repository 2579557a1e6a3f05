//! Choosing a file: from a list, by typing its name, or in the desktop's own dialog.

use std::path::{Path, PathBuf};

use adelante_engine::save::EXTENSION;

use super::folders::{ends_in, resolve, slug};
use super::{Entry, Export, Folders};
use crate::desktop;
use crate::game::Game;
use crate::job::Job;
use crate::notices::Notices;

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export,
}

pub struct Form {
    pub purpose: Purpose,
    pub export: Export,
    pub typed: String,
    pub named: Vec<Entry>,
    pub autosaved: Vec<Entry>,
    /// A file that is there already, waiting for a yes.
    pub replacing: Option<PathBuf>,
    /// The place of an autosaved battle that is to be deleted, waiting for a yes.
    pub deleting: Option<usize>,
    pub problem: Option<&'static str>,
    /// Where a bare name is taken to be.
    pub folder: PathBuf,
    /// What the file's name may end in, unless it is an export. The first is added to a name that has none.
    pub endings: &'static [&'static str],
    /// The desktop's dialog, while it is open.
    browsing: Option<Job<Option<PathBuf>>>,
}

impl Form {
    pub fn new(purpose: Purpose, folders: &Folders, game: Option<&Game>) -> Self {
        let typed = game.filter(|_| purpose != Purpose::Open).map(|game| match game.view().turn {
            turn if turn == 0 || game.view().outcome.is_some() => slug(&game.view().scenario.title),
            turn => format!("{}-{}-{turn}", slug(&game.view().scenario.title), game.view().scene.turn_word.0),
        });
        let is_export = purpose == Purpose::Export;
        Self {
            named: if is_export { Vec::new() } else { Entry::named(&folders.saves) },
            autosaved: if purpose == Purpose::Open { Entry::autosaved(&folders.autosaves) } else { Vec::new() },
            folder: if is_export { &folders.exports } else { &folders.saves }.clone(),
            ..Self::for_files(purpose, &[EXTENSION], typed.unwrap_or_default())
        }
    }

    /// For any kind of file, with no list of saves.
    pub fn for_files(purpose: Purpose, endings: &'static [&'static str], typed: String) -> Self {
        Self {
            purpose,
            export: Export::Report,
            typed,
            named: Vec::new(),
            autosaved: Vec::new(),
            replacing: None,
            deleting: None,
            problem: None,
            folder: PathBuf::new(),
            endings,
            browsing: None,
        }
    }

    /// The kind of export: the one that a typed ending names, or else the one picked.
    pub fn kind(&self) -> Export {
        let typed = resolve(&self.typed, &self.folder);
        Export::ALL.into_iter().find(|export| ends_in(&typed, export.ending())).unwrap_or(self.export)
    }

    pub fn pick_kind(&mut self, export: Export) {
        if let Some(stem) = self.typed.strip_suffix(&format!(".{}", self.kind().ending())) {
            self.typed = stem.into();
        }
        self.export = export;
    }

    /// The file that the typed name stands for, with its ending added if it was left off.
    pub fn path(&self) -> PathBuf {
        let path = resolve(&self.typed, &self.folder);
        let is_whole = ends_in(&path, self.ending()) || (self.purpose == Purpose::Open && path.is_file());
        if is_whole || self.names_folder() { path } else { path.with_added_extension(self.ending()) }
    }

    /// The file to use, unless there is something to mend or to ask first.
    pub fn submit(&mut self) -> Option<PathBuf> {
        let path = self.path();
        self.problem = (self.names_folder() || path.is_dir()).then_some("That is a folder. Type a name for the file.");
        if self.problem.is_none() && self.purpose != Purpose::Open && path.exists() {
            self.replacing = Some(path.clone());
        }
        (self.problem.is_none() && self.replacing.is_none()).then_some(path)
    }

    /// Opens the desktop's dialog. It may be absent, or never answer, so nothing waits for it.
    pub fn browse(&mut self, notices: &Notices) {
        let (path, ending, is_opening) = (self.path(), self.ending(), self.purpose == Purpose::Open);
        let endings = [&[ending], &self.endings[1..]].concat();
        self.problem = None;
        self.browsing = Some(Job::start(notices, move || {
            let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
            let dialog = desktop::file_dialog(&endings).set_directory(folder);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if is_opening { dialog.pick_file() } else { dialog.set_file_name(name).save_file() }
        }));
    }

    pub fn is_browsing(&self) -> bool {
        self.browsing.is_some()
    }

    /// The file to use, if the desktop's dialog has just named one.
    pub fn browsed(&mut self) -> Option<PathBuf> {
        let Some(path) = Job::collect(&mut self.browsing)?.flatten() else {
            self.problem = Some("No file was chosen. If no dialog appeared, this desktop has none: type the path.");
            return None;
        };
        self.typed = path.display().to_string();
        if self.purpose == Purpose::Open { Some(path) } else { self.submit() }
    }

    fn names_folder(&self) -> bool {
        self.typed.trim().is_empty() || self.typed.trim().ends_with(std::path::is_separator)
    }

    fn ending(&self) -> &'static str {
        if self.purpose == Purpose::Export { self.kind().ending() } else { self.endings[0] }
    }
}
