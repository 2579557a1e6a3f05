//! The notices, along the top of the window and over any dialog.

use adelante_platform::{Notices, Severity};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Label, Stroke, vec2};

use crate::battle::hud::top_bar;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_notices.in_set(Pass::End));
}

const WIDTH: f32 = 480.0;

fn show_notices(screen: Res<Screen>, notices: Res<Notices>) {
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
                    if let Some(file) = &notice.file
                        && Button::chip("Open it").lit(true).show(ui).clicked()
                    {
                        notices.withdraw(&notice.text);
                        if let Err(why) = open::that_detached(file) {
                            notices
                                .post(Severity::Error, format!("The desktop cannot open {}: {why}.", file.display()));
                        }
                    }
                    if Button::chip("OK").show(ui).clicked() {
                        notices.withdraw(&notice.text);
                    }
                });
            });
        }
    });
}
