//! Playing over a link: the connection to a server, the dialogs that lead to one, and serving a battle from the window.

#[cfg(not(target_family = "wasm"))]
mod hosting;
#[cfg(not(target_family = "wasm"))]
mod invite_dialog;
mod join_dialog;
mod request_dialogs;
mod session;
mod transport;

use bevy::prelude::*;

pub use session::{Session, join};

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, join_dialog::plugin, request_dialogs::plugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(invite_dialog::plugin);
}
