//! Bringing an entry of the log back into view.

use adelante_engine::{Event, View};
use adelante_geometry::Bounds;
use adelante_story::scene_of;
use adelante_table::Viewport;

/// Pans to where some events took place, and draws back if they still do not fit.
pub fn bring_into_view(viewport: &mut Viewport, view: &View, events: &[Event]) {
    let Some(Bounds { min, max }) = scene_of(events, view) else { return };
    viewport.reveal((min + max) / 2.0);
    if [min, max].into_iter().any(|corner| !viewport.area().contains(viewport.to_screen(corner))) {
        viewport.fit();
    }
}
