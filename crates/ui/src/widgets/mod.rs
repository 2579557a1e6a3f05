//! The small parts that panels are made of.

mod button;
mod dialog;
mod note;
mod portrait;

use adelante_art::Face;
use adelante_engine::Card;
use adelante_platform::{IS_BROWSER, browser};
use bevy_egui::egui::text_edit::TextEditOutput;
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Label, Rect, Response, RichText, Sense, Stroke, TextEdit, TextStyle,
    TextWrapMode, Ui, Vec2, WidgetText, text, vec2,
};

use crate::{probe, theme};
pub use button::{Button, grid};
pub use dialog::{NARROW, ask_to_delete, buttons, modal};
pub use note::show_note;
pub use portrait::portrait;

const DIE: Vec2 = Vec2::splat(21.0);

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text.to_uppercase()).font(theme::font(Face::SansBold, 10.5)).color(theme::MUTED));
}

/// A label on the left and its value on the right. A long label runs the full width, and its value follows its end.
pub fn row(ui: &mut Ui, label: RichText, value: RichText) -> Response {
    const GAP: f32 = 10.0;
    const NARROWEST_WRAP: f32 = 110.0;
    let width = ui.available_width();
    let set =
        |text: RichText, room| WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Wrap), room, TextStyle::Body);
    let label = set(label, width);
    let last_line = label.rows.last().map_or(Rect::ZERO, |line| line.rect());
    let room = width - last_line.right() - GAP;
    // A value wraps beside a short label, but not in a sliver beside a long one.
    let is_beside = room > (width * 0.45).max(NARROWEST_WRAP) || set(value.clone(), width).size().x <= room;
    let (value, top) =
        if is_beside { (set(value, room), last_line.top()) } else { (set(value, width), label.size().y) };
    let (rect, response) = ui.allocate_exact_size(vec2(width, label.size().y.max(top + value.size().y)), Sense::CLICK);
    ui.painter().galley(rect.min, label, theme::MUTED);
    ui.painter().galley(rect.right_top() + vec2(-value.size().x, top), value, theme::TEXT);
    response
}

/// A few words to click. Says whether they were.
pub fn link(ui: &mut Ui, words: &str) -> bool {
    let response = ui.add(Label::new(theme::small(words).color(theme::GOLD)).sense(Sense::CLICK));
    probe::note_button(ui, words, response.rect);
    follows_link(ui, response)
}

/// Underlines something while it is pointed at, and says whether it was clicked.
pub fn follows_link(ui: &Ui, response: Response) -> bool {
    if response.hovered() {
        ui.painter().hline(response.rect.x_range(), response.rect.bottom(), Stroke::new(1.0, theme::GOLD));
    }
    if response.clicked() {
        ui.request_repaint();
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// One line at either end of some room, cut short if it does not fit. Returns where it is.
pub fn paint_line(ui: &Ui, room: Rect, end: Align, words: &str, font: FontId, ink: Color32) -> Rect {
    let mut line = text::LayoutJob::simple_singleline(words.into(), font, ink);
    line.wrap = text::TextWrapping::truncate_at_width(room.width().max(0.0));
    let line = ui.painter().layout_job(line);
    let rect = Align2([end, Align::Center]).align_size_within_rect(line.size(), room);
    ui.painter().galley(rect.min, line, ink);
    rect
}

/// A bar that is as full as something is whole.
pub fn paint_gauge(ui: &Ui, rect: Rect, left: u32, full: u32, colour: Color32) {
    let share = (left as f32 / full.max(1) as f32).min(1.0);
    ui.painter().rect_filled(rect, 2, theme::RULE);
    if left > 0 {
        ui.painter().rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 2, colour);
    }
}

/// A knob on a track, some share of the way along. Returns the track, and the share that it is being dragged to.
pub fn slider(ui: &mut Ui, name: &str, width: f32, share: f64) -> (Rect, Option<f64>) {
    const KNOB: f32 = 7.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(4.0 * KNOB), 23.0), Sense::CLICK | Sense::DRAG);
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 2.0 * KNOB, 4.0));
    let behind = track.with_max_x(track.left() + track.width() * share as f32);
    ui.painter().rect_filled(track, 2, theme::RULE);
    ui.painter().rect_filled(behind, 2, theme::GOLD);
    ui.painter().circle_filled(behind.right_center(), KNOB, theme::BRIGHT_GOLD);
    probe::note_button(ui, name, rect);
    let held_at = response.on_hover_cursor(CursorIcon::PointingHand).interact_pointer_pos();
    (track, held_at.map(|pos| f64::from((pos.x - track.left()) / track.width()).clamp(0.0, 1.0)))
}

pub fn die(ui: &mut Ui, face: u8, counted: bool) {
    let (rect, _) = ui.allocate_exact_size(DIE, Sense::hover());
    paint_die(ui, rect, face, counted);
}

/// One die standing for all that show its face.
pub fn heap_of_dice(ui: &mut Ui, face: u8, counted: bool, count: usize) {
    let ink = if counted { theme::GOLD } else { theme::MUTED };
    let words = ui.painter().layout_no_wrap(format!("×{count}"), theme::font(Face::Sans, 10.5), ink);
    let (rect, _) = ui.allocate_exact_size(DIE + vec2(words.size().x + 3.0, 0.0), Sense::hover());
    paint_die(ui, Rect::from_min_size(rect.min, DIE), face, counted);
    ui.painter().galley(rect.left_center() + vec2(DIE.x + 1.0, -words.size().y / 2.0), words, ink);
}

fn paint_die(ui: &Ui, rect: Rect, face: u8, counted: bool) {
    let (fill, ink) = if counted { (theme::GOLD, theme::ROOM) } else { (theme::RAISED, theme::MUTED) };
    ui.painter().rect_filled(rect, 4, fill);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, face, theme::font(Face::SansBold, theme::SMALL), ink);
}

pub fn paint_card(ui: &Ui, card: Card, rect: Rect) {
    let ink = if card.is_red() { theme::RED_SUIT } else { theme::ROOM };
    ui.painter().rect_filled(rect, 3, theme::PASTEBOARD);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, card, theme::font(Face::SansBold, rect.width() * 0.4), ink);
}

/// A card to click, or else a gap of its size. Says whether it was clicked.
pub fn card_button(ui: &mut Ui, card: Option<Card>, size: Vec2) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    let Some(card) = card else {
        ui.painter().rect_filled(rect, 3, theme::CARD);
        return false;
    };
    paint_card(ui, card, if response.hovered() { rect.expand(2.0) } else { rect });
    probe::note_button(ui, &card.to_string(), rect);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// A line for typing in, which fills the rest of its row.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, max_letters: usize) -> Response {
    let response =
        ui.add(TextEdit::singleline(text).id_salt(name).char_limit(max_letters).desired_width(f32::INFINITY));
    probe::note_button(ui, name, response.rect);
    response
}

/// Selects all the words in a field, so that typing replaces them.
pub fn select_all(ui: &Ui, field: &mut TextEditOutput, words: &str) {
    let [start, end] = [0, words.chars().count()].map(text::CCursor::new);
    field.state.cursor.set_char_range(Some(text::CCursorRange::two(start, end)));
    field.state.clone().store(ui.ctx(), field.response.id);
}

/// Words about keys, with each named as on this machine's keyboard.
pub fn keystroke(words: &str) -> String {
    let has_command_key = cfg!(target_os = "macos") || IS_BROWSER && browser::is_apple();
    if has_command_key { words.replace("Ctrl", "Cmd") } else { words.into() }
}
