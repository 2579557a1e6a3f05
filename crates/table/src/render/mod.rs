//! Turning drawings into meshes and pictures, in layers under one camera.

mod backdrop;
mod blending;
mod camera;
mod layers;
mod material;
mod mesh;
mod miniatures;
mod renderer;

use bevy::prelude::*;

pub use backdrop::Backdrop;
pub use layers::{Layer, LayerWriter, changed};
pub use renderer::Renderer;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        camera::plugin,
        material::plugin,
        mesh::plugin,
        blending::plugin,
        backdrop::plugin,
        layers::plugin,
        miniatures::plugin,
    ));
}
