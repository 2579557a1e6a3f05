//! The rendered table: the camera, the terrain and figures, what is drawn over them, animation and picking.
//!
//! This crate is internal to Adelante and has no stable API. It draws a battle's view, or a scene with no battle.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

pub mod animation;
pub mod overlays;
mod picking;
mod playback;
mod render;
mod shown;
mod viewport;

use bevy::prelude::*;

pub use animation::ShowAgain;
pub use overlays::Labels;
pub use picking::{SLIP, pick};
pub use playback::Playback;
pub use render::{Backdrop, LastLandscape, SpriteAtlas, TileJob};
pub use shown::{ShownTable, StaticScene, table_is_shown};
pub use viewport::{Scroll, Scrolling, TURN_STEP, Viewport, ZOOM_STEP};

pub fn plugin(app: &mut App) {
    app.add_plugins((animation::plugin, render::plugin, overlays::plugin));
}
