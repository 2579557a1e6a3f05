//! The menu, the questions that are asked before something is given up, and the result.

use adelante_engine::{Outcome, SideId, View};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::{RuleBook, preview, side_panel};
use crate::computer::Speed;
use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::orders::Desk;
use crate::widgets::{self, Button};
use crate::{Launch, Start, theme};

pub fn plugin(app: &mut App) {
    let systems = (confirm_pass, show_menu, confirm_leaving, show_result).chain().distributive_run_if(table_is_shown);
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

/// Which dialog is open.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    /// None, unless the battle is over.
    #[default]
    None,
    Menu,
    Leaving,
    /// None, and the result has been put aside.
    Browsing,
}

const CONTROLS: [(&str, &str); 10] = [
    ("Select a unit, then its target", "Click"),
    ("Move", "Drag the unit, or click the ground"),
    ("Add a waypoint", "Space or right-click"),
    ("Turn the facing", "Q, E, or the wheel while dragging"),
    ("Turn on the spot", "T"),
    ("Next unit, pass, go on", "Tab, H, Enter"),
    ("Cancel", "Esc"),
    ("Pan", "Drag the ground, or arrow keys"),
    ("Zoom", "Wheel, + and −"),
    ("Fit the table", "F"),
];

/// Shows a dialog, and says whether Esc or a click outside it asks to close it.
fn modal(screen: &Screen, id: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = egui::Id::new(id);
    let modal = egui::Modal::new(id).area(egui::Modal::default_area(id).fade_in(false)).frame(theme::dialog());
    let shown = modal.show(screen, |ui| {
        ui.set_width(420.0);
        contents(ui);
    });
    shown.should_close()
}

fn buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(12.0);
    ui.horizontal_wrapped(contents);
}

fn confirm_pass(screen: Res<Screen>, mut game: ResMut<Game>, mut desk: ResMut<Desk>, mut book: ResMut<RuleBook>) {
    let Some((order, preview)) = desk.unconfirmed.clone() else { return };
    let (mut is_confirmed, mut is_withdrawn) = (false, false);
    is_withdrawn |= modal(&screen, "confirm", |ui| {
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

fn show_menu(screen: Res<Screen>, game: Res<Game>, mut dialog: ResMut<Dialog>, mut speed: ResMut<Speed>) {
    if *dialog != Dialog::Menu {
        return;
    }
    let closed = if game.view().outcome.is_some() { Dialog::Browsing } else { Dialog::None };
    let should_close = modal(&screen, "menu", |ui| {
        ui.label(theme::title(&game.view().scenario.title, 26.0));
        ui.label(theme::small(format!("Seed {}", game.seed)));
        widgets::heading(ui, "The computer’s speed");
        ui.horizontal(|ui| {
            for offer in Speed::ALL {
                if Button::chip(offer.name()).lit(*speed == offer).show(ui).clicked() {
                    *speed = offer;
                }
            }
        });
        widgets::heading(ui, "Controls");
        for (deed, control) in CONTROLS {
            widgets::row(ui, theme::muted(deed), theme::plain(control));
        }
        buttons(ui, |ui| {
            if Button::new("Back to the table").key("Esc").lit(true).show(ui).clicked() {
                *dialog = closed;
            }
            if Button::new("Leave the battle").show(ui).clicked() {
                *dialog = Dialog::Leaving;
            }
        });
    });
    if should_close {
        *dialog = closed;
    }
}

fn confirm_leaving(mut commands: Commands, screen: Res<Screen>, mut dialog: ResMut<Dialog>) {
    if *dialog != Dialog::Leaving {
        return;
    }
    let should_close = modal(&screen, "leaving", |ui| {
        ui.label(theme::title("Leave the battle?", 26.0));
        ui.label(theme::plain("It cannot be taken up again."));
        buttons(ui, |ui| {
            if Button::new("Stay").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if Button::new("Leave").coloured(theme::DANGER).show(ui).clicked() {
                commands.remove_resource::<Game>();
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn show_result(
    mut commands: Commands,
    screen: Res<Screen>,
    launch: Res<Launch>,
    game: Res<Game>,
    mut dialog: ResMut<Dialog>,
) {
    let Some(outcome) = game.view().outcome.as_ref().filter(|_| *dialog == Dialog::None) else { return };
    let should_close = modal(&screen, "result", |ui| {
        describe_result(ui, game.view(), outcome);
        ui.label(theme::small(format!("Seed {}", game.seed)));
        buttons(ui, |ui| {
            if Button::new("Look at the table").lit(true).show(ui).clicked() {
                *dialog = Dialog::Browsing;
            }
            if Button::new("Fight it again").show(ui).clicked() {
                match Game::new(&launch, Start { seed: None, ..game.start.clone() }) {
                    Ok(game) => crate::set_out(&mut commands, game),
                    Err(error) => error!("{error}"),
                }
            }
            if Button::new("Choose a battle").show(ui).clicked() {
                commands.remove_resource::<Game>();
            }
        });
    });
    // A click outside was most likely meant to hurry the computer's last move.
    if should_close && !screen.input(|input| input.pointer.any_click()) {
        *dialog = Dialog::Browsing;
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
    widgets::heading(ui, "Men still in the fight");
    for side in SideId::BOTH {
        // By the scenario's sides, since a captured gun has changed hands.
        let raised = view.scenario.units().filter(|(_, owner, _)| *owner == side).filter_map(|(id, ..)| view.unit(id));
        let (left, began) = raised.fold((0, 0), |(left, began), unit| {
            (left + if unit.side == side { unit.strength } else { 0 }, began + unit.full_strength)
        });
        widgets::row(ui, theme::plain(&view.scenario.side(side).name), theme::plain(format!("{left} of {began}")));
    }
    ui.add_space(4.0);
}
