//! What the window needs of the machine: files, folders, background tasks and the desktop's dialogs.
//!
//! This crate is internal to Adelante and has no stable API. It knows nothing of battles or of egui.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod dialogs;
pub mod files;
mod folders;
mod notices;
pub mod tasks;

pub use dialogs::{ask_file_to_open, ask_file_to_save, set_dialog_parent, show_message_box};
pub use folders::{Folders, ends_in, home_folder, is_scenario, pictures_folder, resolve, slug};
pub use notices::{Notices, Severity};
