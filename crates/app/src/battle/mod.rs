//! The screen that a battle is fought on: the mouse and keys, the computer's pace, and the panels.

mod computer;
pub mod hud;
mod keys;
pub mod lifecycle;
mod mouse;
mod remote_news;
pub mod side_panel;
mod thinking;
mod touch_bar;
pub mod upkeep;

use adelante_play::Game;
use adelante_ui::frame::{self, UpdateSet};
use bevy::prelude::*;

use crate::navigation::Dialog;
pub use hud::{paint_flag, paint_standing};
pub use lifecycle::{begin, set_out};
pub use thinking::ThinkingJob;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        lifecycle::plugin,
        computer::plugin,
        remote_news::plugin,
        upkeep::plugin,
        mouse::plugin,
        keys::plugin,
        hud::plugin,
        side_panel::plugin,
        touch_bar::plugin,
    ));
    app.add_systems(Update, is_busy.pipe(frame::set_alarm).after(UpdateSet::Storage));
}

fn is_busy(game: Option<Res<Game>>, pace: Option<Res<computer::Pace>>, dialog: Res<Dialog>) -> bool {
    game.as_ref().is_some_and(|game| game.next_news().is_some()) || computer::is_at_work(game, pace, dialog)
}
