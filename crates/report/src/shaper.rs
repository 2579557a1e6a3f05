//! Turning a run of text into outlines, in the program's fonts or, for letters that those lack, the machine's.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use adelante_art::{Face, Fonts, TextStyle};
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use rustybuzz::{Direction, UnicodeBuffer};
use ttf_parser::{GlyphId, OutlineBuilder};
use unicode_bidi::ParagraphBidiInfo;

use crate::system_fonts::fallback_font;

type Font = Rc<rustybuzz::Face<'static>>;

pub struct Shaper {
    fonts: Fonts,
    own: HashMap<Face, Font>,
    /// The machine's font for each letter that one has been sought for.
    fallbacks: RefCell<HashMap<char, Option<Font>>>,
    /// The same fonts, by name.
    loaded: RefCell<HashMap<&'static str, Option<Font>>>,
}

/// How far below the middle of a line its baseline is, as a share of the text's size.
pub fn baseline_drop(face: Face) -> f64 {
    match face {
        Face::Sans | Face::SansBold => 0.36,
        Face::Serif => 0.28,
        Face::SerifItalic => 0.26,
    }
}

fn load(bytes: &'static [u8], index: u32) -> Option<Font> {
    rustybuzz::Face::from_slice(bytes, index).map(Rc::new)
}

impl Shaper {
    pub fn new(fonts: &Fonts) -> Self {
        let own = Face::ALL.into_iter().filter_map(|face| Some((face, load(fonts.bytes(face), 0)?))).collect();
        Self { fonts: *fonts, own, fallbacks: RefCell::default(), loaded: RefCell::default() }
    }

    /// Adds text to an outline, from `x` and with the middle of its height at `y`. Returns its width.
    pub fn draw(&self, text: &str, style: TextStyle, x: f64, y: f64, outline: &mut PathBuilder) -> f64 {
        if text.is_empty() {
            return 0.0;
        }
        let baseline = y + style.size * baseline_drop(style.face);
        let mut width = 0.0;
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let is_leftward = levels[run.start].is_rtl();
            let mut pieces = self.split_by_font(&text[run], style.face);
            if is_leftward {
                pieces.reverse();
            }
            for (font, piece) in pieces {
                let mut letters = UnicodeBuffer::new();
                letters.push_str(&piece);
                letters.set_direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight });
                width += draw_glyphs(&font, letters, style.size, x + width, baseline, outline);
            }
        }
        width
    }

    fn split_by_font(&self, text: &str, face: Face) -> Vec<(Font, String)> {
        let mut pieces: Vec<(Font, String)> = Vec::new();
        for letter in text.chars() {
            let Some(font) = self.font_for(letter, face) else { continue };
            match pieces.last_mut() {
                Some((last, piece)) if Rc::ptr_eq(last, &font) => piece.push(letter),
                _ => pieces.push((font, letter.into())),
            }
        }
        pieces
    }

    /// A letter that no font has is drawn as a box.
    fn font_for(&self, letter: char, face: Face) -> Option<Font> {
        let mut own = [face, Face::Sans].into_iter().filter_map(|face| self.own.get(&face));
        if let Some(font) = own.find(|font| font.glyph_index(letter).is_some()) {
            return Some(font.clone());
        }
        let mut fallbacks = self.fallbacks.borrow_mut();
        let fallback = fallbacks.entry(letter).or_insert_with(|| {
            let found = fallback_font(letter, &self.fonts)?;
            self.loaded.borrow_mut().entry(found.name).or_insert_with(|| load(found.bytes, found.index)).clone()
        });
        fallback.as_ref().or(self.own.get(&face)).cloned()
    }
}

/// Returns their width.
fn draw_glyphs(
    font: &Font,
    letters: UnicodeBuffer,
    size: f64,
    x: f64,
    baseline: f64,
    outline: &mut PathBuilder,
) -> f64 {
    let scale = size / f64::from(font.units_per_em());
    let shaped = rustybuzz::shape(font, &[], letters);
    let mut width = 0.0;
    for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let left = x + width + f64::from(place.x_offset) * scale;
        let foot = baseline - f64::from(place.y_offset) * scale;
        // A font's y runs up, and a page's down.
        let transform = Transform::from_row(scale as f32, 0.0, 0.0, -scale as f32, left as f32, foot as f32);
        if let Some(path) =
            glyph_outline(font, GlyphId(glyph.glyph_id as u16)).and_then(|path| path.transform(transform))
        {
            outline.push_path(&path);
        }
        width += f64::from(place.x_advance) * scale;
    }
    width
}

fn glyph_outline(font: &Font, glyph: GlyphId) -> Option<Path> {
    let mut pen = GlyphPen(PathBuilder::new());
    font.outline_glyph(glyph, &mut pen)?;
    pen.0.finish()
}

struct GlyphPen(PathBuilder);

impl OutlineBuilder for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
