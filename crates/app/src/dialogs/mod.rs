//! The dialogs, and the notices that lie over them.

mod confirm;
mod controls;
mod files;
mod fortunes;
mod fortunes_job;
mod hand_over;
mod help;
mod house_rule;
mod menu;
mod notice_board;
mod reroll;
mod result;
mod settings;
mod umpire;

use bevy::prelude::*;

#[cfg(test)]
pub use controls::CONTROLS;
pub use fortunes_job::FortunesJob;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        confirm::plugin,
        hand_over::plugin,
        menu::plugin,
        result::plugin,
        files::plugin,
        notice_board::plugin,
        help::plugin,
        settings::plugin,
        reroll::plugin,
        umpire::plugin,
        house_rule::plugin,
    ));
}
