//! Both armies: each unit's strength and markers, and whether it can act.

use adelante_art::Face;
use adelante_engine::{Badge, Presence, SideId, Subject, UnitView, View};
use adelante_play::{Draft, Game};
use adelante_table::Viewport;
use adelante_ui::{probe, theme, widgets};
use bevy_egui::egui::{Align, Color32, CursorIcon, Rect, ScrollArea, Sense, Shape, Stroke, Ui, vec2};

use super::commands;
use crate::rule_book::RuleBook;

const ROW_HEIGHT: f32 = 19.0;
const FIGURES_WIDTH: f32 = 42.0;
const GAUGE_WIDTH: f32 = 30.0;

pub fn show(ui: &mut Ui, game: &Game, draft: &mut Draft, viewport: &mut Viewport, book: &mut RuleBook) {
    let view = game.view();
    ScrollArea::vertical().id_salt("roster").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut sides = SideId::BOTH;
        sides.sort_by_key(|side| !game.slot(*side).is_human);
        for side in sides {
            ui.add_space(3.0);
            let name = theme::title(game.side_name(side), 18.0).color(theme::side_colour(view, side));
            ui.label(name);
            let commands = view.scene.commands.iter().enumerate().filter(|(_, command)| command.side == side);
            let mut loose: Vec<&UnitView> = view.scene.units.iter().filter(|unit| unit.side == side).collect();
            loose.retain(|unit| commands.clone().all(|(_, command)| !command.units.contains(&unit.id)));
            for (_, army) in commands.clone().filter(|(_, command)| command.units.is_empty()) {
                if army.gauge.is_none() && army.name == game.side_name(side) {
                    commands::show_army_rows(ui, army, book);
                } else {
                    commands::show_army(ui, view, army, book);
                }
            }
            loose.into_iter().for_each(|unit| show_unit(ui, game, unit, draft, viewport));
            for (place, command) in commands.filter(|(_, command)| !command.units.is_empty()) {
                ui.add_space(3.0);
                commands::show_command(ui, view, place, draft);
                let units = command.units.iter().filter_map(|id| view.unit(*id));
                units.for_each(|unit| show_unit(ui, game, unit, draft, viewport));
            }
        }
    });
}

fn show_unit(ui: &mut Ui, game: &Game, unit: &UnitView, draft: &mut Draft, viewport: &mut Viewport) {
    let view = game.view();
    let subject = Subject::Unit(unit.id);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return;
    }
    let place = unit.place().map(|pose| pose.at);
    let can_act = game.question().is_some_and(|question| question.can_act(subject));
    if draft.selected() == Some(subject) {
        ui.painter().rect_filled(rect, 3, theme::RAISED);
    } else if response.hovered() && place.is_some() {
        ui.painter().rect_filled(rect, 3, theme::CARD);
    }
    if can_act {
        let arrow = [vec2(3.0, -4.0), vec2(9.0, 0.0), vec2(3.0, 4.0)].map(|corner| rect.left_center() + corner);
        ui.painter().add(Shape::convex_polygon(arrow.into(), theme::BRIGHT_GOLD, Stroke::NONE));
    }
    let font = theme::font(Face::Sans, 12.0);
    let mut words = rect.shrink2(vec2(4.0, 0.0)).with_min_x(rect.left() + 14.0);
    // Where losses fall on commands, a unit's own strength never changes.
    if !view.is_gauged(unit.side) && unit.full_strength > 0 && place.is_some() {
        words = paint_strength(ui, view, unit, words);
    }
    let ink = match place {
        None => theme::GREYED,
        Some(_) if can_act => theme::BRIGHT_GOLD,
        Some(_) => theme::TEXT,
    };
    let name = widgets::paint_line(ui, words, Align::Min, &unit.name, font, ink);
    let (state, ink) = state(unit);
    widgets::paint_line(
        ui,
        words.with_min_x(name.right() + 8.0),
        Align::Min,
        &state,
        theme::font(Face::Sans, 11.0),
        ink,
    );
    let Some(place) = place else { return };
    probe::note_button(ui, &unit.name, rect);
    let about = [&unit.summary, &state].into_iter().chain(unit.why_idle.as_ref().filter(|_| !can_act));
    let about: Vec<&str> = about.map(String::as_str).filter(|line| !line.is_empty()).collect();
    if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(about.join("\n")).clicked() {
        draft.select(Some(subject));
        viewport.reveal(place);
        ui.request_repaint();
    }
}

/// At the right of a row. Returns what is left of that.
fn paint_strength(ui: &Ui, view: &View, unit: &UnitView, mut words: Rect) -> Rect {
    let figures = format!("{}/{}", unit.men(), unit.full_strength);
    widgets::paint_line(ui, words, Align::Max, &figures, theme::font(Face::Sans, 11.0), theme::MUTED);
    words.max.x -= FIGURES_WIDTH + GAUGE_WIDTH;
    let gauge = Rect::from_min_size(words.right_center() - vec2(0.0, 2.5), vec2(GAUGE_WIDTH, 5.0));
    widgets::paint_gauge(ui, gauge, unit.men(), unit.full_strength, theme::side_colour(view, unit.side));
    words.with_max_x(words.right() - 6.0)
}

/// Its markers, the worst first, or why it is not on the table.
fn state(unit: &UnitView) -> (String, Color32) {
    let mut markers = Vec::from_iter(unit.markers.iter().filter(|it| it.badge != Badge::Quiet && !it.label.is_empty()));
    markers.sort_by_key(|marker| marker.badge == Badge::Plain);
    let is_troubled = markers.first().is_some_and(|marker| marker.badge != Badge::Plain);
    let labels: Vec<&str> = markers.iter().map(|marker| marker.label.as_str()).collect();
    match unit.presence {
        Presence::OnTable(_) => (labels.join(", "), if is_troubled { theme::DANGER } else { theme::MUTED }),
        Presence::Waiting(_) => ("to come".into(), theme::MUTED),
        Presence::Left => ("left".into(), theme::GREYED),
        Presence::Lost => ("lost".into(), theme::GREYED),
    }
}
