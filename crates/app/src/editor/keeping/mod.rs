//! Opening and saving scenarios, and making sure that no work is lost on the way from one to another.

mod chooser;
mod opening;
mod questions;
mod recovery;
mod saving;

use std::path::{Path, PathBuf};

use adelante_engine::Save;
use chooser::{Chooser, Errand};
pub use questions::{ask, offer_remains};
pub use recovery::{Recovery, Remains};

use super::{Document, Editor, Exit, underlay};
use crate::keeping::{ends_in, is_scenario};
use crate::notices::Tidings;

/// What the editor is waiting to be told.
pub enum Question {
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
    /// It asks first if there is unsaved work.
    pub(super) fn go(&mut self, next: Next) {
        self.pointer.let_go(&mut self.bench);
        self.after_saving = None;
        if self.bench.document.has_unsaved_work() {
            self.question = Some(Question::Unsaved(next));
        } else {
            self.leave_for(next);
        }
    }

    fn leave_for(&mut self, next: Next) {
        self.recovery.discard();
        match next {
            Next::Picker => self.exit = Some(Exit::Picker),
            Next::Quit => self.exit = Some(Exit::Quit),
            Next::Other(document) => {
                let area = self.lens.area();
                *self = Self::new(*document, &self.library, &self.folders, &self.notices);
                self.lens.set_area(area);
            }
        }
    }

    /// A picture becomes the map, and anything else is opened as a scenario.
    pub(super) fn take_file(&mut self, path: &Path) {
        const OTHER_PICTURES: [&str; 7] = ["gif", "bmp", "webp", "tif", "tiff", "svg", "pdf"];
        if underlay::ENDINGS.iter().chain(&OTHER_PICTURES).any(|ending| ends_in(path, ending)) {
            self.pictures.lay(path.into(), &self.notices);
        } else if !path.is_file() {
            self.notices.post(Tidings::Trouble, format!("{} is not a file.", path.display()));
        } else if !is_scenario(path) && Save::is_one(path) {
            self.notices.post(Tidings::Trouble, "That is a saved battle. Leave the editor to open it.");
        } else {
            match Document::open(&self.library, path) {
                Ok(document) => self.go(Next::Other(Box::new(document))),
                Err(error) => self.question = Some(Question::Unreadable(error.to_string())),
            }
        }
    }

    pub(super) fn ask_what_to_open(&mut self) {
        self.question = Some(Question::File(Chooser::new(Errand::Open, self.usual_folder(), String::new())));
    }

    pub(super) fn ask_for_picture(&mut self) {
        let laid = self.bench.document.work.underlay.as_ref().and_then(|underlay| underlay.path.parent());
        let user = directories::UserDirs::new();
        let own = user.as_ref().map(|user| user.picture_dir().filter(|it| it.is_dir()).unwrap_or(user.home_dir()));
        let folder = laid.or(own).map_or_else(|| self.usual_folder(), Path::to_owned);
        self.question = Some(Question::File(Chooser::new(Errand::Picture, folder, String::new())));
    }

    /// The folder of the file in hand, or else the one that the picker lists.
    fn usual_folder(&self) -> PathBuf {
        self.bench.document.home.as_ref().and_then(|home| home.path.parent()).unwrap_or(&self.folders.scenarios).into()
    }
}
