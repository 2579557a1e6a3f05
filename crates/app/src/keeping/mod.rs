//! Keeping battles: saves, autosaves and exports, and going from one battle to another.

mod autosaver;
mod departure;
mod errands;
mod export;
mod folders;
mod form;
mod listing;
mod rotation;
#[cfg(test)]
mod tests;

pub use autosaver::Autosaver;
#[cfg(test)]
pub use autosaver::autosave;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
#[cfg(test)]
pub use departure::depart;
pub use departure::{Depart, Departure, Quitting, Resumable};
pub use errands::Errands;
pub use export::Export;
pub use folders::{Folders, ends_in, is_scenario, modified, paths_in, slug};
pub use form::{Form, Purpose};
pub use listing::Entry;
pub use rotation::{Autosave, Lineage, delete_battle};

use crate::frame::Stage;
use crate::game::Game;
use crate::notices::Notices;
use crate::panels::Dialog;

/// It needs the [`Folders`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().init_resource::<Dialog>().init_resource::<Errands>();
    app.init_resource::<Autosaver>().init_resource::<Resumable>();
    app.add_message::<Depart>().add_message::<Quitting>().add_message::<WindowCloseRequested>();
    let systems = (
        autosaver::autosave.run_if(resource_exists::<Game>),
        departure::take_dropped_file,
        departure::heed_closing,
        departure::depart,
    );
    app.add_systems(Update, systems.chain().in_set(Stage::Keeping));
}
