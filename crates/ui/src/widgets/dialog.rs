//! What every dialog shares.

use bevy_egui::egui::{self, Ui};

use super::Button;
use crate::frame::Screen;
use crate::theme;

/// The width of most dialogs.
pub const NARROW: f32 = 420.0;

/// Shows a dialog, and says whether Esc or a click outside it asks to close it.
pub fn modal(screen: &Screen, id: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = egui::Id::new(id);
    let modal = egui::Modal::new(id).area(egui::Modal::default_area(id).fade_in(false)).frame(theme::dialog());
    let shown = modal.show(screen, |ui| {
        ui.set_width(width);
        contents(ui);
    });
    shown.should_close()
}

pub fn buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(12.0);
    ui.horizontal_wrapped(contents);
}

/// Returns the answer, once there is one.
pub fn ask_to_delete(screen: &Screen, noun: &str, what: &str, loss: &str) -> Option<bool> {
    let mut answer = None;
    let is_dismissed = modal(screen, "delete", NARROW, |ui| {
        ui.label(theme::title(format!("Delete this {noun}?"), 26.0));
        ui.label(theme::plain(what));
        ui.label(theme::muted(loss));
        buttons(ui, |ui| {
            if Button::new("Keep it").key("Esc").lit(true).show(ui).clicked() {
                answer = Some(false);
            }
            if Button::new("Delete it").coloured(theme::DANGER).show(ui).clicked() {
                answer = Some(true);
            }
        });
    });
    if is_dismissed { Some(false) } else { answer }
}
