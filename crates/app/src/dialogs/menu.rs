//! The menu: files, who commands each side, the computer's speed, the settings, and the ways out of a battle.

use adelante_engine::SideId;
use adelante_play::{Game, Lobby};
use adelante_ui::file_form::FilePurpose;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Speed;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Ui;

use crate::choosers::{choose_commander, show_speeds};
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog};
use crate::storage::Autosaver;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_menu.in_set(Pass::Dialogs).run_if(in_state(ActiveScreen::Battle)));
}

const RESTART: &str = "The same battle from the start, with new dice. This one stays among the autosaves.";

fn show_menu(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    autosaver: Res<Autosaver>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    mut speed: ResMut<Speed>,
    mut departures: MessageWriter<Depart>,
) {
    if *dialog != Dialog::Menu {
        return;
    }
    let should_close = modal(&screen, "menu", 500.0, |ui| {
        ui.label(theme::title(&game.view().scenario.title, 26.0));
        if let Some(seed) = game.seed() {
            show_seed(ui, seed.to_string());
        }
        show_files(ui, &mut dialog, &autosaver);
        if !game.is_over() {
            show_commanders(ui, &lobby, &mut game);
        }
        widgets::heading(ui, "The computer’s speed");
        ui.horizontal(|ui| show_speeds(ui, &mut speed));
        widgets::heading(ui, "The window");
        ui.horizontal(|ui| {
            for (label, key, next) in [("Settings…", "Ctrl+,", Dialog::Settings), ("Keys and help", "F1", Dialog::Help)]
            {
                if Button::new(label).key(key).show(ui).clicked() {
                    *dialog = next;
                }
            }
        });
        buttons(ui, |ui| {
            if Button::new("Back to the table").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if Button::new("Restart").show(ui).on_hover_text(RESTART).clicked() {
                departures.write(Departure::Again.into());
            }
            let may_concede = game.conceder().map(|_| ()).map_err(|refusal| refusal.0);
            if game.has_human() && !game.is_over() && Button::new("Concede…").show_if(ui, may_concede) {
                *dialog = Dialog::Conceding;
            }
            if Button::new("Leave the battle").show(ui).clicked() {
                departures.write(Departure::Picker.into());
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn show_seed(ui: &mut Ui, seed: String) {
    ui.horizontal(|ui| {
        ui.label(theme::small(format!("Seed {seed}")));
        if Button::chip("Copy").show(ui).clicked() {
            ui.ctx().copy_text(seed);
        }
    });
}

fn show_files(ui: &mut Ui, dialog: &mut Dialog, autosaver: &Autosaver) {
    widgets::heading(ui, "Files");
    ui.horizontal(|ui| {
        let offers = [
            ("Save…", "Ctrl+S", FilePurpose::Save),
            ("Open…", "Ctrl+O", FilePurpose::Open),
            ("Export…", "", FilePurpose::Export),
        ];
        for (label, key, purpose) in offers {
            if Button::new(label).key(key).show(ui).clicked() {
                *dialog = Dialog::File(purpose);
            }
        }
    });
    if autosaver.is_failing() {
        ui.label(theme::small("The autosave has failed. Save the battle before you leave.").color(theme::DANGER));
    } else {
        ui.label(theme::small("Every order is autosaved: if you leave, “Continue” takes it up."));
    }
}

fn show_commanders(ui: &mut Ui, lobby: &Lobby, game: &mut Game) {
    widgets::heading(ui, "Who commands");
    for side in SideId::BOTH {
        ui.label(theme::strong(game.side_name(side)).color(theme::side_colour(game.view(), side)));
        if let Some(commander) = choose_commander(ui, lobby, game.slot(side).who()) {
            game.appoint(side, commander);
        }
    }
}
