//! All that an open editor holds, and what can be asked of it.

mod files;
mod saving;
mod trials;

use std::sync::Arc;

use adelante_engine::{Library, words};
use adelante_geometry::Point;
use adelante_platform::{Folders, Notices};
use adelante_play::Start;
use adelante_table::{Labels, StaticScene, Viewport};
use bevy::prelude::Resource;

use crate::checks::Assessor;
use crate::model::{Document, EditorState};
use crate::pictures::Pictures;
use crate::storage::{AbandonedWork, Recovery};
use crate::table::{Pointer, Sketch};
pub use files::{Loss, Next, Prompt};
pub use trials::RUNS;
use trials::Trials;

#[derive(Resource)]
pub struct Editor {
    pub(crate) state: EditorState,
    pub(crate) assessor: Assessor,
    pub(crate) sketch: Sketch,
    pub(crate) pointer: Pointer,
    pub(crate) viewport: Viewport,
    /// The size of table that the viewport was made for.
    pub(crate) framed: Point,
    pub(crate) labels: Labels,
    pub(crate) pictures: Pictures,
    pub(crate) trials: Trials,
    pub(crate) recovery: Recovery,
    pub(crate) prompt: Option<Prompt>,
    /// Where the user was going when asked to save first.
    pub(crate) after_saving: Option<Next>,
    pub(crate) exit: Option<Exit>,
    pub(crate) library: Arc<Library>,
    pub(crate) folders: Folders,
    pub(crate) notices: Notices,
}

/// A way out of the editor.
pub enum Exit {
    /// It stays as it is until the battle is left.
    PlayTest(Start),
    /// It stays open behind the book.
    RuleBook,
    Picker,
    Quit,
}

impl Editor {
    pub fn new(document: Document, library: &Arc<Library>, folders: &Folders, notices: &Notices) -> Self {
        let state = EditorState::new(document, library);
        Self {
            assessor: Assessor::default(),
            sketch: Sketch::new(&state),
            pointer: Pointer::default(),
            viewport: Viewport::new(state.table()),
            framed: state.table(),
            labels: Labels::default(),
            pictures: Pictures::default(),
            trials: Trials::default(),
            recovery: Recovery::new(folders),
            prompt: None,
            after_saving: None,
            exit: None,
            library: library.clone(),
            folders: folders.clone(),
            notices: notices.clone(),
            state,
        }
    }

    /// On a bare table, with the question of what to start from.
    pub fn asking_what_to_start_from(library: &Arc<Library>, folders: &Folders, notices: &Notices) -> Self {
        Self { prompt: Some(Prompt::New), ..Self::new(Document::blank(library, None), library, folders, notices) }
    }

    /// It goes on keeping its copy of the work in the same file.
    pub fn recovering(work: AbandonedWork, library: &Arc<Library>, folders: &Folders, notices: &Notices) -> Self {
        Self { recovery: work.recovery, ..Self::new(work.document, library, folders, notices) }
    }

    /// The id of the scenario's rule set.
    pub fn rules(&self) -> &str {
        &self.state.scenario().rules
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.state.document.has_unsaved_work()
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// What the table is to draw, unless that is what it has.
    pub fn scene_after(&self, shown: Option<&StaticScene>) -> Option<StaticScene> {
        if shown.is_some_and(|shown| shown.revision == self.sketch.revision) {
            return None;
        }
        Some(StaticScene { view: self.sketch.view.clone(), revision: self.sketch.revision })
    }

    /// Why the scenario cannot be played, if it cannot. It waits for no assessment.
    fn playable(&self) -> Result<(), String> {
        match self.library.problems(self.state.scenario()).len() {
            0 => Ok(()),
            count => Err(format!("The scenario has {} to mend first.", words::counted(count, "problem"))),
        }
    }
}
