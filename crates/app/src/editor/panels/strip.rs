//! The strip above the table: what to do next, the tool's options, the grid and the zoom.

use adelante_art::Face;
use bevy_egui::egui::{Align, Layout, Ui};

use crate::editor::Editor;
use crate::editor::tool::Manner;
use crate::theme;
use crate::widgets::{self, Button};

const GRIDS: [(f64, &str); 3] = [(0.5, "Grid ½″"), (1.0, "Grid 1″"), (0.1, "No grid")];
const ZOOM_STEP: f64 = 1.5;

pub fn show(ui: &mut Ui, Editor { bench, lens, .. }: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if Button::chip("Fit").show(ui).on_hover_text("Show the whole table (F)").clicked() {
            lens.fit();
        }
        for (label, note, factor) in [("+", "Zoom in", ZOOM_STEP), ("−", "Zoom out", ZOOM_STEP.recip())] {
            if Button::chip(label).show(ui).on_hover_text(note).clicked() {
                lens.zoom_at(lens.area().center(), factor);
            }
        }
        let now = GRIDS.iter().position(|(step, _)| *step == bench.grid).unwrap_or(0);
        if Button::chip(GRIDS[now].1).at_least(60.0).show(ui).on_hover_text("What places are rounded to").clicked() {
            bench.grid = GRIDS[(now + 1) % GRIDS.len()].0;
        }
        ui.add_space(10.0);
        if !bench.points.is_empty() {
            if Button::chip("Finish").key("Enter").enabled(bench.can_finish()).show(ui).clicked() {
                bench.finish();
            }
        } else {
            for manner in bench.tool().manners().iter().rev() {
                let label = match manner {
                    Manner::Oval => "Oval",
                    Manner::Box => "Box",
                    Manner::Outline => "Outline",
                };
                if Button::chip(label).lit(bench.manner_in_use() == Some(*manner)).show(ui).clicked() {
                    bench.manner = *manner;
                }
            }
        }
        let room = ui.available_rect_before_wrap();
        widgets::paint_line(ui, room, Align::Min, bench.hint(), theme::font(Face::Sans, 12.0), theme::MUTED);
    });
}
