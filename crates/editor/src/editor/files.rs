//! Opening and saving scenarios, and making sure that no work is lost on the way from one to another.

use std::path::{Path, PathBuf};

use adelante_platform::is_save;
use adelante_platform::{IS_BROWSER, Severity, ends_in, files, is_scenario, pictures_folder};

use super::{Editor, Exit};
use crate::chooser::{Chooser, ChooserPurpose};
use crate::model::Document;
use crate::pictures::PICTURE_ENDINGS;

/// What the editor is waiting to be told.
pub enum Prompt {
    /// What to start a new scenario from.
    New,
    /// Whether to save before going on.
    Unsaved(Next),
    /// Whether to save over a file, though something in it would be lost.
    Overwrite(PathBuf, Loss),
    File(Box<Chooser>),
    /// Only to read why a file would not open.
    Unreadable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Comments,
    /// Another program has written it since it was read.
    OtherChanges,
}

/// Somewhere that the scenario in hand would be left for.
pub enum Next {
    Picker,
    Quit,
    Other(Box<Document>),
}

impl Editor {
    /// Asks what to do with unsaved work, before the window closes.
    pub fn quit(&mut self) {
        self.go(Next::Quit);
    }

    /// It asks first if there is unsaved work.
    pub(crate) fn go(&mut self, next: Next) {
        self.pointer.let_go(&mut self.state);
        self.after_saving = None;
        if self.state.document.has_unsaved_work() {
            self.prompt = Some(Prompt::Unsaved(next));
        } else {
            self.leave_for(next);
        }
    }

    pub(crate) fn leave_for(&mut self, next: Next) {
        self.recovery.discard();
        match next {
            Next::Picker => self.exit = Some(Exit::Picker),
            Next::Quit => self.exit = Some(Exit::Quit),
            Next::Other(document) => {
                let area = self.viewport.area();
                *self = Self::new(*document, &self.library, &self.folders, &self.notices);
                self.viewport.set_area(area);
            }
        }
    }

    /// A picture becomes the map, and anything else is opened as a scenario.
    pub fn take_file(&mut self, path: &Path) {
        const OTHER_PICTURES: [&str; 7] = ["gif", "bmp", "webp", "tif", "tiff", "svg", "pdf"];
        if PICTURE_ENDINGS.iter().chain(&OTHER_PICTURES).any(|ending| ends_in(path, ending)) {
            self.pictures.lay(path.into());
        } else if !files::is_file(path) {
            self.notices.post(Severity::Error, format!("{} is not a file.", path.display()));
        } else if !is_scenario(path) && is_save(path) {
            self.notices.post(Severity::Error, "That is a saved battle. Leave the editor to open it.");
        } else {
            match Document::open(&self.library, path) {
                Ok(document) => self.go(Next::Other(Box::new(document))),
                Err(error) => self.prompt = Some(Prompt::Unreadable(error.to_string())),
            }
        }
    }

    pub(crate) fn ask_what_to_open(&mut self) {
        self.prompt = Some(Prompt::File(Chooser::new(ChooserPurpose::Open, self.usual_folder(), String::new())));
    }

    pub(crate) fn ask_for_picture(&mut self) {
        let laid = self.state.document.work.underlay.as_ref().and_then(|underlay| underlay.path.parent());
        let folder = laid.map(Path::to_owned).or_else(pictures_folder).unwrap_or_else(|| self.usual_folder());
        self.prompt = Some(Prompt::File(Chooser::new(ChooserPurpose::Picture, folder, String::new())));
    }

    /// The folder of the file in hand, or else the one that the picker lists.
    pub(super) fn usual_folder(&self) -> PathBuf {
        match self.state.document.home.as_ref().and_then(|home| home.path.parent()) {
            Some(folder) if !IS_BROWSER => folder.into(),
            _ => self.folders.scenarios.clone(),
        }
    }
}
