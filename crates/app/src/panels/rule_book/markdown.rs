//! Setting a manual's Markdown in a narrow column.

use adelante_art::Face;
use bevy_egui::egui::{Align, Align2, Color32, Id, Layout, Rect, Ui, UiBuilder, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use super::manual::{Section, Standing};
use crate::theme;

const GUTTER: f32 = 84.0;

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
    let lines: Vec<&str> = section.body.lines().collect();
    let is_row = |line: &str| line.starts_with('|');
    let mut is_code = false;
    let runs_on = |above: &&str, below: &&str| {
        is_code ^= above.starts_with("```");
        is_code || is_row(above) == is_row(below) && !above.is_empty() && Standing::opening(below).is_none()
    };
    for (place, block) in lines.chunk_by(runs_on).enumerate() {
        let text = block.join("\n");
        ui.push_id(place, |ui| match Standing::opening(&text) {
            _ if text.trim().is_empty() => {}
            _ if is_row(block[0]) => show_table(ui, block, cache),
            Some((standing, rest)) => show_rule(ui, standing, rest, cache),
            None => _ = CommonMarkViewer::new().show(ui, cache, &text),
        });
    }
}

/// A paragraph with its standing in the margin. The three differ in shape as well as in colour.
fn show_rule(ui: &mut Ui, standing: Standing, text: &str, cache: &mut CommonMarkCache) {
    ui.horizontal_top(|ui| {
        let (badge, ink) = (ui.allocate_space(vec2(GUTTER - 6.0, 17.0)).1, colour(standing));
        let (fill, edge, lettering) = match standing {
            Standing::Printed => (ink, ink, theme::ROOM),
            Standing::Ruling => (ink.gamma_multiply(0.2), Color32::TRANSPARENT, ink),
            Standing::HouseRule => (Color32::TRANSPARENT, ink, ink),
        };
        ui.painter().rect(badge, 4, fill, (1.0, edge), bevy_egui::egui::StrokeKind::Inside);
        let font = theme::font(Face::SansBold, 10.5);
        ui.painter().text(badge.center(), Align2::CENTER_CENTER, standing.name(), font, lettering);
        let width = ui.available_width();
        column(ui, Id::new("rule"), width, |ui| _ = CommonMarkViewer::new().show(ui, cache, text));
    });
}

fn colour(standing: Standing) -> Color32 {
    match standing {
        Standing::Printed => Color32::from_rgb(0xa9, 0xc9, 0x8b),
        Standing::Ruling => Color32::from_rgb(0x9c, 0xc2, 0xee),
        Standing::HouseRule => Color32::from_rgb(0xee, 0xa8, 0x74),
    }
}

fn show_table(ui: &mut Ui, lines: &[&str], cache: &mut CommonMarkCache) {
    let is_rule = |line: &str| line.chars().all(|letter| "|-: ".contains(letter));
    let rows = lines.iter().filter(|line| !is_rule(line)).map(|line| line.trim_end().trim_matches('|').split('|'));
    let rows: Vec<Vec<&str>> = rows.map(|cells| cells.map(str::trim).collect()).collect();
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
                        let ink = Standing::named_in(cell).map_or(theme::MUTED, colour);
                        ui.label(theme::strong(cell.replace(['*', '`'], "")).size(12.0).color(ink));
                    }
                    _ if let Some(standing) = Standing::named_in(cell) => {
                        ui.label(theme::plain(cell.replace(['*', '`'], "")).color(colour(standing)));
                    }
                    _ if cell.contains(['*', '`', '[']) => _ = CommonMarkViewer::new().show(ui, cache, cell),
                    _ => _ = ui.label(*cell),
                });
            }
        });
        let rect = set.response.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() + 2.0, (1.0, theme::CARD));
    }
    ui.add_space(6.0);
}
