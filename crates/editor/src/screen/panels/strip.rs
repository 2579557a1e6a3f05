//! The strip above the table: what to do next, the tool's options, the grid and the zoom.

use adelante_art::Face;
use adelante_ui::widgets::{self, Button};
use adelante_ui::{theme, touch};
use bevy_egui::egui::{Align, Layout, Ui};

use crate::editor::Editor;
use crate::model::DrawMode;

const GRIDS: [(f64, &str); 3] = [(0.5, "Grid ½″"), (1.0, "Grid 1″"), (0.1, "No grid")];
const ZOOM_STEP: f64 = 1.5;

pub fn show(ui: &mut Ui, Editor { state, viewport, .. }: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if Button::chip("Fit").show(ui).on_hover_text("Show the whole table (F)").clicked() {
            viewport.fit();
        }
        for (label, note, factor) in [("+", "Zoom in", ZOOM_STEP), ("−", "Zoom out", ZOOM_STEP.recip())] {
            if Button::chip(label).show(ui).on_hover_text(note).clicked() {
                viewport.zoom_at(viewport.area().center(), factor);
            }
        }
        let now = GRIDS.iter().position(|(step, _)| *step == state.grid).unwrap_or(0);
        if Button::chip(GRIDS[now].1).at_least(60.0).show(ui).on_hover_text("What places are rounded to").clicked() {
            state.grid = GRIDS[(now + 1) % GRIDS.len()].0;
        }
        ui.add_space(10.0);
        if !state.points.is_empty() {
            if Button::chip("Finish").key("Enter").enabled(state.can_finish()).show(ui).clicked() {
                state.finish();
            }
        } else {
            for draw_mode in state.tool().draw_modes().iter().rev() {
                let label = match draw_mode {
                    DrawMode::Oval => "Oval",
                    DrawMode::Box => "Box",
                    DrawMode::Outline => "Outline",
                };
                if Button::chip(label).lit(state.draw_mode_in_use() == Some(*draw_mode)).show(ui).clicked() {
                    state.draw_mode = *draw_mode;
                }
            }
        }
        let room = ui.available_rect_before_wrap();
        widgets::paint_line(
            ui,
            room,
            Align::Min,
            &touch::reworded(ui, state.hint()),
            theme::font(Face::Sans, 12.0),
            theme::MUTED,
        );
    });
}
