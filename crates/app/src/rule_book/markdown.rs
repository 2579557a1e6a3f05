//! Setting a manual's Markdown in a narrow column.

use adelante_art::Face;
use adelante_ui::theme;
use bevy_egui::egui::{Align, Align2, Color32, Id, Layout, Rect, Ui, UiBuilder, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::blocks::{Block, blocks};
use super::manual::{Provenance, Section};

const GUTTER: f32 = 84.0;
const SPACE_BELOW_TABLE: f32 = 11.0;

/// Lays out contents in exactly this width, even if some of them will not wrap.
pub fn column(ui: &mut Ui, id: Id, width: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let room = Rect::from_min_size(ui.cursor().min, vec2(width, f32::INFINITY));
    let mut child = ui.new_child(UiBuilder::new().id_salt(id).max_rect(room).layout(Layout::top_down(Align::Min)));
    contents(&mut child);
    ui.allocate_space(vec2(width, child.min_rect().height())).1
}

/// Sets one section. egui_commonmark has the prose; its tables do not wrap, so they are set here.
pub fn show(ui: &mut Ui, section: &Section, cache: &mut CommonMarkCache) {
    if section.level > 0 {
        let size = if section.level < 3 { 28.0 } else { 21.0 };
        ui.label(theme::title(section.heading.replace('`', ""), size).color(theme::GOLD));
    }
    if section.body.starts_with('\n') {
        // An empty row doubles the gap under the heading.
        ui.allocate_space(vec2(0.0, 0.0));
    }
    for (place, block) in blocks(section.body).into_iter().enumerate() {
        ui.push_id(place, |ui| match block {
            Block::Prose(text) => _ = CommonMarkViewer::new().show(ui, cache, text),
            Block::Rule(provenance, text) => show_rule(ui, provenance, text, cache),
            Block::Table(rows) => show_table(ui, &rows, cache),
        });
    }
}

/// A paragraph with its provenance in the margin. The three differ in shape as well as in colour.
fn show_rule(ui: &mut Ui, provenance: Provenance, text: &str, cache: &mut CommonMarkCache) {
    ui.horizontal_top(|ui| {
        let badge = ui.allocate_space(vec2(GUTTER - 6.0, 17.0)).1;
        let ink = colour(provenance);
        let (fill, edge, lettering) = match provenance {
            Provenance::Printed => (ink, ink, theme::ROOM),
            Provenance::Ruling => (ink.gamma_multiply(0.2), Color32::TRANSPARENT, ink),
            Provenance::HouseRule => (Color32::TRANSPARENT, ink, ink),
        };
        ui.painter().rect(badge, 4, fill, (1.0, edge), bevy_egui::egui::StrokeKind::Inside);
        let font = theme::font(Face::SansBold, 10.5);
        ui.painter().text(badge.center(), Align2::CENTER_CENTER, provenance.name(), font, lettering);
        let width = ui.available_width();
        column(ui, Id::new("rule"), width, |ui| _ = CommonMarkViewer::new().show(ui, cache, text));
    });
}

fn colour(provenance: Provenance) -> Color32 {
    match provenance {
        Provenance::Printed => Color32::from_rgb(0xa9, 0xc9, 0x8b),
        Provenance::Ruling => Color32::from_rgb(0x9c, 0xc2, 0xee),
        Provenance::HouseRule => Color32::from_rgb(0xee, 0xa8, 0x74),
    }
}

fn show_table(ui: &mut Ui, rows: &[Vec<&str>], cache: &mut CommonMarkCache) {
    let longest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    // Long cells wrap well and short ones badly, so the shares are evened out.
    let shares: Vec<f32> = (0..).map_while(longest).map(|letters| (letters as f32 + 2.0).powf(0.7)).collect();
    let room = ui.available_width() - ui.spacing().item_spacing.x * shares.len() as f32;
    let each = (room / shares.iter().sum::<f32>()).min(22.0);
    for (place, row) in rows.iter().enumerate() {
        let set = ui.horizontal_top(|ui| {
            for (number, (cell, share)) in row.iter().zip(&shares).enumerate() {
                column(ui, Id::new((place, number)), share * each, |ui| match place {
                    0 => {
                        let ink = Provenance::named_in(cell).map_or(theme::MUTED, colour);
                        ui.label(theme::strong(cell.replace(['*', '`'], "")).size(12.0).color(ink));
                    }
                    _ if let Some(provenance) = Provenance::named_in(cell) => {
                        ui.label(theme::plain(cell.replace(['*', '`'], "")).color(colour(provenance)));
                    }
                    _ if cell.contains(['*', '`', '[']) => _ = CommonMarkViewer::new().show(ui, cache, cell),
                    _ => _ = ui.label(*cell),
                });
            }
        });
        let rect = set.response.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() + 2.0, (1.0, theme::CARD));
    }
    ui.add_space(SPACE_BELOW_TABLE);
}
