//! Whether there is a graphics card.

use bevy::prelude::Resource;

/// What will draw the window. Each has a way of drawing that suits it, and `ADELANTE_RENDERER` can choose the other.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    Hardware,
    Software,
}
