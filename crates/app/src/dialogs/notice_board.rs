//! The notices, along the top of the window and over any dialog.

use std::path::Path;

use adelante_engine::save::EXTENSION;
use adelante_platform::{Notices, Offer, Severity, browser, files, open_in_own_program};
use adelante_play::Game;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Label, Stroke, vec2};

use crate::battle::hud::top_bar;
use crate::storage::{FileTasks, suggested_name};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notices.in_set(Pass::End));
}

const WIDTH: f32 = 480.0;

fn show_notices(
    screen: Res<Screen>,
    notices: Res<Notices>,
    game: Option<Res<Game>>,
    mut file_tasks: ResMut<FileTasks>,
) {
    if screen.input(|input| input.pointer.any_released() || !input.keys_down.is_empty()) {
        notices.withdraw_read();
    }
    let on_show = notices.on_show();
    if on_show.is_empty() {
        return;
    }
    let area = Area::new("notices".into()).order(egui::Order::Tooltip).fade_in(false);
    area.anchor(Align2::CENTER_TOP, vec2(0.0, top_bar::HEIGHT + 6.0)).show(&screen, |ui| {
        for notice in on_show {
            let edge = if notice.severity == Severity::Error { theme::DANGER } else { theme::GOLD };
            theme::card().stroke(Stroke::new(1.0, edge)).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(WIDTH);
                        ui.add_space(3.0);
                        ui.add(Label::new(theme::plain(&notice.text)).wrap());
                    });
                    let mut is_taken = |label| Button::chip(label).lit(true).show(ui).clicked();
                    match (&notice.offer, &game) {
                        (Some(Offer::Open(file)), _) if is_taken("Open it") => {
                            notices.withdraw(&notice.text);
                            if let Err(why) = open_in_own_program(file) {
                                let trouble = format!("The desktop cannot open {}: {why}.", file.display());
                                notices.post(Severity::Error, trouble);
                            }
                        }
                        (Some(Offer::DownloadBattle), Some(game))
                            if game.may_save().is_ok() && is_taken("Download the battle") =>
                        {
                            let name = Path::new(&suggested_name(game)).with_added_extension(EXTENSION);
                            file_tasks.save(game, files::as_download(&name));
                        }
                        (Some(Offer::Update), _) if is_taken("Reload now") => browser::take_update(),
                        _ => {}
                    }
                    if Button::chip("OK").show(ui).clicked() {
                        notices.withdraw(&notice.text);
                    }
                });
            });
        }
    });
}
