//! Measuring and shaping text with the same engine and fonts that will paint it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use adelante_art::{Face, Fonts, Rgba, TextStyle};
use adelante_geometry::Point;
use resvg::{tiny_skia, usvg};

use crate::projection::Anchor;
use crate::svg::Svg;
use crate::symbols::{SUIT_WIDTH, Symbol};
use crate::system_fonts::fallback_font;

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
    fonts: Fonts,
    options: RefCell<usvg::Options<'static>>,
    /// The letters that a font has been sought for.
    letters: RefCell<HashSet<char>>,
    lines: RefCell<HashMap<(String, Face, u64), Rc<Line>>>,
}

impl Typesetter {
    pub fn new(fonts: &Fonts) -> Self {
        let mut options = usvg::Options::default();
        for face in Face::ALL {
            options.fontdb_mut().load_font_data(fonts.bytes(face).to_vec());
        }
        Self { fonts: *fonts, options: RefCell::new(options), letters: RefCell::default(), lines: RefCell::default() }
    }

    pub fn line(&self, text: &str, style: TextStyle) -> Rc<Line> {
        let key = (text.to_owned(), style.face, style.size.to_bits());
        self.lines.borrow_mut().entry(key).or_insert_with(|| Rc::new(self.set(text, style))).clone()
    }

    /// Runs of ordinary text, with the symbols between them.
    fn set(&self, text: &str, style: TextStyle) -> Line {
        let (mut outline, mut width) = (tiny_skia::PathBuilder::new(), 0.0);
        let mut put = |path: Option<tiny_skia::Path>, x: f64, y: f64| {
            let placed = path.and_then(|path| path.transform(tiny_skia::Transform::from_translate(x as f32, y as f32)));
            placed.iter().for_each(|path| outline.push_path(path));
        };
        let space = |is_there: bool| if is_there { style.size * 0.26 } else { 0.0 };
        for piece in text.split_inclusive(|letter| Symbol::of(letter).is_some()) {
            let symbol = piece.chars().next_back().and_then(Symbol::of);
            let words = piece.trim_end_matches(|letter| Symbol::of(letter).is_some());
            width += space(width > 0.0 && words.starts_with(' '));
            let run = self.run(words, style);
            put(run.outline, width, 0.0);
            width += run.width;
            let Some(symbol) = symbol else { continue };
            width += space(run.width > 0.0 && words.ends_with(' '));
            put(symbol.outline(style.size), width, 0.0);
            if let Symbol::Fraction(over, under) = symbol {
                let face = if style.face == Face::SansBold { style.face } else { Face::Sans };
                let digit =
                    |digit: u8| self.run(&digit.to_string(), TextStyle { face, size: style.size * 0.56 }).outline;
                put(digit(over), width + style.size * 0.03, style.size * -0.17);
                put(digit(under), width + style.size * 0.5, style.size * 0.17);
            }
            width += style.size * SUIT_WIDTH;
        }
        Line { width, outline: outline.finish() }
    }

    fn load_fonts_for(&self, text: &str) {
        let mut options = self.options.borrow_mut();
        let mut letters = self.letters.borrow_mut();
        for letter in text.chars().filter(|letter| letters.insert(*letter)) {
            if let Some(font) = fallback_font(letter, &self.fonts)
                && options.fontdb.faces().all(|face| face.post_script_name != font.name)
            {
                options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(font.bytes)));
            }
        }
    }

    fn run(&self, text: &str, style: TextStyle) -> Line {
        self.load_fonts_for(text);
        let mut svg = Svg::new(0);
        svg.text(text, style, Rgba::INK, Point::ZERO, Anchor::Start);
        let Ok(tree) = usvg::Tree::from_str(&svg.finish("", Point::ONE, 1), &self.options.borrow()) else {
            return Line::default();
        };
        let mut outline = tiny_skia::PathBuilder::new();
        trace(tree.root(), &mut outline);
        Line { width: tree.root().bounding_box().width().into(), outline: outline.finish() }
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
            let (room, is_last) = (self.width(piece, style) + style.size * 0.3, lines.len() >= most);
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

fn trace(group: &usvg::Group, outline: &mut tiny_skia::PathBuilder) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => trace(inner, outline),
            usvg::Node::Text(text) => trace(text.flattened(), outline),
            usvg::Node::Path(path) => outline.push_path(path.data()),
            usvg::Node::Image(_) => {}
        }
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
        let (typesetter, style) = (typesetter(), TextStyle { face: Face::Sans, size: 10.0 });
        let width = typesetter.width("Cañón Cañón", style) + 5.0;
        assert_eq!(typesetter.wrapped(["Cañón"; 3], style, width, 2), ["Cañón Cañón", "Cañón"]);
        let lines = typesetter.wrapped(["Cañón"; 9], style, width, 2);
        assert!(lines.len() == 2 && lines[1].ends_with('…') && typesetter.width(&lines[1], style) <= width);
    }
}
