//! The bare table as pixels, for a window to show.

use adelante_art::{self as art, Drawing, Face, Fonts, Rgba, TextStyle};
use adelante_engine::View;
use resvg::{tiny_skia, usvg};

use crate::Error;
use crate::battlefield::Battlefield;
use crate::projection::Projection;
use crate::svg::Svg;
use crate::typeset::Typesetter;

/// Lettering is sized as if the longer side were shown this many points long.
const LETTERED_LENGTH: f64 = 540.0;
/// In pixels: names could not be read on a picture shorter than this.
const SHORTEST_LETTERED: u32 = 400;

/// A picture in memory.
pub struct Pixels {
    /// Its width and height.
    pub size: [usize; 2],
    /// Red, green, blue and opacity, premultiplied, row by row from the top.
    pub rgba: Vec<u8>,
}

/// The table with its troops and the names of its places, `length` pixels along its longer side.
pub fn overview(view: &View, fonts: &Fonts, length: u32) -> Result<Pixels, Error> {
    let bounds = art::table_bounds(&view.ground);
    let pixels_per_inch = LETTERED_LENGTH / (bounds.max - bounds.min).max_element();
    let page = (bounds.max - bounds.min) * pixels_per_inch;
    let projection = Projection::of(bounds, Default::default(), pixels_per_inch);
    let typesetter = Typesetter::new(fonts);
    let mut svg = Svg::new(2).outlined(&typesetter);
    svg.on_table(projection, |svg| Battlefield::default().draw(svg, view, &Drawing::default(), pixels_per_inch));
    if length >= SHORTEST_LETTERED {
        let mut labels = art::labels(view, pixels_per_inch, &|text, style| typesetter.width(text, bolder(style)));
        labels.retain(|label| label.plate.is_none());
        for label in &mut labels {
            label.style = bolder(label.style);
            label.halo = label.halo.map(|Rgba([red, green, blue, _])| Rgba([red, green, blue, u8::MAX]));
        }
        svg.labels(&labels, projection);
    }
    let width = (f64::from(length) * page.x / LETTERED_LENGTH).round().max(1.0) as u32;
    let pixels = paint(&svg.finish("", page, width))?;
    Ok(Pixels { size: [pixels.width() as usize, pixels.height() as usize], rgba: pixels.take() })
}

/// The table's italic is too thin to read on a small map.
fn bolder(style: TextStyle) -> TextStyle {
    if style.face == Face::SerifItalic { TextStyle { face: Face::SansBold, ..style } } else { style }
}

pub fn paint(svg: &str) -> Result<tiny_skia::Pixmap, Error> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).map_err(Error::painting)?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or(Error::painting("it is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}
