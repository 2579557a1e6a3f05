//! The page about the map that is being traced.

use adelante_platform::shown_name;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy_egui::egui::Ui;

use super::show_head;
use crate::editor::Editor;
use crate::fields;
use crate::model::Tool;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let state = &mut editor.state;
    if state.document.work.underlay.is_none() {
        fields::head(ui, "A map to trace", |_| {});
    } else if !show_head(ui, state, "The map", false) {
        return;
    }
    let table = state.table();
    let is_movable = *state.tool() == Tool::Select;
    if let Some(underlay) = &mut state.document.work.underlay {
        fields::note(ui, &shown_name(&underlay.path));
        let dragged =
            fields::row(ui, "Opacity", |ui| widgets::slider(ui, "Opacity", ui.available_width(), underlay.opacity).1);
        underlay.opacity = dragged.map_or(underlay.opacity, |share| (share * 100.0).round() / 100.0);
        if let Some(width) =
            fields::row(ui, "Width", |ui| fields::stepper(ui, "Width", underlay.size.x, 1.0..=1000.0, 1.0, "″"))
        {
            underlay.size *= width / underlay.size.x;
        }
        fields::number(ui, "Turned", &mut underlay.degrees, -180.0..=180.0, 1.0, "°");
        fields::row(ui, "Table", |ui| {
            let shape = editor.pictures.shape_of(&underlay.path).unwrap_or(underlay.size);
            for (label, shape) in [("Fit it", shape), ("Stretch it", table)] {
                if fields::chip(ui, "Table", label, false) {
                    underlay.fit(shape, table);
                }
            }
        });
        let with = if is_movable { "" } else { ", with “Select” in hand" };
        fields::note(
            ui,
            &format!("While this page is open, drag the map to move it and its corners to scale it{with}."),
        );
    } else {
        fields::note(
            ui,
            "Lay a PNG or a JPEG of a map on the table, and draw over it. You can also drop one on the window.",
        );
    }
    fields::note(
        ui,
        "The map is only for tracing. A copy is kept beside the scenario's file, and it is not seen in a battle.",
    );
    if editor.pictures.is_reading() {
        ui.label(theme::plain("Reading the picture…").color(theme::GOLD));
    } else if Button::new("Choose a picture…").show(ui).clicked() {
        editor.ask_for_picture();
    }
}
