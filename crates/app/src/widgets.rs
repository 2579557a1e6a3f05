//! The small parts that panels are made of.

use adelante_art::Face;
use adelante_engine::Card;
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Label, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextStyle,
    TextWrapMode, Ui, Vec2, WidgetText, text, vec2,
};

use crate::{probe, theme};

const DIE: Vec2 = Vec2::splat(21.0);
const KEY_CAP: Vec2 = vec2(14.0, 15.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    Full,
    Chip,
    Option,
    Bare,
}

/// A button. It never takes the keyboard, whose keys all belong to the table.
pub struct Button<'a> {
    label: &'a str,
    key: &'a str,
    build: Build,
    width: f32,
    is_lit: bool,
    is_enabled: bool,
    colour: Color32,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, key: "", build: Build::Full, width: 0.0, is_lit: false, is_enabled: true, colour: theme::TEXT }
    }

    /// A small one, such as a name in a list.
    pub fn chip(label: &'a str) -> Self {
        Self { build: Build::Chip, ..Self::new(label) }
    }

    /// A narrow chip, so that a row of options stays one row.
    pub fn option(label: &'a str) -> Self {
        Self { build: Build::Option, ..Self::new(label) }
    }

    /// Only its words, until the cursor is on it.
    pub fn bare(label: &'a str) -> Self {
        Self { build: Build::Bare, colour: theme::MUTED, ..Self::new(label) }
    }

    /// Names the key that does the same.
    pub fn key(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    /// One that is not enabled is greyed, and takes no click.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Says whether it was pressed. If its deed is not possible it is greyed, and gives the reason when pointed at.
    pub fn show_if(self, ui: &mut Ui, possible: Result<(), String>) -> bool {
        let response = self.enabled(possible.is_ok()).show(ui);
        if let Some(reason) = possible.err().filter(|_| response.hovered()) {
            let above = response.rect.left_top() - vec2(0.0, 4.0);
            crate::panels::show_note(ui.ctx(), "why not", above, Align2::LEFT_BOTTOM, theme::plain(reason));
        }
        response.clicked()
    }

    pub fn coloured(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn at_least(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Half of a row if its words fit in that, or else a whole row.
    pub fn in_grid(self, ui: &Ui) -> Self {
        let row = ui.max_rect().width().floor() - 1.0;
        let half = ((row - ui.spacing().item_spacing.x) / 2.0).floor();
        let words = ui.painter().layout_no_wrap(self.label.into(), theme::font(Face::Sans, theme::BODY), self.colour);
        let fits = words.size().x + self.margins(ui) <= half;
        self.at_least(if fits { half } else { row })
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let size = if matches!(self.build, Build::Chip | Build::Option) { 12.0 } else { theme::BODY };
        let ink = if self.is_lit {
            theme::ROOM
        } else if self.is_enabled {
            self.colour
        } else {
            theme::GREYED
        };
        let (padding, margins) = (self.padding(), self.margins(ui));
        let room = (ui.max_rect().width() - margins).max(120.0);
        let words = ui.painter().layout(self.label.into(), theme::font(Face::Sans, size), ink, room);
        let size = vec2((words.size().x + margins).max(self.width), words.size().y + 2.0 * padding.y);
        let (rect, response) =
            ui.allocate_exact_size(size, if self.is_enabled { Sense::CLICK } else { Sense::hover() });
        let (fill, edge) = match (self.is_lit, response.hovered()) {
            _ if !self.is_enabled => (Color32::TRANSPARENT, theme::CARD),
            (true, true) => (theme::BRIGHT_GOLD, theme::BRIGHT_GOLD),
            (true, false) => (theme::GOLD, theme::GOLD),
            (false, true) => (theme::RAISED, theme::MUTED),
            (false, false) if self.build == Build::Bare => (Color32::TRANSPARENT, Color32::TRANSPARENT),
            (false, false) => (theme::CARD, theme::RULE),
        };
        let painter = ui.painter();
        painter.rect(rect, theme::CORNER, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        painter.galley(rect.min + padding, words, ink);
        let hint = if self.is_lit {
            theme::RAISED
        } else if self.is_enabled {
            theme::MUTED
        } else {
            ink
        };
        let corner = rect.right_center() - vec2(padding.x - 2.0, 0.0);
        let font = theme::font(Face::Sans, 10.5);
        if self.key.chars().count() == 1 {
            // Without its cap, O passes for a count of nothing and I for a stray line.
            let cap = Align2::RIGHT_CENTER.anchor_size(corner + vec2(3.0, 0.0), KEY_CAP);
            painter.rect_stroke(cap, 3, Stroke::new(1.0, hint.gamma_multiply(0.5)), StrokeKind::Inside);
            painter.text(cap.center(), Align2::CENTER_CENTER, self.key, font, hint);
        } else {
            painter.text(corner, Align2::RIGHT_CENTER, self.key, font, hint);
        }
        if !self.is_enabled {
            return response;
        }
        probe::note_button(ui, self.label, rect);
        if response.clicked() {
            // What it changes may already have been drawn in this frame.
            ui.request_repaint();
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn padding(&self) -> Vec2 {
        match self.build {
            Build::Full | Build::Bare => vec2(10.0, 6.0),
            Build::Chip => vec2(8.0, 4.0),
            Build::Option => vec2(5.0, 4.0),
        }
    }

    /// The width of all but its label.
    fn margins(&self, ui: &Ui) -> f32 {
        let key = ui.painter().layout_no_wrap(self.key.into(), theme::font(Face::Sans, 10.5), self.colour);
        2.0 * self.padding().x + if self.key.is_empty() { 0.0 } else { key.size().x + 6.0 }
    }
}

/// Some [`Button::in_grid`]s. They begin in any half row that the grid just above has left empty.
pub fn grid(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    let (id, pass, gap) = (ui.id().with("grid"), ui.cumulative_pass_nr(), ui.spacing().item_spacing);
    let above: Option<(u64, Rect)> = ui.data(|data| data.get_temp(id));
    let is_just_above = |(then, used): &(u64, Rect)| *then == pass && ui.cursor().top() <= used.bottom() + gap.y + 0.5;
    let used = above.filter(is_just_above).map(|(_, used)| used);
    if let Some(used) = used {
        ui.add_space(used.top() - ui.cursor().top());
    }
    // A grid with no buttons takes no row.
    let row_height = std::mem::take(&mut ui.spacing_mut().interact_size.y);
    let row = ui.horizontal_wrapped(|ui| {
        used.into_iter().for_each(|used| _ = ui.allocate_space(used.size()));
        buttons(ui);
        let (whole, next) = (ui.min_rect(), ui.cursor());
        Rect::from_min_max([whole.left(), next.top()].into(), [next.left() - gap.x, whole.bottom()].into())
    });
    ui.spacing_mut().interact_size.y = row_height;
    let has_room = row.inner.width() > 0.0 && row.inner.width() < ui.max_rect().width() / 2.0;
    ui.data_mut(
        |data| if has_room { _ = data.insert_temp(id, (pass, row.inner)) } else { data.remove::<(u64, Rect)>(id) },
    );
}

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
