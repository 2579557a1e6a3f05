//! Storing battles: saves, autosaves and exports.

mod autosaver;
mod export;
mod file_tasks;
mod listing;
pub mod rotation;
mod save_form;
mod saved_links;
mod scenario_copies;

use adelante_platform::Notices;
use adelante_ui::frame::UpdateSet;
use bevy::prelude::*;

use crate::navigation::ActiveScreen;
pub use autosaver::{Autosaver, autosave};
pub use export::{Export, ExportJob};
pub use file_tasks::FileTasks;
pub use listing::{Resumable, SaveEntry};
pub use rotation::{Autosave, Lineage, delete_battle};
#[cfg(test)]
pub use rotation::{KEPT_OF_EACH, SPARE_BATTLES_KEPT};
pub use save_form::{Deleting, SaveForm, suggested_name};
pub use saved_links::{SavedLink, SavedLinks};
pub use scenario_copies::{delete_scenario, keep_scenario};

/// It needs the [`Folders`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .init_resource::<FileTasks>()
        .init_resource::<Autosaver>()
        .init_resource::<Resumable>()
        .init_resource::<SavedLinks>();
    app.add_systems(Update, autosave.in_set(UpdateSet::Storage).run_if(in_state(ActiveScreen::Battle)));
}
