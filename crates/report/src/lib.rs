//! A battle as files: a picture, a report, an animation and a log. They are made from the same shapes
//! and labels as the window, and need no display.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no scenario.

mod battlefield;
mod canvas;
mod close_up;
mod film;
mod html;
mod json;
mod key;
mod log;
mod markup;
mod overview;
mod page;
mod path_data;
mod projection;
mod raster;
mod shaper;
mod svg;
mod symbols;
mod system_fonts;
mod tally;
mod typeset;

use std::ops::RangeInclusive;

use adelante_art::{Fonts, Style};
use adelante_engine::{Replay, View, Viewer};
use adelante_story::{Chronicle, DamagedHistory, Fortunes, Judge};
use resvg::{tiny_skia, usvg};

pub use json::json_lines;
pub use log::log;
pub use overview::{Pixels, overview};
pub use raster::Raster;
use svg::Svg;
pub use system_fonts::{SystemFont, fallback_font};
pub use tally::Toll;
use typeset::Typesetter;

/// The widths, in pixels, that a picture may have.
pub const WIDTHS: RangeInclusive<u32> = 200..=8000;
/// The width of a picture that prints well on one page.
pub const WIDTH: u32 = 1600;

/// The widths, in pixels, that an animation may have.
pub const GIF_WIDTHS: RangeInclusive<u32> = 200..=2000;
/// The width of an animation that suits a blog or a README.
pub const GIF_WIDTH: u32 = 880;

/// Why an export could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The width is not among [`WIDTHS`] or [`GIF_WIDTHS`].
    #[error("the picture must be from {} to {} pixels wide, not {width}", allowed.start(), allowed.end())]
    Width {
        /// The width asked for.
        width: u32,
        /// Those that it may have.
        allowed: RangeInclusive<u32>,
    },
    /// The battle has not got that far.
    #[error("the battle has no turn {turn}; {}", match reached {
        0 => "it is still at the set-up, which is turn 0".into(),
        _ => format!("choose from 0, the set-up, to {reached}"),
    })]
    Turn {
        /// The turn asked for.
        turn: u32,
        /// The last that has begun.
        reached: usize,
    },
    /// The renderer or the encoder failed.
    #[error("cannot paint the picture: {0}")]
    Painting(String),
    /// The record holds a state that cannot be laid out.
    #[error("the battle's history is damaged: {0}")]
    History(String),
}

impl From<DamagedHistory> for Error {
    fn from(DamagedHistory(why): DamagedHistory) -> Self {
        Self::History(why)
    }
}

/// What a battle is written up with, besides its record.
#[derive(Clone)]
pub struct Telling {
    /// It finds the turning points.
    pub judge: Judge,
    /// The player's own title, in place of the scenario's. It may be empty.
    pub title: String,
    /// The player's own words, for the head of a report. A blank line begins a paragraph.
    pub notes: String,
}

impl Telling {
    /// With no words of the player's.
    pub fn plain(judge: Judge) -> Self {
        Self { judge, title: String::new(), notes: String::new() }
    }

    fn title_for<'a>(&'a self, view: &'a View) -> &'a str {
        if self.title.trim().is_empty() { &view.scenario.title } else { self.title.trim() }
    }
}

impl Error {
    fn painting(cause: impl ToString) -> Self {
        Self::Painting(cause.to_string())
    }
}

/// The table at the end of a turn, or as it stands if that turn is not over. Turn 0 is the set-up.
pub fn end_of_turn(replay: &mut Replay, turn: u32, viewer: Viewer) -> Result<View, Error> {
    let chronicle = Chronicle::new(replay, viewer)?;
    chronicle.ends.get(turn as usize).cloned().ok_or(Error::Turn { turn, reached: chronicle.turns.len() - 1 })
}

/// A printable page: the table under its title, with a scale, a key, both armies and, before the
/// first turn, each side's set-up zone.
///
/// Text stays text. The fonts are only measured, and a viewer without them uses like ones.
pub fn svg(view: &View, fonts: &Fonts, style: Style, width: u32) -> Result<String, Error> {
    check_width(width, WIDTHS)?;
    Ok(page::page(Svg::new(3), view, style, width, &Typesetter::new(fonts)))
}

/// The same picture as [`svg`], as the bytes of a PNG file.
pub fn png(view: &View, fonts: &Fonts, style: Style, width: u32) -> Result<Vec<u8>, Error> {
    check_width(width, WIDTHS)?;
    let typesetter = Typesetter::new(fonts);
    let source = page::page(Svg::new(3).outlined(&typesetter), view, style, width, &typesetter);
    paint(&source)?.encode_png().map_err(Error::painting)
}

/// The battle's report, as one HTML file that needs no other.
pub fn html(replay: &mut Replay, viewer: Viewer, fonts: &Fonts, telling: &Telling) -> Result<String, Error> {
    let chronicle = Chronicle::new(replay, viewer)?;
    html::report(&chronicle, &Fortunes::of(&chronicle, telling.judge), telling, &Typesetter::new(fonts))
}

/// The battle as the bytes of an animated GIF file.
pub fn gif(
    replay: &mut Replay,
    viewer: Viewer,
    fonts: &Fonts,
    telling: &Telling,
    width: u32,
) -> Result<Vec<u8>, Error> {
    check_width(width, GIF_WIDTHS)?;
    let chronicle = Chronicle::new(replay, viewer)?;
    let fortunes = Fortunes::of(&chronicle, telling.judge);
    film::film(&chronicle, &fortunes, telling.title_for(&chronicle.last), &Typesetter::new(fonts), width)
}

fn check_width(width: u32, allowed: RangeInclusive<u32>) -> Result<(), Error> {
    if allowed.contains(&width) { Ok(()) } else { Err(Error::Width { width, allowed }) }
}

fn paint(svg: &str) -> Result<tiny_skia::Pixmap, Error> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).map_err(Error::painting)?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or(Error::painting("it is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}
