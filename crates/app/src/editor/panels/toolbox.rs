//! The tools, down the left.

use adelante_engine::SideId;
use bevy_egui::egui::{ScrollArea, Ui, vec2};

use crate::editor::bench::Bench;
use crate::editor::inspector::{short, side_tab};
use crate::editor::selection::Selection;
use crate::editor::spoken;
use crate::editor::terrain::KINDS;
use crate::editor::tool::Tool;
use crate::theme;
use crate::widgets::{self, Button};

pub fn show(ui: &mut Ui, bench: &mut Bench) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.set_width(ui.available_width() - 2.0);
        let select = Button::new("Select").key("Esc").lit(*bench.tool() == Tool::Select);
        if select.at_least(ui.available_width()).show(ui).clicked() {
            bench.take_up(Tool::Select);
        }
        widgets::heading(ui, "Draw terrain");
        offer(ui, bench, KINDS.iter().map(|kind| (Tool::Terrain(kind), kind.name.into(), kind.about)));
        widgets::heading(ui, "Add troops for");
        for side in SideId::BOTH {
            let label = format!("For {}", short(&bench.scenario().side(side).name));
            if side_tab(ui, &label, bench.scenario().side(side), bench.side == side, ui.available_width()) {
                bench.side = side;
                bench.selection = Selection::Side(side);
            }
        }
        let catalogue = bench.catalogue.clone();
        let Some(army) = catalogue.army_of(bench.scenario().side(bench.side)) else {
            ui.label(theme::muted("Choose the rules first, under “Battle”."));
            return;
        };
        let mut troops = Vec::from_iter(&army.troops);
        troops.sort_by_key(|troops| troops.role);
        ui.add_space(2.0);
        offer(ui, bench, troops.iter().map(|troops| (Tool::Troops(troops.id.clone()), spoken(&troops.id), "")));
        widgets::heading(ui, "Mark out its");
        let zone = (Tool::Area(None), "Set-up zone".into(), "Where its player may move units about before the battle.");
        let areas =
            catalogue.areas.iter().map(|term| (Tool::Area(Some(term.id.clone())), spoken(&term.id), &*term.about));
        offer(ui, bench, [zone].into_iter().chain(areas));
    });
}

/// Each tool with its name and a note. A click on the one in hand puts it down.
fn offer<'a>(ui: &mut Ui, bench: &mut Bench, tools: impl Iterator<Item = (Tool, String, &'a str)>) {
    ui.horizontal_wrapped(|ui| {
        for (tool, name, note) in tools {
            let is_in_hand = *bench.tool() == tool;
            let button = Button::chip(&name).lit(is_in_hand);
            // Troops have names too long for columns.
            let response = if matches!(tool, Tool::Terrain(_)) { button.in_grid(ui) } else { button }.show(ui);
            if if note.is_empty() { response } else { response.on_hover_text(note) }.clicked() {
                bench.take_up(if is_in_hand { Tool::Select } else { tool });
            }
        }
    });
}
