//! Everything round and over the table.

mod callouts;
mod choices;
mod commands;
mod dialogs;
mod hand_over;
mod log;
mod markdown;
mod preview;
mod rule_book;
mod settings;
mod side_panel;
mod subject;
mod top_bar;

use bevy::prelude::*;

pub use dialogs::Dialog;
pub use rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        side_panel::plugin,
        callouts::plugin,
        rule_book::plugin,
        dialogs::plugin,
        hand_over::plugin,
    ));
}
