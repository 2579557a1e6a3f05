//! Rows of chips that several screens offer.

use adelante_play::{Commander, HUMAN, Lobby};
use adelante_ui::preferences::Speed;
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy_egui::egui::{self, Ui};

/// A chip for a human and for each computer player. Returns whoever was picked in place of `now`.
pub fn choose_commander(ui: &mut Ui, lobby: &Lobby, now: &str) -> Option<Commander> {
    let mut picked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().interact_size.y = 23.0;
        ui.horizontal_wrapped(|ui| {
            if Button::chip("Human").lit(now == HUMAN).show(ui).clicked() {
                picked = Some(Commander::Human);
            }
            ui.label(theme::small(" or computer:"));
            for offer in lobby.computers.iter().filter(|computer| computer.is_offered || computer.id == now) {
                if Button::chip(&offer.id).lit(now == offer.id).show(ui).on_hover_text(&offer.label).clicked() {
                    picked = Some(Commander::Computer(offer.clone()));
                }
            }
        });
    });
    picked.filter(|commander| commander.who() != now)
}

pub fn show_speeds(ui: &mut Ui, speed: &mut Speed) {
    for offer in Speed::ALL {
        if Button::chip(offer.name()).lit(*speed == offer).show(ui).clicked() {
            *speed = offer;
        }
    }
}
