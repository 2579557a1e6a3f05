//! The inspector, down the right: a page for the battle, for each side, and for whatever is selected.
//!
//! A page shows a key if the rule set offers it, or if the file has it anyway, so that any problem can be mended here.

mod area;
mod battle;
mod command;
mod conditions;
mod dress;
mod goals;
mod house_rules;
mod leaders;
mod map;
mod own_rows;
mod side;
mod start;
mod terrain;
mod trials;
mod unit;
mod victory;

use adelante_engine::SideId;
use adelante_play::Lobby;
use adelante_ui::theme;
use adelante_ui::widgets::{Button, keystroke};
use bevy_egui::egui::{ScrollArea, Ui, vec2};

use crate::editor::Editor;
use crate::fields::{self, short, side_tab};
use crate::model::{EditorState, Selection};

pub fn show(ui: &mut Ui, editor: &mut Editor, lobby: &Lobby) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    editor.state.settle(&editor.library);
    show_tabs(ui, &mut editor.state);
    ui.add_space(2.0);
    let selection = editor.state.selection.clone();
    ScrollArea::vertical().id_salt(&selection).auto_shrink(false).show(ui, |ui| {
        ui.set_width(fields::WIDTH);
        fields::style(ui);
        ui.push_id(&selection, |ui| match &selection {
            Selection::Battle => battle::show(ui, &mut editor.state, &editor.library),
            Selection::AllTerrain => terrain::show_all(ui, &mut editor.state),
            Selection::Terrain(place) => terrain::show(ui, &mut editor.state, *place),
            Selection::Victory => victory::show(ui, &mut editor.state),
            Selection::HouseRules => house_rules::show(ui, &mut editor.state),
            Selection::OwnRows => own_rows::show(ui, &mut editor.state),
            Selection::Command(side, place) => command::show(ui, &mut editor.state, *side, *place),
            Selection::Side(side) => side::show(ui, &mut editor.state, *side),
            Selection::Area(area) => area::show(ui, &mut editor.state, area),
            Selection::Units(side, places) => unit::show(ui, &mut editor.state, &editor.sketch, *side, places),
            Selection::Map => map::show(ui, editor),
            Selection::Trials => trials::show(ui, editor, lobby),
        });
    });
}

fn show_tabs(ui: &mut Ui, state: &mut EditorState) {
    let open = state.selection.page();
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
                state.selection = page;
            }
        }
    });
    ui.horizontal(|ui| {
        for side in SideId::BOTH {
            let army = state.scenario().side(side);
            if side_tab(
                ui,
                &format!("Side: {}", short(&army.name)),
                army,
                open == Selection::Side(side),
                (fields::WIDTH - 4.0) / 2.0,
            ) {
                state.selection = Selection::Side(side);
                state.side = side;
            }
        }
    });
}

/// The name of a page that is about something on the table, and the buttons that copy and delete it.
/// Says whether it is still the selection.
fn show_head(ui: &mut Ui, state: &mut EditorState, title: &str, can_copy: bool) -> bool {
    let mut action: Option<fn(&mut EditorState)> = None;
    fields::head(ui, title, |ui| {
        if Button::chip("Delete").coloured(theme::DANGER).show(ui).on_hover_text("Delete").clicked() {
            action = Some(EditorState::delete);
        }
        if can_copy && Button::chip("Duplicate").show(ui).on_hover_text(keystroke("Ctrl+D")).clicked() {
            action = Some(EditorState::duplicate);
        }
    });
    action.map(|action| action(state)).is_none()
}
