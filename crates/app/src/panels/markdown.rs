//! Setting a manual's Markdown in a narrow column.

use adelante_art::Face;
use bevy_egui::egui::{Align, Id, Layout, Rect, Ui, UiBuilder, vec2};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use crate::theme;

/// A heading's anchor, as GitHub makes it.
fn slug(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// The text cut at its headings, each part with its slug.
pub fn sections(markdown: &str) -> Vec<(String, &str)> {
    let (mut starts, mut offset, mut is_code) = (vec![(String::new(), 0)], 0, false);
    for line in markdown.split_inclusive('\n') {
        is_code ^= line.starts_with("```");
        if line.starts_with('#') && !is_code {
            starts.push((slug(line.trim_start_matches('#')), offset));
        }
        offset += line.len();
    }
    let ends: Vec<usize> = starts.iter().skip(1).map(|(_, start)| *start).chain([offset]).collect();
    starts.into_iter().zip(ends).map(|((slug, start), end)| (slug, &markdown[start..end])).collect()
}

/// Lays out contents in exactly this width, even if some of them will not wrap.
pub fn column(ui: &mut Ui, id: Id, width: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let room = Rect::from_min_size(ui.cursor().min, vec2(width, f32::INFINITY));
    let mut child = ui.new_child(UiBuilder::new().id_salt(id).max_rect(room).layout(Layout::top_down(Align::Min)));
    contents(&mut child);
    ui.allocate_space(vec2(width, child.min_rect().height())).1
}

/// Sets one section. egui_commonmark has the prose; its tables do not wrap, so they are set here.
pub fn show(ui: &mut Ui, section: &str, cache: &mut CommonMarkCache) {
    let mut lines: Vec<&str> = section.lines().collect();
    if let Some(heading) = lines.first().filter(|line| line.starts_with('#')) {
        let words = heading.trim_start_matches('#');
        let size = if heading.len() - words.len() < 3 { 28.0 } else { 21.0 };
        ui.label(theme::title(words.trim(), size).color(theme::GOLD));
        lines.remove(0);
    }
    let is_row = |line: &str| line.starts_with('|');
    for (place, block) in lines.chunk_by(|above, below| is_row(above) == is_row(below)).enumerate() {
        ui.push_id(place, |ui| match is_row(block[0]) {
            true => show_table(ui, block, cache),
            false => _ = CommonMarkViewer::new().show(ui, cache, &block.join("\n")),
        });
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
                        _ = ui.label(theme::muted(cell.replace(['*', '`'], "")).font(theme::font(Face::SansBold, 12.0)))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manual_is_cut_at_its_headings_and_loses_nothing() {
        let manual = "Preface\n## Fire\n### Guns, walls & `houses`\n```\n# not one\n```\n### Set-up cards\nDraw.";
        let (slugs, texts): (Vec<_>, Vec<_>) = sections(manual).into_iter().unzip();
        assert_eq!(slugs, ["", "fire", "guns-walls--houses", "set-up-cards"]);
        assert_eq!(texts.concat(), manual);
    }
}
