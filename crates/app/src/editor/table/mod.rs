//! The table in the editor: what is drawn on it, and what the mouse and the keys do there.

mod grip;
mod keys;
mod marks;
mod moulds;
mod picking;
mod pointer;
mod sketch;

pub use keys::follow_keys;
pub use marks::{paint_areas, paint_marks};
pub use pointer::Pointer;
pub use sketch::Sketch;
