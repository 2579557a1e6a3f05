//! Painting some tiles of the ground, away from the window's thread.

use std::sync::{Arc, Mutex, PoisonError};

use adelante_art::{Landscape, Style};
use adelante_engine::{Climate, Ground};
use adelante_geometry::{Bounds, Point};
use adelante_platform::tasks::{Bytes, Job};
use adelante_report::Raster;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TileJob {
    ground: Arc<Ground>,
    climate: Climate,
    style: Style,
    /// Each tile's least and greatest corners.
    parts: Vec<[Point; 2]>,
    pixels_per_inch: f64,
}

#[derive(Serialize, Deserialize)]
pub struct PaintedTile {
    corners: [Point; 2],
    size: [u32; 2],
    bytes: Bytes,
}

/// The landscape that was last painted, since making one takes longer than painting a tile. A clone shares it.
#[derive(Clone, Default)]
pub struct LastLandscape(Arc<Mutex<Option<Arc<Landscape>>>>);

impl LastLandscape {
    pub(super) fn of(landscape: Arc<Landscape>) -> Self {
        Self(Arc::new(Mutex::new(Some(landscape))))
    }

    fn get(&self, ground: &Ground, climate: Climate, style: Style) -> Arc<Landscape> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|landscape| !landscape.is_of(ground, climate, style));
        last.get_or_insert_with(|| Arc::new(Landscape::new(ground, climate, style))).clone()
    }
}

impl TileJob {
    pub(super) fn new(landscape: &Landscape, parts: impl Iterator<Item = Bounds>, pixels_per_inch: f64) -> Self {
        let (climate, style, ground) = landscape.made_from();
        let parts = parts.map(|part| [part.min, part.max]).collect();
        Self { ground, climate, style, parts, pixels_per_inch }
    }
}

impl Job for TileJob {
    const NAME: &str = "tiles";
    type Tools = LastLandscape;
    /// Nothing, if any of them cannot be painted.
    type Output = Option<Vec<PaintedTile>>;

    fn run(self, last: LastLandscape) -> Self::Output {
        let landscape = last.get(&self.ground, self.climate, self.style);
        let mut tiles = Vec::new();
        for [min, max] in self.parts {
            let Raster { part, size, bytes } =
                Raster::of_ground(&landscape, Bounds { min, max }, self.pixels_per_inch)?;
            tiles.push(PaintedTile { corners: [part.min, part.max], size, bytes: Bytes(bytes) });
        }
        Some(tiles)
    }
}

impl From<PaintedTile> for Raster {
    fn from(PaintedTile { corners: [min, max], size, bytes }: PaintedTile) -> Self {
        Self { part: Bounds { min, max }, size, bytes: bytes.0 }
    }
}
