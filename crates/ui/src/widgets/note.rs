//! Words that float over the screen.

use bevy_egui::egui::{self, Align2, Area, Pos2, RichText, Stroke};

use crate::theme;

/// A few words that let clicks through.
pub fn show_note(context: &egui::Context, id: &str, at: Pos2, pivot: Align2, text: RichText) {
    let area = Area::new(egui::Id::new(id)).order(egui::Order::Tooltip).interactable(false);
    area.fade_in(false).pivot(pivot).fixed_pos(at).show(context, |ui| {
        theme::card().stroke(Stroke::new(1.0, theme::RULE)).inner_margin(7).show(ui, |ui| {
            ui.set_max_width(300.0);
            ui.add(egui::Label::new(text.size(12.0)).wrap());
        });
    });
}
