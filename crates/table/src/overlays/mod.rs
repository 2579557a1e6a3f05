//! What is drawn over the troops for the player: news, the order in hand, shading, lettering and tools.

mod labels;
mod measuring;
pub mod news;
mod orders;
mod pointers;
pub mod shading;

use bevy::prelude::*;

pub use labels::Labels;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        measuring::plugin,
        news::plugin,
        orders::plugin,
        pointers::plugin,
        shading::plugin,
        labels::plugin,
    ));
}
