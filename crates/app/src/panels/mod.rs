//! Everything round and over the table.

mod aide;
mod callouts;
mod choices;
mod commands;
mod controls;
mod dialogs;
mod fields;
mod files;
mod hand_over;
mod help;
mod lessons;
mod log;
mod menu;
mod notice_board;
mod preferences;
mod preview;
mod recall;
mod result;
mod roster;
mod rule_book;
mod score_bar;
mod side_panel;
mod standing;
mod subject;
#[cfg(test)]
pub mod tests;
mod tools;
mod top_bar;
mod transport;

use bevy::prelude::*;

pub use callouts::show_note;
pub use dialogs::{Dialog, buttons, modal};
pub use files::{Answer, ask_to_replace, show_foot};
pub use rule_book::RuleBook;
pub use tools::Tools;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        side_panel::plugin,
        callouts::plugin,
        rule_book::plugin,
        dialogs::plugin,
        hand_over::plugin,
        menu::plugin,
        result::plugin,
        files::plugin,
        tools::plugin,
        transport::plugin,
        notice_board::plugin,
    ));
    app.add_plugins((help::plugin, lessons::plugin, preferences::plugin, score_bar::plugin));
}
