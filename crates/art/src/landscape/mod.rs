//! The ground: its relief and colour, what is strewn on it, and the frame round it. Nothing in a battle changes it.

mod field;
mod frame;
mod land;
mod litter;
mod noise;
mod plan;
mod relief;
mod spot;
mod surfaces;
mod waters;

use std::sync::Arc;

use adelante_engine::{Climate, Feature, Ground};
use adelante_geometry::{Bounds, Point};
pub use frame::table_bounds;
pub(crate) use frame::{FRAME, numbered_inches};
use land::Land;
pub use plan::outlines;

use crate::palette::Palette;
use crate::{Drawing, Style};

/// One table's ground, ready to be painted at any scale: its pixels, then its markings, then its frame.
pub struct Landscape {
    /// What is drawn on the ground. In a plan, that is all of it.
    pub markings: Drawing,
    /// The frame, with its inch scale.
    pub frame: Drawing,
    /// The table with its frame.
    pub bounds: Bounds,
    land: Option<Land>,
    made_from: (Climate, Style, Arc<Ground>),
}

impl Landscape {
    /// It takes some tens of milliseconds.
    pub fn new(ground: &Ground, climate: Climate, style: Style) -> Self {
        let palette = Palette::of(climate);
        let (land, markings) = match style {
            Style::Modelled => (Some(Land::new(ground, palette)), litter::litter(ground, palette)),
            Style::Plan => (None, plan::plan(ground, palette)),
        };
        Self {
            markings: markings.clipped(ground.bounds()),
            frame: frame::frame(ground),
            bounds: table_bounds(ground),
            land,
            made_from: (climate, style, Arc::new(ground.clone())),
        }
    }

    /// Whether [`Self::new`] would make the same. Damage is not the ground's, but the scenery's.
    pub fn is_of(&self, ground: &Ground, climate: Climate, style: Style) -> bool {
        let (own_climate, own_style, own) = &self.made_from;
        let is_alike =
            |(a, b): (&Feature, &Feature)| (a.kind, a.is_wet) == (b.kind, b.is_wet) && a.outline == b.outline;
        (*own_climate, *own_style, own.size, own.features.len()) == (climate, style, ground.size, ground.features.len())
            && own.features.iter().zip(ground.features.iter()).all(is_alike)
    }

    /// All that [`Self::new`] needs to make it again.
    pub fn made_from(&self) -> (Climate, Style, Arc<Ground>) {
        self.made_from.clone()
    }

    /// Whether it has any pixels of its own.
    pub fn has_relief(&self) -> bool {
        self.land.is_some()
    }

    /// Fills those pixels that are on the table: rows of red, green, blue and opacity from a north-west corner.
    /// A spot has the same colour in whatever part it is painted.
    pub fn paint(&self, pixels: &mut [u8], width: usize, corner: Point, pixels_per_inch: f64) {
        if let Some(land) = &self.land {
            land.paint(pixels.as_chunks_mut().0, width, corner.as_vec2(), 1.0 / pixels_per_inch as f32);
        }
    }
}
