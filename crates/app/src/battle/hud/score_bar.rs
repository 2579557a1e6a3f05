//! The bar under the table: each army's strength, the score, who holds each objective, and each side's tasks.

use adelante_art::Face;
use adelante_engine::{ObjectiveView, SideId, View, words};
use adelante_geometry::Point;
use adelante_play::Game;
use adelante_table::{Playback, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::widgets::{self, show_note};
use adelante_ui::{probe, theme};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Align2, CursorIcon, Rect, Sense, Shape, Stroke, Ui, vec2};

use super::tasks;
use crate::battle::side_panel::show_side_panel;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_score_bar.in_set(Pass::Panels).after(show_side_panel));
}

const HEIGHT: f32 = 30.0;
const ARMY_WIDTH: f32 = 130.0;
const POINTS_WIDTH: f32 = 72.0;
/// The width of an objective less its words.
const FLAG_ROOM: f32 = 36.0;

pub fn show_score_bar(screen: Res<Screen>, game: Res<Game>, playback: Res<Playback>, mut viewport: ResMut<Viewport>) {
    let view = playback.told_view(&game);
    let ui = screen.root_ui("score");
    let (table, bar) = viewport.area().split_top_bottom_at_y(viewport.area().bottom() - HEIGHT - tasks::height(view));
    viewport.set_area(table);
    ui.painter().rect_filled(bar, 0, theme::PANEL);
    let (bar, foot) = bar.shrink2(vec2(14.0, 0.0)).split_top_bottom_at_y(bar.top() + HEIGHT);
    let bar = bar.shrink2(vec2(0.0, 3.0));
    for (side, end) in SideId::BOTH.into_iter().zip([Align2::LEFT_TOP, Align2::RIGHT_TOP]) {
        show_army(&ui, view, side, end.align_size_within_rect(vec2(ARMY_WIDTH, bar.height()), bar));
    }
    let mut middle = bar.shrink2(vec2(ARMY_WIDTH + 12.0, 0.0));
    if let Some(score) = &view.scene.score {
        for (side, end) in SideId::BOTH.into_iter().zip([Align::Min, Align::Max]) {
            if score.goals.iter().all(|goal| goal.side != side) {
                continue;
            }
            let points = words::counted(score.points[side.index()] as usize, "point");
            widgets::paint_line(
                &ui,
                middle,
                end,
                &points,
                theme::font(Face::SansBold, 14.0),
                theme::side_colour(view, side),
            );
        }
        middle = middle.shrink2(vec2(POINTS_WIDTH, 0.0));
    }
    if let Some(spot) = show_objectives(&ui, view, middle).or(tasks::show(&ui, view, foot)) {
        viewport.reveal(spot);
    }
}

fn show_army(ui: &Ui, view: &View, side: SideId, rect: Rect) {
    let left = view.strength(side);
    let full = view.contingents(side).iter().map(|part| part.full).sum();
    let (words, gauge) = rect.split_top_bottom_at_y(rect.bottom() - 6.0);
    let colour = theme::side_colour(view, side);
    let figure =
        widgets::paint_line(ui, words, Align::Max, &left.to_string(), theme::font(Face::Sans, 12.0), theme::TEXT);
    let name = &view.scenario.side(side).name;
    widgets::paint_line(
        ui,
        words.with_max_x(figure.left() - 4.0),
        Align::Min,
        name,
        theme::font(Face::SansBold, 12.0),
        colour,
    );
    widgets::paint_gauge(ui, gauge.shrink2(vec2(0.0, 1.0)), left, full, colour);
    if ui.rect_contains_pointer(rect) {
        let measure = if view.is_gauged(side) { "strength left in its commands" } else { "men still in the fight" };
        let orders = &view.scenario.side(side).briefing;
        explain(ui, rect, format!("{name}: {left} {measure}.\n{orders}"));
    }
}

/// Returns the place of the one that was clicked. They name their holders if there is room.
fn show_objectives(ui: &Ui, view: &View, room: Rect) -> Option<Point> {
    let objectives = &view.scene.objectives;
    let font = theme::font(Face::Sans, 12.0);
    let holder = |objective: &ObjectiveView| objective.holder.map_or("nobody", |side| &view.scenario.side(side).name);
    let width =
        |text: &String| ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::TEXT).size().x + FLAG_ROOM;
    let mut labels: Vec<String> = objectives.iter().map(|it| format!("{}: {}", it.name, holder(it))).collect();
    if labels.iter().map(width).sum::<f32>() > room.width() {
        labels = objectives.iter().map(|objective| objective.name.clone()).collect();
    }
    let wanted: f32 = labels.iter().map(width).sum();
    let mut left = room.center().x - wanted.min(room.width()) / 2.0;
    let mut clicked = None;
    for (place, (objective, label)) in objectives.iter().zip(&labels).enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + width(label) * (room.width() / wanted).min(1.0), room.y_range());
        left = rect.right();
        let response = ui.interact(rect, ui.id().with(place), Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        let fill = if response.hovered() { theme::RAISED } else { theme::CARD };
        ui.painter().rect_filled(rect.shrink2(vec2(2.0, 1.0)), theme::CORNER, fill);
        paint_flag(ui, view, rect.left_center() + vec2(9.0, 0.0), objective.holder);
        widgets::paint_line(ui, rect.with_min_x(rect.left() + 26.0), Align::Min, label, font.clone(), theme::TEXT);
        probe::note_button(ui, &objective.name, rect);
        if response.hovered() {
            let kind = if objective.prize.is_some() { "A prize to capture" } else { "An objective" };
            explain(ui, rect, format!("{kind}: {}, held by {}.", objective.name, holder(objective)));
        }
        if response.clicked() {
            clicked = spot(view, objective);
        }
    }
    clicked
}

fn spot(view: &View, objective: &ObjectiveView) -> Option<Point> {
    let place = objective.place.map(|id| view.ground.feature(id).outline.bounds());
    place.map(|bounds| (bounds.min + bounds.max) / 2.0).or_else(|| Some(view.unit(objective.prize?)?.pose()?.at))
}

/// The first side's flag is square, the second's is a pennant, and nobody's is a bare pole.
pub fn paint_flag(ui: &Ui, view: &View, pole: egui::Pos2, holder: Option<SideId>) {
    ui.painter().vline(pole.x, pole.y - 7.0..=pole.y + 7.0, Stroke::new(1.0, theme::MUTED));
    let Some(side) = holder else { return };
    let cloth = match side {
        SideId::First => vec![vec2(0.5, -7.0), vec2(10.0, -7.0), vec2(10.0, 1.0), vec2(0.5, 1.0)],
        SideId::Second => vec![vec2(0.5, -7.5), vec2(11.5, -2.5), vec2(0.5, 2.5)],
    };
    let corners = cloth.into_iter().map(|corner| pole + corner).collect();
    ui.painter().add(Shape::convex_polygon(corners, theme::side_colour(view, side), Stroke::NONE));
}

fn explain(ui: &Ui, rect: Rect, text: String) {
    show_note(ui, "score", rect.center_top() - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, theme::plain(text.trim_end()));
}
