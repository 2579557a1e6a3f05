//! The log: what happened, with its dice, its cards and a link to its rule.

use adelante_art::Face;
use adelante_engine::{Audience, Event, Gist, Happening, Key, Roll, View};
use adelante_play::{Game, is_drawn};
use adelante_story::{Importance, importance};
use adelante_table::Viewport;
use adelante_ui::widgets::{self, Button};
use adelante_ui::{probe, theme};
use bevy_egui::egui::{self, Align2, CursorIcon, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::recall;
use crate::rule_book::RuleBook;

/// How many entries are laid out at first, and how many more at each request.
const PAGE: usize = 40;
/// How many of the last entries are shown among the highlights, whatever they are.
const LATEST: usize = 3;
const FEW_DICE: usize = 4;
const LINK_WIDTH: f32 = 26.0;

/// Where the reader is in the log.
#[derive(Default)]
pub struct LogPosition {
    extra_pages: usize,
    /// Or else only the highlights, and what has just happened.
    shows_everything: bool,
    /// The entry that was clicked, and the battle's revision then.
    pinned: Option<(usize, u64)>,
    /// That entry, until it has been sent to be played out again.
    pub clicked: Option<usize>,
}

pub fn show_switch(ui: &mut Ui, log_position: &mut LogPosition) {
    let button = Button::chip("Every line").lit(log_position.shows_everything).show(ui);
    if button.on_hover_text("Show cards, marches and misses as well as the highlights").clicked() {
        log_position.shows_everything ^= true;
    }
}

/// Shows the first `told` entries. Returns the place of the one to show on the table: the one under the cursor,
/// or else the one last clicked.
pub fn show(
    ui: &mut Ui,
    game: &Game,
    told: usize,
    log_position: &mut LogPosition,
    viewport: &mut Viewport,
    book: &mut RuleBook,
) -> Option<usize> {
    let LogPosition { extra_pages, shows_everything, pinned, clicked } = log_position;
    // A pin hides the order in hand, so doing anything else takes it out. The wheel may still zoom in on it.
    let is_elsewhere = !ui.rect_contains_pointer(ui.available_rect_before_wrap());
    let is_action = |event: &egui::Event| match event {
        egui::Event::PointerButton { pressed, button: egui::PointerButton::Primary, .. } => *pressed && is_elsewhere,
        other => matches!(other, egui::Event::Key { pressed: true, .. }),
    };
    pinned
        .take_if(|(_, revision)| *revision != game.revision() || ui.input(|input| input.events.iter().any(is_action)));
    let mut hovered = None;
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    let output = area.show(ui, |ui| {
        let log = &game.log()[..told];
        let shown = if *shows_everything { entries(log).collect() } else { highlights(log) };
        let hidden = shown.len().saturating_sub(PAGE * (1 + *extra_pages));
        if hidden > 0 && Button::chip("Show earlier").show(ui).clicked() {
            *extra_pages += 1;
        }
        for (place, event) in shown.into_iter().skip(hidden) {
            if let Some(brief) = game.brief_at(place) {
                ui.label(RichText::new(brief).font(theme::font(Face::SerifItalic, 15.0)).color(theme::GOLD));
            }
            let entry = show_entry(ui, game, place, event, book);
            if !game.told_with(place).iter().any(is_drawn) {
                continue;
            }
            let rect = entry.rect.expand2(vec2(0.0, 2.5));
            if entry.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                *pinned = Some((place, game.revision()));
                *clicked = Some(place);
                recall::bring_into_view(viewport, game.view(), game.told_with(place));
                ui.request_repaint();
            }
            hovered = Some(place).filter(|_| ui.rect_contains_pointer(rect)).or(hovered);
            let is_pinned = pinned.is_some_and(|(pinned, _)| pinned == place);
            if is_pinned || hovered == Some(place) {
                ui.painter().rect_filled(rect, 3, theme::GOLD.gamma_multiply(if is_pinned { 0.16 } else { 0.08 }));
            }
        }
    });
    // egui moves to the new end only on the frame after the log grows.
    let end = output.content_size.y - output.inner_rect.height();
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(output.id.with("end"), end), end)) != end {
        ui.request_repaint();
    }
    hovered.or(pinned.map(|(place, _)| place))
}

fn highlights(log: &[Event]) -> Vec<(usize, &Event)> {
    let all: Vec<(usize, &Event)> = entries(log).collect();
    let latest = all.iter().rev().take(LATEST).next_back().map_or(0, |(place, _)| *place);
    all.into_iter().filter(|(place, event)| *place >= latest || importance(event) > Importance::Routine).collect()
}

