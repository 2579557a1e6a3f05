//! Miniatures, seen from above on their bases.

use adelante_engine::{Colour, Dress, FigureView, Model, UnitView};
use adelante_geometry::{BaseSize, Point};

use crate::shapes::{disc, stadium};
use crate::{Drawing, Rgba};

/// Bases are told apart to a thousandth of an inch.
const STEPS_PER_INCH: f64 = 1000.0;

/// All that decides how a figure looks. Equal keys draw alike, so they can share one mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Miniature {
    model: Model,
    dress: Dress,
    side: Colour,
    width: u32,
    depth: u32,
    is_leader: bool,
    is_prone: bool,
    has_bomb: bool,
    is_wreck: bool,
}

impl Miniature {
    /// The key of one figure of a unit, whose side has this colour.
    pub fn new(figure: &FigureView, unit: &UnitView, side: Colour) -> Self {
        let FigureView { base, model, is_leader, is_prone, has_bomb, is_wreck } = *figure;
        let [width, depth] = [base.size.width, base.size.depth].map(|length| (length * STEPS_PER_INCH).round() as u32);
        Self { model, dress: unit.dress, side, width, depth, is_leader, is_prone, has_bomb, is_wreck }
    }

    fn size(&self) -> BaseSize {
        BaseSize { width: f64::from(self.width) / STEPS_PER_INCH, depth: f64::from(self.depth) / STEPS_PER_INCH }
    }

    /// The figure on its base, centred on the origin and facing +x.
    pub fn drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.fill(stadium(self.size(), 0.0), Rgba::from(self.side));
        drawing.solid(disc(Point::ZERO, 0.2), self.dress.hat_colour.into(), 0.02);
        drawing
    }
}
