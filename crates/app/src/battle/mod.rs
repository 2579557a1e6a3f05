//! The screen that a battle is fought on: the mouse and keys, the computer's pace, and the panels.

mod computer;
pub mod hud;
mod keys;
pub mod lifecycle;
mod mouse;
pub mod side_panel;
mod thinking;
mod touch_bar;
pub mod upkeep;

use adelante_ui::frame::{self, UpdateSet};
use bevy::prelude::*;

pub use hud::paint_flag;
pub use lifecycle::{begin, set_out};
pub use thinking::ThinkingJob;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        lifecycle::plugin,
        computer::plugin,
        upkeep::plugin,
        mouse::plugin,
        keys::plugin,
        hud::plugin,
        side_panel::plugin,
        touch_bar::plugin,
    ));
    app.add_systems(Update, computer::is_at_work.pipe(frame::set_alarm).after(UpdateSet::Storage));
}

pub use hud::paint_standing;
