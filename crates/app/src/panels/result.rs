//! The end of a battle.

use adelante_engine::{Outcome, SideId, View};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Ui;

use super::dialogs::{Dialog, NARROW, buttons, modal};
use super::side_panel;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::{Depart, Departure, Purpose};
use crate::notices::Notices;
use crate::widgets::{self, Button};
use crate::{Launch, theme};

pub fn plugin(app: &mut App) {
    let systems = (announce_result, show_result).chain().run_if(resource_exists::<Game>);
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

fn announce_result(game: Res<Game>, mut dialog: ResMut<Dialog>, mut was_over: Local<bool>) {
    let is_new = !std::mem::replace(&mut *was_over, game.is_over()) || game.is_added();
    if game.is_over() && is_new {
        *dialog = Dialog::Result;
    }
}

fn show_result(
    (screen, launch, notices): (Res<Screen>, Res<Launch>, Res<Notices>),
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    mut departures: MessageWriter<Depart>,
) {
    let Some(outcome) = game.view().outcome.clone().filter(|_| *dialog == Dialog::Result) else { return };
    let should_close = modal(&screen, "result", NARROW, |ui| {
        describe_result(ui, game.view(), &outcome);
        ui.label(theme::small(format!("Seed {}", game.record().seed())));
        buttons(ui, |ui| {
            if Button::new("Replay the battle").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
                notices.check_replay(game.begin_review(&launch.library));
            }
            for (label, purpose) in [("Write a report…", Purpose::Export), ("Save…", Purpose::Save)] {
                if Button::new(label).show(ui).clicked() {
                    *dialog = Dialog::File(purpose);
                }
            }
            ui.end_row();
            if Button::new("Look at the table").key("Esc").show(ui).clicked() {
                *dialog = Dialog::None;
            }
            for (label, departure) in [("Fight it again", Departure::Again), ("Choose a battle", Departure::Picker)] {
                if Button::new(label).show(ui).clicked() {
                    departures.write(departure.into());
                }
            }
        });
    });
    // A click outside was most likely meant to hurry the computer's last move.
    if should_close && !screen.input(|input| input.pointer.any_click()) {
        *dialog = Dialog::None;
    }
}

fn describe_result(ui: &mut Ui, view: &View, outcome: &Outcome) {
    ui.label(match outcome.winner {
        Some(side) => {
            theme::title(format!("{} wins", view.scenario.side(side).name), 36.0).color(theme::side_colour(view, side))
        }
        None => theme::title("A draw", 36.0),
    });
    ui.label(theme::strong(format!("{}, on turn {}", outcome.grade, view.turn)).color(theme::GOLD));
    ui.label(theme::plain(&outcome.reason));
    side_panel::show_objectives(ui, view);
    // Where losses fall on commands, their units never lose a figure.
    let has_gauges = view.scene.commands.iter().any(|command| command.gauge.is_some());
    widgets::heading(ui, if has_gauges { "Strength left" } else { "Men still in the fight" });
    for side in SideId::BOTH {
        // By the scenario's sides, since a captured gun has changed hands.
        let raised = view.scenario.units().filter(|(_, owner, _)| *owner == side).filter_map(|(id, ..)| view.unit(id));
        let men = raised.map(|unit| (if unit.side == side { unit.strength } else { 0 }, unit.full_strength));
        let gauges = view.scene.commands.iter().filter(|own| own.side == side).filter_map(|own| own.gauge);
        let parts: Vec<(u32, u32)> = if has_gauges { gauges.collect() } else { men.collect() };
        let (left, began) = parts.iter().fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        widgets::row(ui, theme::plain(&view.scenario.side(side).name), theme::plain(format!("{left} of {began}")));
    }
    ui.add_space(4.0);
}
