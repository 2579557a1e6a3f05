//! Buttons, and the grid that they are set out in.

use adelante_art::Face;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::keystroke;
use super::note::show_note;
use crate::{probe, theme, touch};

const KEY_CAP: Vec2 = vec2(14.0, 15.0);
const KEY_SIZE: f32 = 10.5;
/// How much more room a finger is given above and below.
const FINGER_ROOM: Vec2 = vec2(0.0, 3.0);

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
    max_width: f32,
    is_lit: bool,
    is_enabled: bool,
    colour: Color32,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            key: "",
            build: Build::Full,
            width: 0.0,
            max_width: f32::INFINITY,
            is_lit: false,
            is_enabled: true,
            colour: theme::TEXT,
        }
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

    /// Says whether it was pressed. If its action is not possible it is greyed, and gives the reason when pointed at.
    pub fn show_if(self, ui: &mut Ui, possible: Result<(), String>) -> bool {
        let response = self.enabled(possible.is_ok()).show(ui);
        if let Some(reason) = possible.err().filter(|_| response.hovered()) {
            let above = response.rect.left_top() - vec2(0.0, 4.0);
            show_note(ui.ctx(), "why not", above, Align2::LEFT_BOTTOM, theme::plain(reason));
        }
        response.clicked()
    }

    pub fn coloured(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn at_least(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Words that do not fit go on another line.
    pub fn exactly(self, width: f32) -> Self {
        Self { width, max_width: width, ..self }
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
        let (ink, hint) = self.inks();
        let padding = self.padding(ui);
        let margins = self.margins(ui);
        let room = (ui.max_rect().width() - margins).max(120.0).min(self.max_width - margins);
        let words = ui.painter().layout(self.label.into(), theme::font(Face::Sans, size), ink, room);
        let size = vec2((words.size().x + margins).max(self.width), words.size().y + 2.0 * padding.y);
        let (rect, response) =
            ui.allocate_exact_size(size, if self.is_enabled { Sense::CLICK } else { Sense::hover() });
        let (fill, edge) = self.paints(response.hovered());
        let painter = ui.painter();
        painter.rect(rect, theme::CORNER, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        painter.galley(rect.min + padding, words, ink);
        if self.shows_key(ui) {
            self.paint_key(painter, rect.right_center() - vec2(padding.x - 2.0, 0.0), hint);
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

    /// The colours of its label and its key.
    fn inks(&self) -> (Color32, Color32) {
        match (self.is_lit, self.is_enabled) {
            (true, true) => (theme::ROOM, theme::RAISED),
            (false, true) => (self.colour, theme::MUTED),
            (_, false) => (theme::GREYED, theme::GREYED),
        }
    }

    /// The colours of its face and its edge.
    fn paints(&self, is_hovered: bool) -> (Color32, Color32) {
        match (self.is_lit, is_hovered) {
            _ if !self.is_enabled => (Color32::TRANSPARENT, theme::CARD),
            (true, true) => (theme::BRIGHT_GOLD, theme::BRIGHT_GOLD),
            (true, false) => (theme::GOLD, theme::GOLD),
            (false, true) => (theme::RAISED, theme::MUTED),
            (false, false) if self.build == Build::Bare => (Color32::TRANSPARENT, Color32::TRANSPARENT),
            (false, false) => (theme::CARD, theme::RULE),
        }
    }

    fn paint_key(&self, painter: &Painter, end: Pos2, ink: Color32) {
        let font = theme::font(Face::Sans, KEY_SIZE);
        if self.key.chars().count() == 1 {
            // Without its cap, O passes for a count of nothing and I for a stray line.
            let cap = Align2::RIGHT_CENTER.anchor_size(end + vec2(3.0, 0.0), KEY_CAP);
            painter.rect_stroke(cap, 3, Stroke::new(1.0, ink.gamma_multiply(0.5)), StrokeKind::Inside);
            painter.text(cap.center(), Align2::CENTER_CENTER, self.key, font, ink);
        } else {
            painter.text(end, Align2::RIGHT_CENTER, keystroke(self.key), font, ink);
        }
    }

    fn shows_key(&self, ui: &Ui) -> bool {
        !self.key.is_empty() && !touch::is_in_use(ui)
    }

    fn padding(&self, ui: &Ui) -> Vec2 {
        let usual = match self.build {
            Build::Full | Build::Bare => vec2(10.0, 6.0),
            Build::Chip => vec2(8.0, 4.0),
            Build::Option => vec2(5.0, 4.0),
        };
        if touch::is_in_use(ui) { usual + FINGER_ROOM } else { usual }
    }

    /// The width of all but its label.
    fn margins(&self, ui: &Ui) -> f32 {
        let key = ui.painter().layout_no_wrap(keystroke(self.key), theme::font(Face::Sans, KEY_SIZE), self.colour);
        2.0 * self.padding(ui).x + if self.shows_key(ui) { key.size().x + 6.0 } else { 0.0 }
    }
}

/// Some [`Button::in_grid`]s. They begin in any half row that the grid just above has left empty.
pub fn grid(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    let id = ui.id().with("grid");
    let pass = ui.cumulative_pass_nr();
    let gap = ui.spacing().item_spacing;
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
        let whole = ui.min_rect();
        let next = ui.cursor();
        Rect::from_min_max([whole.left(), next.top()].into(), [next.left() - gap.x, whole.bottom()].into())
    });
    ui.spacing_mut().interact_size.y = row_height;
    let has_room = row.inner.width() > 0.0 && row.inner.width() < ui.max_rect().width() / 2.0;
    ui.data_mut(
        |data| if has_room { _ = data.insert_temp(id, (pass, row.inner)) } else { data.remove::<(u64, Rect)>(id) },
    );
}
