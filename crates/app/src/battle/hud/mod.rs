//! The bars above and below the table, and the cards that lie over it.

mod callouts;
mod captions;
mod lessons;
mod score_bar;
mod tasks;
pub mod top_bar;
pub mod transport;

use bevy::prelude::*;

pub use score_bar::paint_flag;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        callouts::plugin,
        captions::plugin,
        transport::plugin,
        lessons::plugin,
        score_bar::plugin,
    ));
}

pub use tasks::paint_standing;
