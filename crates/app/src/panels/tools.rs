//! Undo, redo, replay and save: the row of buttons under the log, and their keys.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::Dialog;
use crate::Launch;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::Purpose;
use crate::notices::{Notices, Tidings};
use crate::orders::Desk;
use crate::widgets::Button;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        open_file_dialog_by_key.in_set(Pass::Begin).run_if(not(crate::editor::is_in_front)),
    );
}

pub const HEIGHT: f32 = 30.0;

#[derive(SystemParam)]
pub struct Tools<'w> {
    launch: Res<'w, Launch>,
    pub notices: Res<'w, Notices>,
    pub dialog: ResMut<'w, Dialog>,
}

impl Tools<'_> {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, desk: &mut Desk) {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        if Button::chip("Undo").key("Ctrl+Z").show_if(ui, game.undoable().map_err(|refusal| refusal.0)) {
            self.undo(game, desk);
        }
        if Button::chip("Redo").key("Ctrl+Y").show_if(ui, game.redoable().map_err(|refusal| refusal.0)) {
            self.redo(game);
        }
        if Button::chip("Replay").key("R").lit(game.review().is_some()).show(ui).clicked() {
            self.toggle_replay(game);
        }
        if Button::chip("Save…").show(ui).clicked() {
            *self.dialog = Dialog::File(Purpose::Save);
        }
    }

    pub fn undo(&self, game: &mut Game, desk: &mut Desk) {
        if let Err(refusal) = desk.undo(game) {
            self.notices.post(Tidings::Plain, format!("Nothing can be undone. {refusal}"));
        }
    }

    pub fn redo(&self, game: &mut Game) {
        if let Err(refusal) = game.redo() {
            self.notices.post(Tidings::Plain, format!("Nothing can be redone. {refusal}"));
        }
    }

    pub fn toggle_replay(&self, game: &mut Game) {
        match game.review() {
            Some(_) => game.end_review(),
            None => self.notices.check_replay(game.begin_review(&self.launch.library)),
        }
    }
}

/// These keys work on every screen but the editor, which has its own files.
fn open_file_dialog_by_key(screen: Res<Screen>, game: Option<Res<Game>>, mut dialog: ResMut<Dialog>) {
    let is_pressed = |key| screen.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    if game.is_some() && is_pressed(Key::S) {
        *dialog = Dialog::File(Purpose::Save);
    } else if is_pressed(Key::O) {
        *dialog = Dialog::File(Purpose::Open);
    }
}
