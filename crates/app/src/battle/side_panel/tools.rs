//! Undo, redo, replay and save: the row of buttons under the log, and their keys.

use adelante_platform::{Notices, Severity};
use adelante_play::{Game, Lobby, OrderInput};
use adelante_ui::file_form::FilePurpose;
use adelante_ui::widgets::Button;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::navigation::Dialog;

pub const HEIGHT: f32 = 30.0;

#[derive(SystemParam)]
pub struct Tools<'w> {
    lobby: Res<'w, Lobby>,
    pub notices: Res<'w, Notices>,
    pub dialog: ResMut<'w, Dialog>,
}

impl Tools<'_> {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, order_input: &mut OrderInput) {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        if Button::chip("Undo").key("Ctrl+Z").show_if(ui, game.undoable().map_err(|refusal| refusal.0)) {
            self.undo(game, order_input);
        }
        if Button::chip("Redo").key("Ctrl+Y").show_if(ui, game.redoable().map_err(|refusal| refusal.0)) {
            self.redo(game);
        }
        if Button::chip("Replay").key("R").lit(game.review().is_some()).show(ui).clicked() {
            self.toggle_replay(game);
        }
        if Button::chip("Save…").show_if(ui, game.may_save().map_err(String::from)) {
            *self.dialog = Dialog::File(FilePurpose::Save);
        }
    }

    pub fn undo(&self, game: &mut Game, order_input: &mut OrderInput) {
        if let Err(refusal) = order_input.undo(game) {
            self.notices.post(Severity::Info, format!("Nothing can be undone. {refusal}"));
        }
    }

    pub fn redo(&self, game: &mut Game) {
        if let Err(refusal) = game.redo() {
            self.notices.post(Severity::Info, format!("Nothing can be redone. {refusal}"));
        }
    }

    pub fn toggle_hand(&self, game: &mut Game, order_input: &mut OrderInput) {
        if let Err(refusal) = order_input.toggle_hand(game) {
            self.notices.post(Severity::Info, format!("The umpire cannot act now. {refusal}"));
        }
    }

    pub fn toggle_replay(&self, game: &mut Game) {
        match game.review() {
            Some(_) => game.end_review(),
            None => self.notices.check_replay(game.begin_review(&self.lobby.library)),
        }
    }
}
