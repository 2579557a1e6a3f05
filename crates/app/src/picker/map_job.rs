//! Painting the picture of one battle's table.

use std::sync::Arc;

use adelante_art::Fonts;
use adelante_engine::{Library, Scenario, Viewer};
use adelante_platform::tasks::{Bytes, Job};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct MapJob {
    pub(super) scenario: Arc<Scenario>,
    /// In pixels, along its longer side.
    pub(super) length: u32,
}

#[derive(Serialize, Deserialize)]
pub struct PaintedMap {
    pub(super) size: [usize; 2],
    pub(super) rgba: Bytes,
}

impl Job for MapJob {
    const NAME: &str = "map";
    type Tools = (Arc<Library>, Fonts);
    type Output = Option<PaintedMap>;

    fn run(self, (library, fonts): Self::Tools) -> Self::Output {
        let view = library.start(self.scenario, 0).ok()?.view(Viewer::Public);
        let pixels = adelante_report::overview(&view, &fonts, self.length).ok()?;
        Some(PaintedMap { size: pixels.size, rgba: Bytes(pixels.rgba) })
    }
}
