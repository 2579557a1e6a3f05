//! Everything round and over the table.

mod aide;
mod callouts;
mod choices;
mod commands;
mod dialogs;
mod files;
mod hand_over;
mod log;
mod markdown;
mod menu;
mod notice_board;
mod preview;
mod result;
mod rule_book;
mod settings;
mod side_panel;
mod subject;
mod tools;
mod top_bar;
mod transport;

use bevy::prelude::*;

pub use callouts::show_note;
pub use dialogs::Dialog;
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
}
