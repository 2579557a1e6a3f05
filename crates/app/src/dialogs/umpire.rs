//! Asking whether both players agree to what the umpire does.

use adelante_engine::SideId;
use adelante_platform::{Notices, Severity};
use adelante_play::Game;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, NARROW, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::navigation::ActiveScreen;

pub fn plugin(app: &mut App) {
    let system = ask_both_players.run_if(in_state(ActiveScreen::Battle));
    app.add_systems(EguiPrimaryContextPass, system.in_set(Pass::Dialogs));
}

fn ask_both_players(screen: Res<Screen>, mut game: ResMut<Game>, notices: Res<Notices>) {
    let Some(act) = game.proposed_act().map(String::from) else { return };
    let mut done = None;
    let mut is_declined = false;
    let is_dismissed = modal(&screen, "agreeing", NARROW, |ui| {
        let [first, second] = SideId::BOTH.map(|side| game.side_name(side).to_owned());
        ui.label(theme::title(format!("Do {first} and {second} agree?"), 26.0));
        ui.label(theme::plain(format!("{act}.")));
        buttons(ui, |ui| {
            if Button::new("We both agree").lit(true).show(ui).clicked() {
                done = Some(game.agree_to_act());
            }
            let help = "Nobody is asked again until the hand is lowered, unless a secret would be shown.";
            if Button::new("To this and the rest").show(ui).on_hover_text(help).clicked() {
                done = Some(game.agree_to_all_acts());
            }
            is_declined = Button::new("No").key("Esc").show(ui).clicked();
        });
    });
    if let Some(Err(refusal)) = done {
        notices.post(Severity::Error, refusal.0);
    } else if is_declined || is_dismissed {
        game.decline_act();
    }
}
