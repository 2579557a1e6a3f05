//! What the program needs of the machine: files, folders, background tasks and dialogs, on a desktop or in a browser.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rules, and nothing of egui.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod atomic_write;
pub mod browser;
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
mod user_folders;

pub use atomic_write::{pause_writing, write_new};
pub use browser::IS_BROWSER;
#[cfg(feature = "window")]
pub use dialogs::*;
#[cfg(feature = "window")]
pub use folders::{Folders, ends_in, home_folder, is_scenario, pictures_folder, resolve, saved_as, shown_name, slug};
#[cfg(feature = "window")]
pub use notices::{Notices, Offer, Severity};
pub use saves::{is_save, read_save, read_save_summary, write_save};
pub use scenarios::{find_built_in, open_scenario, read_scenario, read_text_file};
pub use user_folders::{SERVER_FOLDER, data_folder};
