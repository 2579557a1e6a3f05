//! Noting where each button is, for the tests that click them.

use bevy_egui::egui;

use crate::frame::Screen;

#[derive(Clone, Default)]
struct Buttons(Vec<(String, egui::Pos2)>);

/// Records a button that can be seen, if a probe is listening.
pub fn note_button(ui: &egui::Ui, label: &str, rect: egui::Rect) {
    if ui.is_visible() && ui.clip_rect().contains(rect.center()) {
        ui.data_mut(|data| {
            if let Some(mut buttons) = data.remove_temp::<Buttons>(egui::Id::NULL) {
                buttons.0.push((label.to_owned(), rect.center()));
                data.insert_temp(egui::Id::NULL, buttons);
            }
        });
    }
}

/// The buttons of this frame so far, each with its middle.
pub fn buttons(screen: &Screen) -> Vec<(String, egui::Pos2)> {
    screen.data(|data| data.get_temp::<Buttons>(egui::Id::NULL)).unwrap_or_default().0
}

/// Begins to note a frame's buttons.
pub fn listen(screen: &Screen) {
    screen.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, Buttons::default()));
}

pub fn pixel(pos: egui::Pos2, scale: f32) -> [i32; 2] {
    [pos.x, pos.y].map(|points| (points * scale).round() as i32)
}
