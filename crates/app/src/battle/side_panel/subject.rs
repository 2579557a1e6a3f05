//! What is selected: its name, its state and its sheet. With nothing selected, a button for each unit.

use adelante_engine::{Audience, Badge, MarkerView, Subject, UnitView, View, words};
use adelante_play::{Draft, Game};
use adelante_table::Viewport;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::{Ui, Vec2};

use super::{commands, preview};
use crate::rule_book::RuleBook;

/// In points.
const PORTRAIT: Vec2 = Vec2::new(62.0, 62.0);

fn selected_unit(view: &View, selected: Option<Subject>) -> Option<&UnitView> {
    view.unit(selected?.unit()?)
}

pub fn show_heading(ui: &mut Ui, game: &Game, selected: Option<Subject>) {
    let view = game.view();
    let token = view.scene.tokens.iter().find(|token| Some(Subject::Token(token.id)) == selected);
    if let Some(unit) = selected_unit(view, selected) {
        ui.horizontal_top(|ui| {
            widgets::portrait(ui, unit, view, PORTRAIT);
            ui.vertical(|ui| {
                ui.label(theme::title(&unit.name, 22.0).color(theme::side_colour(view, unit.side)));
                ui.label(theme::small(&unit.summary));
            });
        });
        for marker in listed_markers(unit).filter(|marker| marker.badge != Badge::Quiet) {
            let colour = if marker.badge == Badge::Plain { theme::GOLD } else { theme::DANGER };
            ui.label(theme::small(explain(marker)).color(colour));
        }
        let can_act = game.question().is_some_and(|question| question.can_act(Subject::Unit(unit.id)));
        if let Some(reason) = unit.why_idle.as_ref().filter(|_| !can_act) {
            ui.label(theme::plain(reason));
        }
    } else if let Some(token) = token {
        ui.label(theme::title(&token.name, 22.0));
        ui.label(theme::small(&token.summary));
    } else if game.is_hand_raised() && game.review().is_none() {
        ui.label(theme::title("The umpire's hand", 22.0).color(theme::GOLD));
    } else if let Some(side) = view.own_side().filter(|_| game.review().is_none()) {
        ui.label(theme::title(game.side_name(side), 22.0).color(theme::side_colour(view, side)));
        let is_crowded = view.turn > 0 && !view.scene.commands.is_empty();
        if let Some(question) = game.question().filter(|question| question.amount_choice().is_some()) {
            ui.label(theme::plain(&question.decision.prompt));
        } else if view.turn <= 1 && game.has_human() && !is_crowded && !view.scenario.side(side).briefing.is_empty() {
            // Not every side has a set-up in which to read it.
            ui.label(theme::small(&view.scenario.side(side).briefing));
        }
    } else if let Some((result, outcome)) = view.result().zip(view.outcome.as_ref()) {
        ui.label(theme::title(result, 22.0));
        ui.label(theme::plain(&outcome.reason));
    }
}

/// A marker with no label is only a piece on the table, such as a second pipe cleaner.
fn listed_markers(unit: &UnitView) -> impl Iterator<Item = &MarkerView> {
    unit.markers.iter().filter(|marker| !marker.label.is_empty())
}

fn explain(marker: &MarkerView) -> String {
    format!("{}. {}", words::capitalised(&marker.label), marker.meaning)
}

pub fn show_details(ui: &mut Ui, game: &Game, draft: &mut Draft, viewport: &mut Viewport, book: &mut RuleBook) {
    match selected_unit(game.view(), draft.selected()) {
        Some(unit) => {
            show_sheet(ui, unit, book);
            commands::show_sheet(ui, game.view(), draft, book);
        }
        None => {
            commands::show_sheet(ui, game.view(), draft, book);
            show_unit_chips(ui, game, draft, viewport);
        }
    }
}

fn show_sheet(ui: &mut Ui, unit: &UnitView, book: &mut RuleBook) {
    let quiet_markers = || listed_markers(unit).filter(|marker| marker.badge == Badge::Quiet);
    if unit.sheet.is_empty() && quiet_markers().next().is_none() {
        return;
    }
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        for line in &unit.sheet {
            preview::show_line(ui, line, book);
        }
        for marker in quiet_markers() {
            ui.label(theme::small(explain(marker)));
        }
    });
}

fn show_unit_chips(ui: &mut Ui, game: &Game, draft: &mut Draft, viewport: &mut Viewport) {
    let view = game.view();
    let command = draft.command().and_then(|place| view.scene.commands.get(place));
    let side = command.map(|command| command.side).or(view.own_side().filter(|_| !game.is_hand_raised()));
    let Some(side) = side else { return };
    // Someone who is only watching has more use for the log.
    if command.is_none() && (game.review().is_some() || !game.has_human()) {
        return;
    }
    let can_act = |subject| game.question().is_some_and(|question| question.can_act(subject));
    // An army of brigades is too long to list, and its bars lead to the rest.
    let is_in_brigades = view.scene.commands.iter().any(|command| command.side == side && !command.units.is_empty());
    let is_listed = |unit: &&UnitView| match command {
        Some(command) => command.units.contains(&unit.id),
        None => unit.side == side && (!is_in_brigades || can_act(Subject::Unit(unit.id))),
    };
    if view.scene.units.iter().any(|unit| is_listed(&unit)) {
        widgets::heading(ui, command.map_or(if is_in_brigades { "Can act" } else { "Forces" }, |own| &own.name));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [4.0, 4.0].into();
        for unit in view.scene.units.iter().filter(is_listed) {
            let Some(pose) = unit.place() else { continue };
            let subject = Subject::Unit(unit.id);
            let can_act = can_act(subject);
            let chip = Button::chip(&unit.name).coloured(if can_act { theme::BRIGHT_GOLD } else { theme::MUTED });
            let about = unit.why_idle.as_ref().filter(|_| !can_act).unwrap_or(&unit.summary);
            if chip.show(ui).on_hover_text(about).clicked() {
                draft.select(Some(subject));
                viewport.reveal(pose.at);
            }
        }
        for token in &view.scene.tokens {
            let subject = Subject::Token(token.id);
            let colour = if token.id.audience == Audience::Everyone { theme::BRIGHT_GOLD } else { theme::SECRET };
            if can_act(subject)
                && Button::chip(&token.name).coloured(colour).show(ui).on_hover_text(&token.summary).clicked()
            {
                draft.select(Some(subject));
                viewport.reveal(token.at);
            }
        }
    });
}
