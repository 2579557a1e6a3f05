//! The table: drawing it, looking round it, and pointing at things on it.

mod backdrop;
mod blending;
mod camera;
mod keys;
mod labels;
mod layers;
mod lens;
mod material;
mod mesh;
mod miniatures;
pub mod news;
mod overlay;
mod pointer;
mod scrolling;
mod shading;
mod shown;

use bevy::prelude::*;

pub use backdrop::Backdrop;
pub use labels::Labels;
pub use layers::{Easel, Layer};
pub use lens::Lens;
pub use scrolling::{Scroll, Scrolling};
pub use shown::{Exhibit, OnShow};

/// Degrees for each notch of the wheel or press of a key.
pub const TURN_STEP: f64 = 15.0;
/// How much nearer each notch or press brings the table.
pub const ZOOM_STEP: f64 = 1.2;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        camera::plugin,
        (material::plugin, mesh::plugin),
        blending::plugin,
        backdrop::plugin,
        layers::plugin,
        miniatures::plugin,
        news::plugin,
        (overlay::plugin, shading::plugin),
        labels::plugin,
        pointer::plugin,
        keys::plugin,
    ));
}
