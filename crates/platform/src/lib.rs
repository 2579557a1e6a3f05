//! What the program needs of the machine: files, folders, background tasks and the desktop's dialogs.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rules, and nothing of egui.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod atomic_write;
#[cfg(feature = "window")]
mod dialogs;
pub mod files;
#[cfg(feature = "window")]
mod folders;
#[cfg(feature = "window")]
mod notices;
mod saves;
mod scenarios;
#[cfg(feature = "window")]
pub mod tasks;

pub use atomic_write::{pause_writing, write_new};
#[cfg(feature = "window")]
pub use dialogs::{ask_file_to_open, ask_file_to_save, set_dialog_parent, show_message_box};
#[cfg(feature = "window")]
pub use folders::{Folders, ends_in, home_folder, is_scenario, pictures_folder, resolve, slug};
#[cfg(feature = "window")]
pub use notices::{Notices, Severity};
pub use saves::{is_save, read_save, read_save_summary, write_save};
pub use scenarios::{find_built_in, open_scenario, read_scenario, read_text_file};
