//! A chart of the chance of winning through a battle, with its turning points listed under it.

use adelante_art::Face;
use adelante_engine::{SideId, View};
use adelante_story::Moment;
use adelante_ui::{theme, widgets};
use bevy_egui::egui::{Align, Align2, Color32, CursorIcon, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::fortunes_job::{ChartedFortunes, ChartedPoint};

const HEIGHT: f32 = 84.0;
const ROW_HEIGHT: f32 = 17.0;
const BADGE_RADIUS: f32 = 7.0;
/// Turns whose lines are nearer than this are not numbered.
const ROOM_FOR_A_NUMBER: f32 = 16.0;

/// Returns the step before a turning point, if one is clicked.
pub fn show(ui: &mut Ui, view: &View, fortunes: &ChartedFortunes) -> Option<usize> {
    let (first, last) = fortunes.moments.first().zip(fortunes.moments.last())?;
    ui.spacing_mut().item_spacing.y = 3.0;
    widgets::row(ui, theme::strong("The chance of winning"), theme::small("as the computer judges it, turn by turn"));
    let area = ui.allocate_space(vec2(ui.available_width(), HEIGHT)).1;
    let chart = Chart { area, first_step: first.step, last_step: last.step };
    chart.paint(ui, view, fortunes);

    let mut clicked = None;
    for (place, point) in fortunes.turning_points.iter().enumerate() {
        if show_turning_point(ui, view, place, point) {
            clicked = Some(point.step.saturating_sub(1));
        }
    }
    clicked
}

struct Chart {
    area: Rect,
    first_step: usize,
    last_step: usize,
}

impl Chart {
    fn x(&self, moment: &Moment) -> f32 {
        let share = (moment.step - self.first_step) as f32 / (self.last_step - self.first_step).max(1) as f32;
        self.area.left() + self.area.width() * share
    }

    fn y(&self, chance: f64) -> f32 {
        self.area.bottom() - self.area.height() * chance as f32
    }

    /// The first side's chance is the height of the line, and the ground between it and evens has the colour of whoever leads.
    fn paint(&self, ui: &Ui, view: &View, fortunes: &ChartedFortunes) {
        let painter = ui.painter();
        let colours = SideId::BOTH.map(|side| theme::side_colour(view, side));
        let font = theme::font(Face::Sans, 10.5);
        painter.rect_filled(self.area, 3.0, theme::ROOM);
        let mut line = Vec::new();
        for (moment, next) in fortunes.moments.iter().zip(&fortunes.moments[1..]) {
            let [from, to] = [pos2(self.x(moment), self.y(moment.chance)), pos2(self.x(next), self.y(0.5))];
            let colour = colours[usize::from(moment.chance < 0.5)];
            painter.rect_filled(Rect::from_two_pos(from, to), 0.0, theme::ROOM.lerp_to_gamma(colour, 0.5));
            line.extend([from, pos2(to.x, from.y)]);
        }
        self.paint_turns(ui, &fortunes.moments);
        line.extend(fortunes.moments.last().map(|last| pos2(self.x(last), self.y(last.chance))));
        painter.hline(self.area.x_range(), self.y(0.5), Stroke::new(1.0, theme::RULE));
        painter.add(Shape::line(line, Stroke::new(1.2, theme::TEXT)));

        let inside = self.area.shrink(3.0);
        let corners = [(inside.left_top(), Align2::LEFT_TOP), (inside.left_bottom(), Align2::LEFT_BOTTOM)];
        for (side, (corner, anchor)) in SideId::BOTH.into_iter().zip(corners) {
            painter.text(corner, anchor, &view.scenario.side(side).name, font.clone(), colours[side.index()]);
        }
        for (place, point) in fortunes.turning_points.iter().enumerate() {
            let Some(moment) = fortunes.moments.iter().find(|moment| moment.step >= point.step) else { continue };
            let at = pos2(self.x(moment), self.y(moment.chance));
            paint_badge(ui, self.area.shrink(BADGE_RADIUS).clamp(at), place);
        }
    }

    fn paint_turns(&self, ui: &Ui, moments: &[Moment]) {
        let mut numbered_at = f32::NEG_INFINITY;
        for turn in moments.chunk_by(|one, next| one.turn == next.turn) {
            let x = self.x(&turn[0]);
            if x - numbered_at > ROOM_FOR_A_NUMBER && self.area.right() - x > ROOM_FOR_A_NUMBER {
                numbered_at = x;
                let font = theme::font(Face::Sans, 10.5);
                ui.painter().vline(x, self.area.y_range(), Stroke::new(1.0, Color32::from_white_alpha(14)));
                ui.painter().text(
                    pos2(x + 3.0, self.y(0.5) - 1.0),
                    Align2::LEFT_BOTTOM,
                    turn[0].turn,
                    font,
                    theme::MUTED,
                );
            }
        }
    }
}

fn paint_badge(ui: &Ui, at: Pos2, place: usize) {
    ui.painter().circle_filled(at, BADGE_RADIUS, theme::GOLD);
    ui.painter().text(at, Align2::CENTER_CENTER, place + 1, theme::font(Face::Sans, 10.5), theme::ROOM);
}

/// Says whether it was clicked.
fn show_turning_point(ui: &mut Ui, view: &View, place: usize, point: &ChartedPoint) -> bool {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let (story, figures) =
        row.with_min_x(row.left() + BADGE_RADIUS * 2.0 + 6.0).split_left_right_at_x(row.right() - 84.0);
    let font = theme::font(Face::Sans, 12.0);
    let ink = if response.hovered() { theme::BRIGHT_GOLD } else { theme::TEXT };
    paint_badge(ui, row.left_center() + vec2(BADGE_RADIUS, 0.0), place);
    widgets::paint_line(ui, story, Align::Min, &point.headline, font.clone(), ink);
    if let Some(swing) = point.swing {
        widgets::paint_line(ui, figures, Align::Max, &swing.in_words(), font, theme::side_colour(view, swing.gainer()));
    }
    let help = format!("{}\nClick to replay it.", point.headline);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked()
}
