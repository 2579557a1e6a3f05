//! Turning drawings into meshes and pictures, in layers under one camera.

mod atlas;
mod backdrop;
mod blending;
mod camera;
mod layers;
mod material;
mod mesh;
mod sprites;
mod tile_job;

use bevy::prelude::*;

pub use atlas::SpriteAtlas;
pub use backdrop::Backdrop;
pub use layers::{Layer, LayerWriter, changed};
pub use tile_job::{LastLandscape, TileJob};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        camera::plugin,
        material::plugin,
        mesh::plugin,
        blending::plugin,
        backdrop::plugin,
        layers::plugin,
        atlas::plugin,
        sprites::plugin,
    ));
}
