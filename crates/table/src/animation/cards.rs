//! Cards that decide something, dealt large over the table and turned up one by one.

use adelante_art::Face;
use adelante_engine::Card;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::{theme, widgets};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Sense, Ui, vec2};

use crate::playback::{Deal, Playback};
use crate::shown::table_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_deal.after(Pass::Table).before(Pass::Dialogs).run_if(table_is_shown));
}

/// In points: a card, and the room for it with its meaning.
const CARD: egui::Vec2 = vec2(64.0, 90.0);
const COLUMN: f32 = 112.0;
/// The share of a deal's time by which every card is face up.
const TURNING: f64 = 0.6;

fn show_deal(screen: Res<Screen>, playback: Res<Playback>, viewport: Res<Viewport>) {
    let now = playback.timeline().now;
    let Some(Deal { time, title, cards }) = playback.timeline().deals.iter().find(|deal| deal.time.contains(&now))
    else {
        return;
    };
    let turned = (now - time.start) / (time.end - time.start) / TURNING * cards.len() as f64;
    let column = COLUMN.min((viewport.area().width() - 60.0) / cards.len() as f32);
    let area = Area::new("deal".into()).interactable(false).fade_in(false).pivot(Align2::CENTER_TOP);
    area.fixed_pos(viewport.area().center_top() + vec2(0.0, 24.0)).show(&screen, |ui| {
        theme::card().inner_margin(12).show(ui, |ui| {
            ui.set_width((column * cards.len() as f32).max(2.0 * COLUMN));
            ui.vertical_centered(|ui| ui.label(theme::strong(title)));
            ui.columns(cards.len(), |columns| {
                for (number, (ui, (card, meaning))) in columns.iter_mut().zip(cards).enumerate() {
                    ui.vertical_centered(|ui| show_card(ui, *card, meaning, (turned - number as f64) as f32));
                }
            });
        });
    });
}

/// It lies face down until `turned` is a half, and is on its edge at three quarters.
fn show_card(ui: &mut Ui, card: Card, meaning: &str, turned: f32) {
    let (place, _) = ui.allocate_exact_size(CARD.min(vec2(ui.available_width(), CARD.y)), Sense::hover());
    let facing = (turned * 4.0 - 3.0).clamp(-1.0, 1.0);
    let seen = place.scale_from_center2(vec2(facing.abs().max(0.1), 1.0));
    if facing > 0.0 {
        widgets::paint_card(ui, card, seen);
    } else {
        ui.painter().rect(seen, 3, theme::RED_SUIT, (3.0, theme::PASTEBOARD), egui::StrokeKind::Inside);
    }
    let ink = theme::TEXT.gamma_multiply(facing.max(0.0));
    ui.label(egui::RichText::new(meaning).font(theme::font(Face::Sans, 12.0)).color(ink));
}
