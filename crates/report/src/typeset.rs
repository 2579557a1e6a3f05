//! Measuring text, setting it in lines, and cutting it to fit.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use adelante_art::{Face, Fonts, TextStyle};
use resvg::tiny_skia::{self, PathBuilder, Transform};

use crate::markup::is_allowed;
use crate::shaper::Shaper;
use crate::symbols::{SUIT_WIDTH, Symbol};

/// More letters than any line has room for.
const MAX_LETTERS: usize = 200;

/// One line of text, from x = 0, with the middle of its height at y = 0.
#[derive(Default)]
pub struct Line {
    /// In pixels; zero if nothing of it shows.
    pub width: f64,
    pub outline: Option<tiny_skia::Path>,
}

/// It takes a machine's fonts only for letters that the program's lack, so most pictures are the same everywhere.
pub struct Typesetter {
    shaper: Shaper,
    lines: RefCell<HashMap<(String, Face, u64), Rc<Line>>>,
}

impl Typesetter {
    pub fn new(fonts: &Fonts) -> Self {
        Self { shaper: Shaper::new(fonts), lines: RefCell::default() }
    }

    pub fn line(&self, text: &str, style: TextStyle) -> Rc<Line> {
        let key = (text.to_owned(), style.face, style.size.to_bits());
        self.lines.borrow_mut().entry(key).or_insert_with(|| Rc::new(self.set(text, style))).clone()
    }

    /// Runs of ordinary text, with the symbols between them.
    fn set(&self, text: &str, style: TextStyle) -> Line {
        // A viewer of SVG text takes any run of white space for one space.
        let mut text =
            text.split(['\t', '\n', '\r', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        text.retain(is_allowed);
        let mut outline = PathBuilder::new();
        let mut width = 0.0;
        for piece in text.split_inclusive(|letter| Symbol::of(letter).is_some()) {
            let words = piece.trim_end_matches(|letter| Symbol::of(letter).is_some());
            width += self.shaper.draw(words, style, width, 0.0, &mut outline);
            if let Some(symbol) = piece.chars().next_back().and_then(Symbol::of) {
                self.draw_symbol(symbol, style, width, &mut outline);
                width += style.size * SUIT_WIDTH;
            }
        }
        Line { width, outline: outline.finish() }
    }

    fn draw_symbol(&self, symbol: Symbol, style: TextStyle, x: f64, outline: &mut PathBuilder) {
        let shift = Transform::from_translate(x as f32, 0.0);
        if let Some(path) = symbol.outline(style.size).and_then(|path| path.transform(shift)) {
            outline.push_path(&path);
        }
        if let Symbol::Fraction(over, under) = symbol {
            let face = if style.face == Face::SansBold { style.face } else { Face::Sans };
            let digits = TextStyle { face, size: style.size * 0.56 };
            self.shaper.draw(&over.to_string(), digits, x + style.size * 0.03, style.size * -0.17, outline);
            self.shaper.draw(&under.to_string(), digits, x + style.size * 0.5, style.size * 0.17, outline);
        }
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f64 {
        self.line(text, style).width
    }

    /// Text cut short with an ellipsis if it is wider than `width`.
    pub fn shortened(&self, text: &str, style: TextStyle, width: f64) -> String {
        let mut kept = text.chars().count().min(MAX_LETTERS);
        loop {
            let mut letters = text.chars();
            let mut short: String = letters.by_ref().take(kept).collect();
            short.extend(letters.next().map(|_| '…'));
            if kept == 0 || self.width(&short, style) <= width {
                return short;
            }
            kept = kept * 19 / 20;
        }
    }

    /// Pieces of text that are not to be broken, in at most `most` lines no wider than `width`.
    pub fn wrapped<'a>(
        &self,
        pieces: impl IntoIterator<Item = &'a str>,
        style: TextStyle,
        width: f64,
        most: usize,
    ) -> Vec<String> {
        let (mut lines, mut used): (Vec<String>, f64) = (Vec::new(), 0.0);
        for piece in pieces {
            let room = self.width(piece, style) + style.size * 0.3;
            let is_last = lines.len() >= most;
            match lines.last_mut() {
                Some(line) if used + room <= width || is_last => {
                    *line += &format!(" {piece}");
                    used += room;
                }
                _ => {
                    lines.push(piece.into());
                    used = room;
                }
            }
        }
        lines.iter().map(|line| self.shortened(line, style, width)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No font has it, so it is what a box looks like.
    const NO_LETTER: char = '\u{378}';

    fn typesetter() -> Typesetter {
        let font = |name: &str| -> &'static [u8] {
            std::fs::read(format!("{}/../../assets/fonts/{name}.otf", env!("CARGO_MANIFEST_DIR"))).unwrap().leak()
        };
        let [sans, sans_bold, serif, serif_italic] =
            ["Inter-Regular", "Inter-SemiBold", "EBGaramond-Regular", "EBGaramond-Italic"].map(font);
        Typesetter::new(&Fonts { sans, sans_bold, serif, serif_italic })
    }

    #[test]
    fn accents_fractions_and_suits_are_not_boxes_in_any_face() {
        let typesetter = typesetter();
        for style in Face::ALL.map(|face| TextStyle { face, size: 20.0 }) {
            let outline = |letter: char| typesetter.line(&letter.to_string(), style).outline.clone();
            for letter in "ñ¡½⅙″♥♠♦♣".chars() {
                assert!(outline(letter).is_some() && outline(letter) != outline(NO_LETTER), "{letter} in {style:?}");
            }
        }
    }

    #[test]
    fn long_text_is_wrapped_and_then_cut_short() {
        let typesetter = typesetter();
        let style = TextStyle { face: Face::Sans, size: 10.0 };
        let width = typesetter.width("Cañón Cañón", style) + 5.0;
        assert_eq!(typesetter.wrapped(["Cañón"; 3], style, width, 2), ["Cañón Cañón", "Cañón"]);
        let lines = typesetter.wrapped(["Cañón"; 9], style, width, 2);
        assert!(lines.len() == 2 && lines[1].ends_with('…') && typesetter.width(&lines[1], style) <= width);
    }
}
