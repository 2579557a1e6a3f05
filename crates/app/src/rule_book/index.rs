//! The rule book's left side: a search, and under it the contents or the hits.

use adelante_art::Face;
use adelante_ui::{probe, theme};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, CursorIcon, Key, Margin, ScrollArea, Sense, TextEdit, TextFormat, Ui, vec2};

use super::RuleBook;
use super::manual::{self, Hit, Section};

pub fn show(ui: &mut Ui, sections: &[Section], book: &mut RuleBook) {
    let is_submitted = show_search(ui, book);
    let hits = manual::search(sections, &book.query);
    let mut chosen = hits.first().map(|hit| hit.section).filter(|_| is_submitted);
    let marked = book.marked.as_ref().and_then(|slug| manual::find(sections, slug));
    let is_searching = !book.query.trim().is_empty();
    ScrollArea::vertical().id_salt(is_searching).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let entries: Vec<(usize, LayoutJob)> = match is_searching {
            true => hits.iter().map(|hit| (hit.section, set_hit(&sections[hit.section], hit))).collect(),
            false => sections.iter().map(set_heading).enumerate().filter(|(at, _)| sections[*at].level > 1).collect(),
        };
        if entries.is_empty() && is_searching {
            ui.label(theme::muted("No rule has those words."));
        }
        for (place, words) in entries {
            let response = show_entry(ui, words, marked == Some(place));
            probe::note_button(ui, sections[place].heading, response.rect);
            if response.clicked() {
                chosen = Some(place);
            }
        }
    });
    book.wanted = chosen.map(|place| sections[place].slug()).or(book.wanted.take());
}

/// Says whether Enter was pressed in it. What is typed there reaches nothing else.
fn show_search(ui: &mut Ui, book: &mut RuleBook) -> bool {
    let field = TextEdit::singleline(&mut book.query).hint_text(theme::muted("Search the rules")).char_limit(60);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(Margin::same(6)));
    probe::note_button(ui, "Search the rules", response.rect);
    if !ui.is_sizing_pass() && std::mem::take(&mut book.wants_keyboard) {
        response.request_focus();
    }
    let is_submitted = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if response.has_focus() || is_submitted {
        let is_typed = |event: &egui::Event| matches!(event, egui::Event::Key { key, .. } if *key != Key::Escape);
        ui.input_mut(|input| input.events.retain(|event| !is_typed(event)));
    }
    is_submitted
}

fn set_heading(section: &Section) -> LayoutJob {
    let (indent, format) = match section.level {
        2 => (0.0, TextFormat::simple(theme::font(Face::Serif, 17.0), theme::GOLD)),
        _ => (10.0, TextFormat::simple(theme::font(Face::Sans, 12.0), theme::TEXT)),
    };
    let mut words = LayoutJob::default();
    words.append(&section.heading.replace('`', ""), indent, format);
    words
}

fn set_hit(section: &Section, hit: &Hit) -> LayoutJob {
    let mut words = LayoutJob::default();
    let heading = format!("{}\n", section.heading.replace('`', ""));
    words.append(&heading, 0.0, TextFormat::simple(theme::font(Face::Serif, 17.0), theme::GOLD));
    let plain = TextFormat::simple(theme::font(Face::Sans, theme::SMALL), theme::MUTED);
    let lit = TextFormat { color: theme::ROOM, background: theme::BRIGHT_GOLD, ..plain.clone() };
    words.append(&hit.context[..hit.matched.start], 0.0, plain.clone());
    words.append(&hit.context[hit.matched.clone()], 0.0, lit);
    words.append(&hit.context[hit.matched.end..], 0.0, plain);
    words
}

fn show_entry(ui: &mut Ui, mut words: LayoutJob, is_marked: bool) -> egui::Response {
    let padding = vec2(6.0, 2.5);
    words.wrap.max_width = ui.available_width() - 2.0 * padding.x;
    let words = ui.painter().layout_job(words);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), words.size().y + 2.0 * padding.y), Sense::CLICK);
    if is_marked || response.hovered() {
        ui.painter().rect_filled(rect, 4, if is_marked { theme::RAISED } else { theme::CARD });
    }
    ui.painter().galley(rect.min + padding, words, theme::TEXT);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
