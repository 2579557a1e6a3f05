//! Choosing a file: by typing its name, or in the desktop's own dialog.

mod widgets;

use std::path::PathBuf;

use adelante_platform::tasks::Task;
use adelante_platform::{IS_BROWSER, ask_file_to_open, ask_file_to_save, ends_in, files, resolve};

pub use widgets::{FileAnswer, ask_to_replace, show_foot};

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Save,
    Export,
}

pub struct FileForm {
    pub purpose: FilePurpose,
    pub typed: String,
    /// A file that is there already, waiting for a yes.
    pub replacing: Option<PathBuf>,
    problem: Option<&'static str>,
    /// Where a bare name is taken to be.
    pub folder: PathBuf,
    /// What the file's name may end in. The first is added to a name that has none.
    pub endings: Vec<&'static str>,
    /// Endings of other kinds of file. One that is typed takes the place of the first of `endings`.
    pub other_endings: Vec<&'static str>,
    /// The desktop's dialog, while it is open.
    browsing: Option<Task<Option<PathBuf>>>,
}

impl FileForm {
    pub fn new(purpose: FilePurpose, folder: PathBuf, endings: &[&'static str], typed: String) -> Self {
        Self {
            purpose,
            typed,
            replacing: None,
            problem: None,
            folder,
            endings: endings.to_vec(),
            other_endings: Vec::new(),
            browsing: None,
        }
    }

    /// The ending that the file will have.
    pub fn ending(&self) -> &'static str {
        let typed = resolve(&self.typed, &self.folder);
        self.other_endings.iter().copied().find(|ending| ends_in(&typed, ending)).unwrap_or(self.endings[0])
    }

    /// Opens the desktop's dialog. It may be absent, or never answer, so nothing waits for it.
    fn browse(&mut self) {
        let endings = [&[self.ending()], &self.endings[1..]].concat();
        self.problem = None;
        if IS_BROWSER && self.purpose != FilePurpose::Open && self.names_folder() {
            self.problem = Some("Type a name for the file.");
            return;
        }
        self.browsing = Some(match self.purpose {
            FilePurpose::Open => ask_file_to_open(self.path(), endings),
            FilePurpose::Save | FilePurpose::Export => ask_file_to_save(self.path(), endings),
        });
    }

    /// The file that the typed name stands for, with its ending added if it was left off.
    pub fn path(&self) -> PathBuf {
        let path = resolve(&self.typed, &self.folder);
        let is_whole = ends_in(&path, self.ending()) || (self.purpose == FilePurpose::Open && files::is_file(&path));
        if is_whole || self.names_folder() { path } else { path.with_added_extension(self.ending()) }
    }

    /// The file to use, unless there is something to mend or to ask first.
    pub fn submit(&mut self) -> Option<PathBuf> {
        let path = self.path();
        let advice =
            if IS_BROWSER { "Type a name for the file." } else { "That is a folder. Type a name for the file." };
        self.problem = (self.names_folder() || files::is_folder(&path)).then_some(advice);
        if self.problem.is_none() && self.purpose != FilePurpose::Open && files::exists(&path) {
            self.replacing = Some(path.clone());
        }
        (self.problem.is_none() && self.replacing.is_none()).then_some(path)
    }

    fn is_browsing(&self) -> bool {
        // Not every browser says when its chooser is closed.
        self.browsing.is_some() && !IS_BROWSER
    }

    /// The file to use, if the desktop's dialog has just named one.
    pub fn browsed(&mut self) -> Option<PathBuf> {
        let Some(path) = Task::collect(&mut self.browsing)?.flatten() else {
            if !IS_BROWSER {
                self.problem = Some("No file was chosen. If no dialog appeared, this desktop has none: type the path.");
            }
            return None;
        };
        if IS_BROWSER {
            return Some(path);
        }
        self.typed = path.display().to_string();
        if self.purpose == FilePurpose::Open { Some(path) } else { self.submit() }
    }

    fn names_folder(&self) -> bool {
        self.typed.trim().is_empty() || self.typed.trim().ends_with(std::path::is_separator)
    }
}
