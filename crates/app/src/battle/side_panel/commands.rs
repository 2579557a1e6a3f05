//! The sheets of brigades and armies: a column for each side, and a bar for each command.

use adelante_art::Face;
use adelante_engine::{CommandView, DieView, SideId, Subject, View};
use adelante_play::Draft;
use adelante_ui::widgets::{self, show_note};
use adelante_ui::{probe, theme};
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, PointerButton, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::preview;
use crate::rule_book::RuleBook;

const BAR_HEIGHT: f32 = 18.0;

/// Every command at a glance.
pub fn show_all(ui: &mut Ui, view: &View, draft: &mut Draft, book: &mut RuleBook) {
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(SideId::BOTH) {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.y = 12.0;
            for (place, command) in view.scene.commands.iter().enumerate().filter(|(_, own)| own.side == side) {
                if command.units.is_empty() {
                    show_army(ui, view, command, book);
                } else {
                    show_command(ui, view, place, draft);
                }
                show_dice(ui, &command.dice, 14.0);
            }
        }
    });
}

/// The whole sheet of the command that is picked out, or else the selected unit's, or else of the only one acting.
pub fn show_sheet(ui: &mut Ui, view: &View, draft: &Draft, book: &mut RuleBook) {
    let commands = &view.scene.commands;
    let command = match (draft.command(), draft.selected()) {
        (Some(place), _) => commands.get(place),
        (None, Some(Subject::Unit(id))) => commands.iter().find(|command| command.units.contains(&id)),
        _ => {
            let mut acting = commands.iter().filter(|command| command.is_acting && !command.units.is_empty());
            acting.next().filter(|_| acting.next().is_none())
        }
    };
    let Some(command) = command.filter(|command| !command.sheet.is_empty() || !command.dice.is_empty()) else { return };
    theme::card().inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let name = theme::strong(&command.name).color(theme::side_colour(view, command.side));
        widgets::row(ui, name, theme::small(if command.is_acting { "acting" } else { "" }).color(theme::GOLD));
        for line in &command.sheet {
            preview::show_line(ui, line, book);
        }
        show_dice(ui, &command.dice, 21.0);
    });
}

/// An army's own sheet has no units to pick out, so its rows are always on show.
pub fn show_army(ui: &mut Ui, view: &View, army: &CommandView, book: &mut RuleBook) {
    if army.gauge.is_some() {
        show_bar(ui, view, army, false);
    } else {
        ui.label(theme::strong(&army.name).size(theme::SMALL).color(theme::side_colour(view, army.side)));
    }
    show_army_rows(ui, army, book);
}

pub fn show_army_rows(ui: &mut Ui, army: &CommandView, book: &mut RuleBook) {
    for line in &army.sheet {
        let row = widgets::row(ui, theme::small(&line.label), theme::plain(&line.value).size(theme::SMALL));
        if let Some(rule) = line.rule.as_ref().filter(|_| widgets::follows_link(ui, row)) {
            book.open_at(rule);
        }
    }
}

/// A click on a command's bar picks it out, or lets it go, and a drag onto the table moves it.
pub fn show_command(ui: &mut Ui, view: &View, place: usize, draft: &mut Draft) {
    let bar = show_bar(ui, view, &view.scene.commands[place], draft.command() == Some(place));
    if bar.clicked() {
        draft.toggle_command(place);
    } else if bar.drag_started_by(PointerButton::Primary) {
        draft.grab_command(place);
    }
}

fn show_bar(ui: &mut Ui, view: &View, command: &CommandView, is_picked: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::CLICK | Sense::DRAG);
    let painter = ui.painter();
    let font = theme::font(Face::Sans, 11.0);
    let units = || command.units.iter().filter_map(|id| view.unit(*id));
    let left = command.gauge.map_or_else(|| units().map(|unit| unit.strength).sum(), |gauge| gauge.left);
    let began = command.gauge.map_or_else(|| units().map(|unit| unit.full_strength).sum(), |gauge| gauge.full);
    let share = (left as f32 / began.max(1) as f32).min(1.0);
    let paint = theme::CARD.lerp_to_gamma(theme::side_colour(view, command.side), 0.38);
    painter.rect_filled(rect, 3, theme::CARD);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 3, paint);
    let edge = match (is_picked, command.is_acting, response.hovered()) {
        (true, ..) => Stroke::new(1.5, theme::TEXT),
        (_, true, _) => Stroke::new(1.5, theme::GOLD),
        (_, _, true) => Stroke::new(1.0, theme::MUTED),
        _ => Stroke::NONE,
    };
    painter.rect_stroke(rect, 3, edge, StrokeKind::Inside);
    let ink = if left == 0 { theme::MUTED } else { theme::TEXT };
    let room = rect.shrink2(vec2(5.0, 0.0));
    let figure = widgets::paint_line(ui, room, Align::Max, &format!("{left}/{began}"), font.clone(), ink);
    widgets::paint_line(ui, room.with_max_x(figure.left() - 3.0), Align::Min, &command.name, font, ink);
    probe::note_button(ui, &command.name, rect);
    if response.hovered() {
        let rows = command.sheet.iter().map(|line| format!("\n{}: {}", line.label, line.value));
        let text = theme::plain(rows.fold(command.name.clone(), |text, row| text + &row));
        let beside = [ui.clip_rect().left() - 20.0, rect.top()];
        show_note(ui.ctx(), "command", beside.into(), Align2::RIGHT_TOP, text);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

fn show_dice(ui: &mut Ui, dice: &[DieView], size: f32) {
    if dice.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for die in dice {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
            let (fill, ink) =
                if die.is_red { (theme::RED_SUIT, Color32::WHITE) } else { (theme::PASTEBOARD, theme::ROOM) };
            let face = die.face.map_or_else(|| "?".into(), |face| face.to_string());
            ui.painter().rect_filled(rect, 3, fill);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, face, theme::font(Face::SansBold, size * 0.7), ink);
        }
    });
}
