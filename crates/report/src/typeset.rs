//! Measuring text with the same engine and fonts that will paint it.

use adelante_art::{Face, Fonts, Rgba, TextStyle};
use adelante_geometry::Point;
use resvg::usvg;

use crate::svg::{Anchor, Svg};

/// The program's own fonts and no others, so that a picture is the same on every machine.
pub struct Typesetter(usvg::Options<'static>);

impl Typesetter {
    pub fn new(fonts: &Fonts) -> Self {
        let mut options = usvg::Options::default();
        for face in Face::ALL {
            options.fontdb_mut().load_font_data(fonts.bytes(face).to_vec());
        }
        Self(options)
    }

    pub fn options(&self) -> &usvg::Options<'static> {
        &self.0
    }

    /// The width of a line of text in pixels; zero if nothing of it shows.
    pub fn width(&self, text: &str, style: TextStyle) -> f64 {
        let mut svg = Svg::default();
        svg.text(text, style, Rgba::INK, Point::ZERO, Anchor::Start);
        let tree = usvg::Tree::from_str(&svg.finish("", Point::ONE, 1), &self.0);
        tree.map_or(0.0, |tree| f64::from(tree.root().bounding_box().width()))
    }
}