/// An event with the computer's reason for it, and the link to its rule.
fn show_entry(ui: &mut Ui, game: &Game, place: usize, event: &Event, book: &mut RuleBook) -> egui::Response {
    if let Some(reason) = game.reason_at(place) {
        let words = RichText::new(reason).font(theme::font(Face::SerifItalic, 14.0));
        ui.label(words.color(theme::MUTED)).on_hover_text("Why the computer gave the next order");
    }
    let entry = ui.scope_builder(UiBuilder::new().id_salt(place).sense(Sense::CLICK), |ui| {
        ui.set_width(ui.available_width() - LINK_WIDTH);
        show_event(ui, game.view(), event)
    });
    let is_linked = !is_heading(event) && show_link(ui, entry.response.rect, place);
    if let Some(rule) = entry.inner.or(is_linked.then_some(&event.rule)) {
        book.open_at(rule);
        ui.request_repaint();
    }
    entry.response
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

/// Returns the rule of the roll or the modifier that was clicked.
pub fn show_event<'a>(ui: &mut Ui, view: &View, event: &'a Event) -> Option<&'a Key> {
    match event.happening {
        Happening::TurnBegan | Happening::Ended => {
            ui.add_space(6.0);
            ui.label(theme::title(&event.text, 18.0).color(theme::GOLD));
        }
        Happening::PhaseBegan => widgets::heading(ui, &event.text),
        _ => {
            let whole = ui.horizontal_top(|ui| {
                ui.add_space(8.0);
                ui.vertical(|ui| show_happening(ui, event)).inner
            });
            let colour = event.side.map_or(theme::RULE, |side| theme::side_colour(view, side));
            ui.painter().rect_filled(whole.response.rect.with_max_x(whole.response.rect.left() + 2.0), 1, colour);
            return whole.inner;
        }
    }
    None
}

fn show_happening<'a>(ui: &mut Ui, event: &'a Event) -> Option<&'a Key> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.label(match event.audience {
        _ if event.gist == Gist::Umpired => theme::strong(&event.text).size(12.0).color(theme::GOLD),
        Audience::Everyone => theme::plain(&event.text).size(12.0),
        Audience::Only(_) => theme::plain(format!("Secret: {}", event.text)).size(12.0).color(theme::SECRET),
    });
    for roll in &event.rolls {
        clicked = show_roll(ui, roll, &event.rule).or(clicked);
    }
    ui.spacing_mut().interact_size.y = 21.0;
    if !event.cards.is_empty() {
        let font = theme::font(Face::Sans, theme::SMALL);
        let room = ui.available_width();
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
    clicked
}

/// Its terms stand beside a few dice, and beneath many. Returns the rule of one that was clicked.
fn show_roll<'a>(ui: &mut Ui, roll: &'a Roll, rule: &'a Key) -> Option<&'a Key> {
    let layout = match roll.faces.len() {
        ..=FEW_DICE => egui::Layout::left_to_right(egui::Align::Min),
        _ => egui::Layout::top_down(egui::Align::Min),
    };
    let shown = ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
        ui.spacing_mut().interact_size.y = 21.0;
        if layout.is_horizontal() {
            show_dice(ui, roll);
            ui.add_space(2.0);
        } else {
            ui.horizontal_wrapped(|ui| show_dice(ui, roll));
        }
        let terms = ui.vertical(|ui| {
            ui.spacing_mut().interact_size.y = 13.0;
            ui.add_space(if layout.is_horizontal() { 3.0 } else { 0.0 });
            ui.horizontal_wrapped(|ui| show_terms(ui, roll, rule)).inner
        });
        terms.inner
    });
    shown.inner
}

/// Each is one piece, so that it wraps whole and can be clicked.
fn show_terms<'a>(ui: &mut Ui, roll: &'a Roll, rule: &'a Key) -> Option<&'a Key> {
    let modifiers = roll.modifiers.iter().map(|it| (format!("· {it}"), it.rule.as_ref().unwrap_or(rule)));
    let mut clicked = None;
    for (words, rule) in [(terms(roll), rule)].into_iter().chain(modifiers) {
        let font = theme::font(Face::Sans, theme::SMALL);
        let room = ui.max_rect().width() - 4.0;
        let words = ui.painter().layout(words, font, theme::MUTED, room);
        let (rect, response) = ui.allocate_exact_size(words.size(), Sense::CLICK);
        ui.painter().galley(rect.min, words, theme::MUTED);
        clicked = Some(rule).filter(|_| widgets::follows_link(ui, response)).or(clicked);
    }
    clicked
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

/// What a roll was for, and what it needed.
fn terms(roll: &Roll) -> String {
    let dice = format!("{} · {}D{}", roll.label, roll.faces.len(), roll.sides);
    if roll.needed.is_empty() { dice } else { format!("{dice} · {}", roll.needed) }
}

fn show_link(ui: &mut Ui, entry: Rect, place: usize) -> bool {
    let rect = Rect::from_min_size(entry.right_top(), vec2(LINK_WIDTH, 15.0));
    let response = ui.interact(rect, ui.id().with(("rule", place)), Sense::CLICK);
    let colour = if response.hovered() { theme::BRIGHT_GOLD } else { theme::GOLD.gamma_multiply(0.75) };
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, "rule", theme::font(Face::Sans, 11.0), colour);
    probe::note_button(ui, "rule", rect);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
