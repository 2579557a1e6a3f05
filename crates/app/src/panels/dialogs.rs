//! What every dialog shares, and the questions that are asked before something is given up.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::{RuleBook, preview};
use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::keeping::{Depart, Departure, Purpose};
use crate::notices::{Notices, Tidings};
use crate::orders::Desk;
use crate::theme;
use crate::widgets::Button;

pub fn plugin(app: &mut App) {
    let systems =
        (confirm_pass.run_if(table_is_shown), confirm_conceding.run_if(resource_exists::<Game>), confirm_leaving)
            .chain();
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

/// The width of most dialogs.
pub const NARROW: f32 = 420.0;

/// Which dialog is open.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
    Help,
    File(Purpose),
    /// What a player who has opened a file has missed.
    Recap,
    /// The battle is about to be left, and its autosave has failed.
    Leaving(Departure),
    Conceding,
    Result,
}

/// Shows a dialog, and says whether Esc or a click outside it asks to close it.
pub fn modal(screen: &Screen, id: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = egui::Id::new(id);
    let modal = egui::Modal::new(id).area(egui::Modal::default_area(id).fade_in(false)).frame(theme::dialog());
    let shown = modal.show(screen, |ui| {
        ui.set_width(width);
        contents(ui);
    });
    shown.should_close()
}

pub fn buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(12.0);
    ui.horizontal_wrapped(contents);
}

fn confirm_pass(screen: Res<Screen>, mut game: ResMut<Game>, mut desk: ResMut<Desk>, mut book: ResMut<RuleBook>) {
    let Some((order, preview)) = desk.unconfirmed.clone() else { return };
    let (mut is_confirmed, mut is_withdrawn) = (false, false);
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
        desk.give_at_once(&mut game, order);
    }
    if is_confirmed || is_withdrawn {
        desk.unconfirmed = None;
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
        ui.label(theme::plain(format!("{} wins at once, and every secret is shown.", game.side_name(loser.enemy()))));
        buttons(ui, |ui| {
            if Button::new("Fight on").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if Button::new("Concede").coloured(theme::DANGER).show(ui).clicked() {
                *dialog = Dialog::None;
                if let Err(refusal) = game.concede() {
                    notices.post(Tidings::Trouble, refusal.0);
                }
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn confirm_leaving(screen: Res<Screen>, mut dialog: ResMut<Dialog>, mut departures: MessageWriter<Depart>) {
    let Dialog::Leaving(to) = dialog.clone() else { return };
    let should_close = modal(&screen, "leaving", NARROW, |ui| {
        let (title, deed) = match to {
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
                *dialog = Dialog::File(Purpose::Save);
            }
            if Button::new(deed).coloured(theme::DANGER).show(ui).clicked() {
                departures.write(Depart { to, is_warned: true });
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}
