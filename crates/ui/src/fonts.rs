//! Giving the interface a machine's fonts, for letters that the program's own lack.

use std::collections::HashSet;

use adelante_art::{Face, Fonts};
use bevy::prelude::{Deref, Resource};
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData, FontFamily, Shape};

use crate::theme;

/// The fonts that come with the program.
#[derive(Resource, Clone, Copy, Deref)]
pub struct BundledFonts(pub Fonts);

/// It goes by what is drawn, so it serves a name from a file, a file's own name and whatever is typed.
#[derive(Resource, Default)]
pub struct FallbackFonts {
    /// The letters that a font has been sought for.
    letters: HashSet<char>,
}

impl FallbackFonts {
    /// Adds the fonts that a frame's lettering lacked, and asks for it to be drawn again.
    pub fn add_for(&mut self, shapes: &[ClippedShape], context: &egui::Context, own: &Fonts) {
        for clipped in shapes {
            let Shape::Text(text) = &clipped.shape else { continue };
            for letter in text.galley.text().chars() {
                if !letter.is_ascii() && self.letters.insert(letter) {
                    add_font_with(letter, context, own);
                }
            }
        }
    }
}

fn add_font_with(letter: char, context: &egui::Context, own: &Fonts) {
    if context.fonts_mut(|fonts| fonts.has_glyph(&theme::font(Face::Sans, theme::BODY), letter)) {
        return;
    }
    let Some(font) = adelante_report::fallback_font(letter, own) else { return };
    let families = Face::ALL.map(theme::family).into_iter().chain([FontFamily::Monospace]);
    context.add_font(FontInsert {
        name: font.name.into(),
        data: FontData { index: font.index, ..FontData::from_static(font.bytes) },
        families: families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest }).collect(),
    });
    context.request_repaint();
}
