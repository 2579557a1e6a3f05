//! The buttons of the umpire's hand that are no choice of a decision.

use adelante_play::{Game, OrderInput};
use adelante_ui::file_form::FilePurpose;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::Tools;
use super::choices::{has_own_dialog, press};
use crate::navigation::Dialog;

/// In place of the primary button.
pub fn show_fixed(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput, tools: &Tools) {
    let button = Button::new("Lower the umpire's hand, and play on").key("U").lit(true).at_least(ui.available_width());
    if button.show(ui).clicked() {
        tools.toggle_hand(game, order_input);
    }
}

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &OrderInput, tools: &mut Tools) {
    let is_idle = order_input.draft.selected().is_none() && !order_input.draft.is_under_way();
    let Some(question) = game.question().filter(|_| game.is_hand_raised() && is_idle) else { return };
    if order_input.draft.unfolded(question).is_some() {
        return;
    }
    let house_rule = question.decision.choices.iter().find(|choice| has_own_dialog(choice)).cloned();
    widgets::grid(ui, |ui| {
        if let Some(choice) = house_rule
            && press(ui, Button::new(&choice.label), choice.help).clicked()
        {
            *tools.dialog = Dialog::HouseRule;
        }
        let help = "Opens the replay. Find the moment, and take the battle back to it.";
        if press(ui, Button::new("Take back…"), help).clicked() {
            tools.toggle_replay(game);
        }
        let label = if game.is_remote() { "Re-roll…" } else { "Re-roll or set dice…" };
        if press(ui, Button::new(label), "Have one of the latest rolls or cards made again.").clicked() {
            *tools.dialog = Dialog::Overruling;
        }
        if press(ui, Button::new("Save as a scenario…"), "Write a scenario that begins with this table.").clicked() {
            *tools.dialog = Dialog::File(FilePurpose::Export);
        }
    });
}
