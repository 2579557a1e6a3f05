//! Pictures of a battle as files, from the same shapes and labels as the window. Needs no display.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no scenario.

mod log;
mod page;
mod svg;
mod typeset;

use std::ops::RangeInclusive;

use adelante_art::Fonts;
use adelante_engine::{Replay, View, Viewer};
use resvg::{tiny_skia, usvg};

pub use log::log;
use typeset::Typesetter;

/// The widths, in pixels, that a picture may have.
pub const WIDTHS: RangeInclusive<u32> = 200..=8000;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The width is not among [`WIDTHS`].
    #[error("a picture must be from {} to {} pixels wide, not {width}", WIDTHS.start(), WIDTHS.end())]
    Width {
        /// The width asked for.
        width: u32,
    },
    /// The renderer or the encoder failed.
    #[error("cannot paint the picture: {0}")]
    Painting(String),
    /// The record holds a state that cannot be laid out.
    #[error("the battle's history is damaged: {0}")]
    History(String),
}

/// The table under its title, with the troops waiting to enter and, before the first turn, each
/// side's set-up zone.
///
/// Text stays text. The fonts are only measured, and a viewer without them uses like ones.
pub fn svg(view: &View, fonts: &Fonts, width: u32) -> Result<String, Error> {
    compose(view, &Typesetter::new(fonts), width)
}

/// The same picture as [`svg`], as the bytes of a PNG file.
pub fn png(view: &View, fonts: &Fonts, width: u32) -> Result<Vec<u8>, Error> {
    let failed = |error: &dyn std::error::Error| Error::Painting(error.to_string());
    let typesetter = Typesetter::new(fonts);
    let source = compose(view, &typesetter, width)?;
    let tree = usvg::Tree::from_str(&source, typesetter.options()).map_err(|error| failed(&error))?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or(Error::Width { width })?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}

/// The battle's report, as one HTML file that needs no other.
pub fn html(replay: &mut Replay, viewer: Viewer, fonts: &Fonts) -> Result<String, Error> {
    let view = replay.view(usize::MAX, viewer).map_err(Error::History)?;
    Ok(format!("<!doctype html>\n<meta charset=\"utf-8\">\n{}", svg(&view, fonts, 1200)?))
}

/// The battle as the bytes of a GIF file.
pub fn gif(replay: &mut Replay, viewer: Viewer, fonts: &Fonts, width: u32) -> Result<Vec<u8>, Error> {
    let failed = |error: &dyn std::error::Error| Error::Painting(error.to_string());
    let view = replay.view(usize::MAX, viewer).map_err(Error::History)?;
    let mut pixels = tiny_skia::Pixmap::decode_png(&png(&view, fonts, width)?).map_err(|error| failed(&error))?;
    let (width, height) = (pixels.width() as u16, pixels.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(|error| failed(&error))?;
    let frame = gif::Frame::from_rgba_speed(width, height, pixels.data_mut(), 10);
    encoder.write_frame(&frame).map_err(|error| failed(&error))?;
    encoder.into_inner().map_err(|error| failed(&error))
}

fn compose(view: &View, typesetter: &Typesetter, width: u32) -> Result<String, Error> {
    if !WIDTHS.contains(&width) {
        return Err(Error::Width { width });
    }
    Ok(page::page(view, width, &|text, style| typesetter.width(text, style)))
}
