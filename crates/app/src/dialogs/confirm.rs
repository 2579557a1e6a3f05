//! The questions that are asked before something is given up.

use adelante_platform::{Notices, Severity};
use adelante_play::{Game, OrderInput};
use adelante_table::{Playback, table_is_shown};
use adelante_ui::file_form::FilePurpose;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, NARROW, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key};

use crate::battle::side_panel::preview;
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog};
use crate::rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    let systems = (
        confirm_pass.run_if(table_is_shown),
        confirm_conceding.run_if(in_state(ActiveScreen::Battle)),
        answer_resignation.run_if(in_state(ActiveScreen::Battle)),
        confirm_leaving,
    )
        .chain();
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

fn confirm_pass(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    mut book: ResMut<RuleBook>,
) {
    let Some((order, preview)) = order_input.unconfirmed.clone() else { return };
    let mut is_confirmed = false;
    let mut is_withdrawn = false;
    is_withdrawn |= modal(&screen, "confirm", NARROW, |ui| {
        ui.label(theme::title("Are you sure?", 26.0));
        preview::show_preview(ui, &preview, &mut book);
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        is_confirmed = ui.input(|input| input.events.iter().any(is_enter));
        buttons(ui, |ui| {
            is_confirmed |= Button::new("Yes, go on").key("Enter").lit(true).show(ui).clicked();
            is_withdrawn = Button::new("Go back").key("Esc").show(ui).clicked();
        });
    });
    if is_confirmed {
        order_input.give_at_once(&mut game, order);
    }
    if is_confirmed || is_withdrawn {
        order_input.unconfirmed = None;
    }
}

fn confirm_conceding(screen: Res<Screen>, mut game: ResMut<Game>, mut dialog: ResMut<Dialog>, notices: Res<Notices>) {
    if *dialog != Dialog::Conceding {
        return;
    }
    let Ok(loser) = game.conceder() else {
        *dialog = Dialog::None;
        return;
    };
    let should_close = modal(&screen, "conceding", NARROW, |ui| {
        ui.label(theme::title(format!("Does {} concede?", game.side_name(loser)), 26.0));
        let when = if game.is_remote() { "on accepting" } else { "at once" };
        ui.label(theme::plain(format!("{} wins {when}, and every secret is shown.", game.side_name(loser.enemy()))));
        buttons(ui, |ui| {
            if Button::new("Fight on").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if Button::new("Concede").coloured(theme::DANGER).show(ui).clicked() {
                *dialog = Dialog::None;
                if let Err(refusal) = game.concede() {
                    notices.post(Severity::Error, refusal.0);
                }
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn answer_resignation(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    playback: Res<Playback>,
    dialog: Res<Dialog>,
    notices: Res<Notices>,
) {
    // The blow that brought it about is seen first.
    let is_in_view = *dialog == Dialog::None && playback.untold_orders() == 0;
    let Some(loser) = game.resigning_side().filter(|_| is_in_view) else { return };
    let mut is_declined = false;
    let should_close = modal(&screen, "resigning", NARROW, |ui| {
        ui.label(theme::title(format!("{} offers to resign", game.side_name(loser)), 26.0));
        ui.label(theme::plain("The computer sees no way to win. If you fight on, it will not ask again."));
        buttons(ui, |ui| {
            if Button::new("Accept").lit(true).show(ui).clicked()
                && let Err(refusal) = game.accept_resignation()
            {
                notices.post(Severity::Error, refusal.0);
            }
            is_declined = Button::new("Fight on").key("Esc").show(ui).clicked();
        });
    });
    // A click outside was most likely meant to hurry the computer.
    if is_declined || should_close && !screen.input(|input| input.pointer.any_click()) {
        game.decline_resignation();
    }
}

fn confirm_leaving(screen: Res<Screen>, mut dialog: ResMut<Dialog>, mut departures: MessageWriter<Depart>) {
    let Dialog::Leaving(to) = dialog.clone() else { return };
    let should_close = modal(&screen, "leaving", NARROW, |ui| {
        let (title, action) = match to {
            Departure::Quit => ("Close without saving?", "Close"),
            _ => ("Leave the battle?", "Leave"),
        };
        ui.label(theme::title(title, 26.0));
        ui.label(theme::plain("The autosave has failed, so whatever you have not saved yourself will be lost."));
        buttons(ui, |ui| {
            if Button::new("Stay").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if Button::new("Save…").show(ui).clicked() {
                *dialog = Dialog::File(FilePurpose::Save);
            }
            if Button::new(action).coloured(theme::DANGER).show(ui).clicked() {
                departures.write(Depart { to, is_warned: true });
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}
