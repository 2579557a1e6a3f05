//! Part of the table as pixels.

use adelante_art::{Drawing, Landscape, Rgba};
use adelante_geometry::{Bounds, Point};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use resvg::tiny_skia::Color;

use crate::canvas::Canvas;
use crate::projection::Projection;

const JPEG_QUALITY: u8 = 85;

/// Smoothed pixels, and the part of the table that they cover.
pub struct Raster {
    /// A little more than was asked for, to make the pixels whole.
    pub part: Bounds,
    /// How many there are across and down.
    pub size: [u32; 2],
    /// Red, green, blue and opacity, premultiplied, in rows from the north-west.
    pub bytes: Vec<u8>,
}

impl Raster {
    /// The ground with its frame, and the room round that. There is none if it would have no area or too much.
    pub fn of_ground(landscape: &Landscape, part: Bounds, pixels_per_inch: f64) -> Option<Self> {
        Self::paint(Rgba::ROOM, part, pixels_per_inch, |canvas, projection| {
            canvas.landscape(landscape, projection);
            canvas.drawing(&landscape.frame, projection);
        })
    }

    /// All of a drawing on a clear ground. The drawing's origin falls on the corner of a pixel.
    pub fn of_drawing(drawing: &Drawing, pixels_per_inch: f64) -> Option<Self> {
        let bounds = drawing.bounds().grown(1.0 / pixels_per_inch);
        let part = Bounds { min: (bounds.min * pixels_per_inch).floor() / pixels_per_inch, ..bounds };
        Self::paint(Rgba([0; 4]), part, pixels_per_inch, |canvas, projection| canvas.drawing(drawing, projection))
    }

    pub(crate) fn paint(
        ground: Rgba,
        part: Bounds,
        pixels_per_inch: f64,
        draw: impl FnOnce(&mut Canvas, Projection),
    ) -> Option<Self> {
        // A part that is already whole pixels must not gain one by rounding.
        let size = ((part.max - part.min) * pixels_per_inch - 1e-6).ceil();
        let part = Bounds { max: part.min + size / pixels_per_inch, ..part };
        let mut canvas = Canvas::new(size, 1.0)?;
        let Rgba([red, green, blue, opacity]) = ground;
        canvas.pixels.fill(Color::from_rgba8(red, green, blue, opacity));
        draw(&mut canvas, Projection::of(part, Point::ZERO, pixels_per_inch));
        Some(Self { part, size: [canvas.pixels.width(), canvas.pixels.height()], bytes: canvas.pixels.take() })
    }

    /// An opaque one as a JPEG, in the form that a page can hold.
    pub(crate) fn data_url(&self) -> Option<String> {
        let rgb = Vec::from_iter(
            self.bytes.as_chunks::<4>().0.iter().flat_map(|[red, green, blue, _]| [*red, *green, *blue]),
        );
        let [width, height] = self.size;
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
            .encode(&rgb, width, height, ExtendedColorType::Rgb8)
            .ok()?;
        Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
    }
}
