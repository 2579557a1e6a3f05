//! The table in the editor: what is drawn on it, and what the mouse does there.

mod grip;
mod picking;
mod pointer;
mod sketch;
mod templates;

pub use grip::{Hold, place_point};
pub use picking::Picking;
pub use pointer::Pointer;
pub use sketch::Sketch;
