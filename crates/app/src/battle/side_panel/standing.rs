//! Orders that outlast a click: standing answers, and a group that is still on the move.

use adelante_engine::words::counted;
use adelante_play::{Game, OrderInput};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::{Id, Ui};

pub fn show(ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
    order_input.marches.retain(|march| {
        let who = if game.is_hot_seat() { format!("{}: ", game.side_name(march.side)) } else { String::new() };
        let words = format!("{who}{} still to move", counted(march.pending.len(), "unit"));
        !show_row(ui, words, Button::chip("Halt"))
    });
    let Some(side) = game.answering_side() else { return };
    let answers = game.slot(side).standing.clone();
    let question = game.recurring_question();
    let list = Id::new("standing answers");
    let mut is_listed = ui.data(|data| data.get_temp(list)) == Some(true);
    let has_list = !answers.is_empty() && (question.is_some() || order_input.draft.selected().is_none());
    if question.is_none() && !has_list {
        return;
    }
    widgets::grid(ui, |ui| {
        let help = "Press this and then answer. You will not be asked again until you withdraw the answer.";
        let button = Button::new("Always do this…").lit(order_input.is_for_good).in_grid(ui);
        if question.is_some() && button.show(ui).on_hover_text(help).clicked() {
            order_input.is_for_good ^= true;
        }
        let label = format!("Standing answers ({})", answers.len());
        if has_list && Button::new(&label).lit(is_listed).in_grid(ui).show(ui).clicked() {
            is_listed ^= true;
        }
    });
    ui.data_mut(|data| _ = data.insert_temp(list, is_listed && !answers.is_empty()));
    if let Some(question) = question.filter(|_| order_input.is_for_good) {
        ui.label(theme::small(format!("{question}: the answer that you give now will stand.")).color(theme::GOLD));
    }
    for (question, standing) in answers.iter().filter(|_| has_list && is_listed) {
        if show_row(ui, format!("{question}: {}", standing.words), Button::chip("Withdraw")) {
            game.withdraw_answer(question);
        }
    }
}

/// Says whether the button was pressed.
pub fn show_row(ui: &mut Ui, words: String, button: Button) -> bool {
    let row = ui.horizontal(|ui| {
        let is_pressed = button.show(ui).clicked();
        ui.add(bevy_egui::egui::Label::new(theme::plain(words).size(12.0)).wrap());
        is_pressed
    });
    row.inner
}
