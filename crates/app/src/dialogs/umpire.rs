//! The umpire's questions: whether both players agree, and which roll is to be made again.

use adelante_engine::{PastRoll, SideId};
use adelante_platform::{Notices, Severity};
use adelante_play::Game;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{Button, NARROW, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Label, ScrollArea};

use crate::navigation::{ActiveScreen, Dialog};

pub fn plugin(app: &mut App) {
    let systems = (pick_roll, ask_both_players).chain().run_if(in_state(ActiveScreen::Battle));
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

const ROLLS_WIDTH: f32 = 620.0;
const ROLLS_HEIGHT: f32 = 380.0;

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

fn pick_roll(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    notices: Res<Notices>,
    mut found: Local<Option<Vec<PastRoll>>>,
) {
    if *dialog != Dialog::Overruling || game.is_remote() {
        *found = None;
        return;
    }
    let rolls = found.get_or_insert_with(|| game.recent_rolls());
    let mut picked = None;
    let mut should_close = false;
    should_close |= modal(&screen, "overruling", ROLLS_WIDTH, |ui| {
        ui.label(theme::title("Re-roll, or set the dice", 26.0));
        ui.label(theme::muted(match rolls.len() {
            0 => "Nothing has been rolled in the open yet.",
            _ => "The battle goes back to the roll that you pick. Then type its faces, or have it rolled afresh.",
        }));
        ScrollArea::vertical().max_height(ROLLS_HEIGHT).show(ui, |ui| {
            for roll in rolls.iter() {
                ui.horizontal(|ui| {
                    if Button::chip("Again").show(ui).clicked() {
                        picked = Some(roll.clone());
                    }
                    ui.label(theme::strong(game.name_of(roll.call.request.thrower).unwrap_or_default()));
                    ui.add(Label::new(theme::plain(roll.in_words()).size(12.0)).truncate());
                });
            }
        });
        buttons(ui, |ui| should_close = Button::new("Let them stand").key("Esc").lit(true).show(ui).clicked());
    });
    if should_close || picked.is_some() {
        *dialog = Dialog::None;
    }
    if let Some(Err(refusal)) = picked.map(|roll| game.overrule(roll)) {
        notices.post(Severity::Error, refusal.0);
    }
}
