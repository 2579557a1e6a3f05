//! The inspector, down the right: a page for the battle, for each side, and for whatever is selected.
//!
//! A page shows a key if the rule set offers it, or if the file has it anyway, so that any problem can be mended here.

mod area;
mod battle;
mod dress;
mod fields;
mod house_rules;
mod leaders;
mod map;
mod side;
mod start;
mod terrain;
mod trials;
mod unit;
mod victory;

use adelante_engine::SideId;
use bevy_egui::egui::{ScrollArea, Ui, vec2};
pub use dress::dress_of;
pub use fields::{entry, short, side_tab};
pub use trials::Trials;

use super::Editor;
use super::bench::Bench;
use super::selection::Selection;
use crate::widgets::{Button, keystroke};
use crate::{Launch, theme};

pub fn show(ui: &mut Ui, editor: &mut Editor, launch: &Launch) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    editor.bench.settle(&editor.library);
    show_tabs(ui, &mut editor.bench);
    ui.add_space(2.0);
    let selection = editor.bench.selection.clone();
    ScrollArea::vertical().id_salt(&selection).auto_shrink(false).show(ui, |ui| {
        ui.set_width(fields::WIDTH);
        fields::style(ui);
        ui.push_id(&selection, |ui| match &selection {
            Selection::Battle => battle::show(ui, &mut editor.bench, &editor.library),
            Selection::AllTerrain => terrain::show_all(ui, &mut editor.bench),
            Selection::Terrain(place) => terrain::show(ui, &mut editor.bench, *place),
            Selection::Victory => victory::show(ui, &mut editor.bench),
            Selection::HouseRules => house_rules::show(ui, &mut editor.bench),
            Selection::Side(side) => side::show(ui, &mut editor.bench, *side),
            Selection::Area(area) => area::show(ui, &mut editor.bench, area),
            Selection::Units(side, places) => unit::show(ui, &mut editor.bench, *side, places),
            Selection::Map => map::show(ui, editor),
            Selection::Trials => trials::show(ui, editor, launch),
        });
    });
}

fn show_tabs(ui: &mut Ui, bench: &mut Bench) {
    let open = bench.selection.page();
    ui.horizontal(|ui| {
        let pages = [
            ("Battle", Selection::Battle),
            ("Terrain", Selection::AllTerrain),
            ("Victory", Selection::Victory),
            ("House rules", Selection::HouseRules),
            ("Map", Selection::Map),
        ];
        ui.spacing_mut().item_spacing.x = 2.0;
        for (label, page) in pages {
            if Button::chip(label).lit(page == open).show(ui).clicked() {
                bench.selection = page;
            }
        }
    });
    ui.horizontal(|ui| {
        for side in SideId::BOTH {
            let army = bench.scenario().side(side);
            if side_tab(
                ui,
                &format!("Side: {}", short(&army.name)),
                army,
                open == Selection::Side(side),
                (fields::WIDTH - 4.0) / 2.0,
            ) {
                (bench.selection, bench.side) = (Selection::Side(side), side);
            }
        }
    });
}

/// The name of a page that is about something on the table, and the buttons that copy and delete it.
/// Says whether it is still the selection.
fn show_head(ui: &mut Ui, bench: &mut Bench, title: &str, can_copy: bool) -> bool {
    let mut deed: Option<fn(&mut Bench)> = None;
    fields::head(ui, title, |ui| {
        if Button::chip("Delete").coloured(theme::DANGER).show(ui).on_hover_text("Delete").clicked() {
            deed = Some(Bench::delete);
        }
        if can_copy && Button::chip("Duplicate").show(ui).on_hover_text(keystroke("Ctrl+D")).clicked() {
            deed = Some(Bench::duplicate);
        }
    });
    deed.map(|deed| deed(bench)).is_none()
}
