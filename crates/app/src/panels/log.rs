//! The log: what happened, with its dice, its cards and a link to its rule.

use adelante_art::Face;
use adelante_engine::{Audience, Event, Happening, Roll, View};
use bevy_egui::egui::{Align2, CursorIcon, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::RuleBook;
use crate::game::Game;
use crate::table::news;
use crate::widgets::{self, Button};
use crate::{probe, theme};

/// How many entries are laid out at first, and how many more at each request.
const PAGE: usize = 40;
const LINK_WIDTH: f32 = 26.0;

/// Returns the place of the entry under the cursor, if the table has anything to show for it.
pub fn show(ui: &mut Ui, game: &Game, extra_pages: &mut usize, book: &mut RuleBook) -> Option<usize> {
    let mut hovered = None;
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    let output = area.show(ui, |ui| {
        let hidden = game.log().len().saturating_sub(PAGE * (1 + *extra_pages));
        if hidden > 0 && Button::chip("Show earlier").show(ui).clicked() {
            *extra_pages += 1;
        }
        for (place, event) in entries(game.log()).skip_while(|(place, _)| *place < hidden) {
            if let Some(reason) = game.reason_at(place) {
                let words = RichText::new(reason).font(theme::font(Face::SerifItalic, 14.0));
                ui.label(words.color(theme::MUTED)).on_hover_text("Why the computer gave the next order");
            }
            let entry = ui.scope(|ui| {
                ui.set_width(ui.available_width() - LINK_WIDTH);
                show_event(ui, game.view(), event);
            });
            if !is_heading(event) {
                show_link(ui, entry.response.rect, event, book);
            }
            let rect = entry.response.rect.expand2(vec2(0.0, 2.5));
            if ui.rect_contains_pointer(rect) && game.told_with(place).iter().any(news::is_drawn) {
                ui.painter().rect_filled(rect, 3, theme::GOLD.gamma_multiply(0.08));
                hovered = Some(place);
            }
        }
    });
    // egui moves to the new end only on the frame after the log grows.
    let end = output.content_size.y - output.inner_rect.height();
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(output.id.with("end"), end), end)) != end {
        ui.request_repaint();
    }
    hovered
}

/// The events that are worth a line, each with its place. One with no words is only there to be drawn.
pub fn entries(events: &[Event]) -> impl Iterator<Item = (usize, &Event)> {
    events.iter().enumerate().filter(|(place, event)| {
        let is_empty_phase = event.happening == Happening::PhaseBegan && events.get(place + 1).is_some_and(is_heading);
        !is_empty_phase && !event.text.is_empty()
    })
}

pub fn is_heading(event: &Event) -> bool {
    matches!(event.happening, Happening::TurnBegan | Happening::PhaseBegan)
}

pub fn show_event(ui: &mut Ui, view: &View, event: &Event) {
    match event.happening {
        Happening::TurnBegan | Happening::Ended => {
            ui.add_space(6.0);
            ui.label(theme::title(&event.text, 18.0).color(theme::GOLD));
        }
        Happening::PhaseBegan => widgets::heading(ui, &event.text),
        _ => {
            let whole = ui.horizontal_top(|ui| {
                ui.add_space(8.0);
                ui.vertical(|ui| show_deed(ui, event));
            });
            let colour = event.side.map_or(theme::RULE, |side| theme::side_colour(view, side));
            ui.painter().rect_filled(whole.response.rect.with_max_x(whole.response.rect.left() + 2.0), 1, colour);
        }
    }
}

fn show_deed(ui: &mut Ui, event: &Event) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.label(match event.audience {
        Audience::Everyone => theme::plain(&event.text).size(12.0),
        Audience::Only(_) => theme::plain(format!("Secret: {}", event.text)).size(12.0).color(theme::SECRET),
    });
    ui.spacing_mut().interact_size.y = 21.0;
    for roll in &event.rolls {
        ui.horizontal_wrapped(|ui| {
            show_dice(ui, roll);
            // In one piece: words that ran on from the dice would read as more of them.
            let font = theme::font(Face::Sans, theme::SMALL);
            let words = ui.painter().layout(terms(roll), font, theme::MUTED, ui.max_rect().width() - 4.0);
            let (rect, _) = ui.allocate_exact_size(words.size() + vec2(3.0, 0.0), Sense::hover());
            ui.painter().galley(rect.right_top() - vec2(words.size().x, 0.0), words, theme::MUTED);
        });
    }
    if !event.cards.is_empty() {
        let (font, room) = (theme::font(Face::Sans, theme::SMALL), ui.available_width());
        // Each card and its meaning are one piece, so that they wrap together.
        ui.horizontal_wrapped(|ui| {
            for (card, meaning) in &event.cards {
                let size = vec2(27.0, 19.0);
                let words = ui.painter().layout(meaning.clone(), font.clone(), theme::MUTED, room - size.x - 10.0);
                let (rect, _) = ui.allocate_exact_size(
                    vec2(size.x + words.size().x + 10.0, words.size().y.max(size.y)),
                    Sense::hover(),
                );
                widgets::paint_card(ui, *card, Rect::from_min_size(rect.min, size));
                ui.painter().galley(
                    rect.left_center() + vec2(size.x + 4.0, -words.size().y / 2.0),
                    words,
                    theme::MUTED,
                );
            }
        });
    }
}

/// A few dice lie as they fell. A bucketful is sorted into heaps, highest first.
fn show_dice(ui: &mut Ui, roll: &Roll) {
    if roll.faces.len() <= 2 * usize::from(roll.sides.max(6)) {
        return roll.faces.iter().for_each(|(face, counted)| widgets::die(ui, *face, *counted));
    }
    let mut faces = roll.faces.clone();
    faces.sort_unstable();
    for heap in faces.chunk_by(|a, b| a == b).rev() {
        let (face, counted) = heap[0];
        widgets::heap_of_dice(ui, face, counted, heap.len());
    }
}

/// What a roll was for, what it needed and what was added.
fn terms(roll: &Roll) -> String {
    let needed = Some(roll.needed.clone()).filter(|needed| !needed.is_empty());
    let parts = needed.into_iter().chain(roll.modifiers.iter().map(ToString::to_string));
    parts.fold(format!("{} · {}D{}", roll.label, roll.faces.len(), roll.sides), |terms, part| {
        format!("{terms} · {part}")
    })
}

fn show_link(ui: &mut Ui, entry: Rect, event: &Event, book: &mut RuleBook) {
    let rect = Rect::from_min_size(entry.right_top(), vec2(LINK_WIDTH, 15.0));
    let response = ui.interact(rect, ui.next_auto_id().with("rule"), Sense::CLICK);
    let colour = if response.hovered() { theme::BRIGHT_GOLD } else { theme::GOLD.gamma_multiply(0.75) };
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, "rule", theme::font(Face::Sans, 11.0), colour);
    probe::note_button(ui, "rule", rect);
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        book.open_at(&event.rule);
    }
}
