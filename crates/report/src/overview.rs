//! The bare table as pixels, for a window to show.

use adelante_art::{self as art, Face, Fonts, Label, Labelling, Landscape, Naming, Rgba, Scenery, Style, TextStyle};
use adelante_engine::View;
use adelante_geometry::Point;

use crate::Error;
use crate::battlefield::set_up_zones;
use crate::canvas::{Canvas, Stamps};
use crate::projection::Projection;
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
    let style = Style::Modelled;
    let bounds = art::table_bounds(&view.ground);
    let pixels_per_inch = LETTERED_LENGTH / (bounds.max - bounds.min).max_element();
    let page = (bounds.max - bounds.min) * pixels_per_inch;
    let projection = Projection::of(bounds, Point::ZERO, pixels_per_inch);
    let zoom = f64::from(length) / LETTERED_LENGTH;
    let mut canvas = Canvas::new(page.max(Point::splat(1.0 / zoom)), zoom).ok_or(Error::painting("it has no area"))?;
    let landscape = Landscape::new(&view.ground, view.scenario.climate, style);
    let sprites = Scenery::new(&view.ground, view.scenario.climate).arrange(view, &art::troops(view, |_| None), style);
    let stamps = &mut Stamps::new();
    canvas.landscape(&landscape, projection);
    canvas.drawing(&landscape.frame, projection);
    canvas.sprites(&sprites.lying, style, projection, stamps);
    for layer in
        [set_up_zones(view, pixels_per_inch), art::under_troops(view), art::trays(view, style, pixels_per_inch)]
    {
        canvas.drawing(&layer, projection);
    }
    canvas.sprites(&sprites.standing, style, projection, stamps);
    canvas.drawing(&art::over_troops(view, style), projection);
    if length >= SHORTEST_LETTERED {
        let typesetter = Typesetter::new(fonts);
        let measure = &|text: &str, style| typesetter.width(text, bolder(style));
        let mut labels = art::labels(view, Labelling { style, naming: Naming::Shields, pixels_per_inch, measure });
        labels.retain(Label::is_lettering);
        for words in labels.iter_mut().flat_map(|label| &mut label.words) {
            words.style = bolder(words.style);
            words.halo = words.halo.map(|Rgba([red, green, blue, _])| Rgba([red, green, blue, u8::MAX]));
        }
        canvas.labels(&typesetter, &labels, projection);
    }
    let pixels = canvas.pixels;
    Ok(Pixels { size: [pixels.width() as usize, pixels.height() as usize], rgba: pixels.take() })
}

/// The table's italic is too thin to read on a small map.
fn bolder(style: TextStyle) -> TextStyle {
    if style.face == Face::SerifItalic { TextStyle { face: Face::SansBold, ..style } } else { style }
}
