//! The keyboard. Each key is only a short way to do what the mouse can.

use adelante_geometry::Point;
use adelante_table::{TURN_STEP, ZOOM_STEP};
use bevy_egui::egui::{self, Key};

use crate::editor::{Editor, Prompt};
use crate::model::Tool;

/// While a name is being typed, only the keys for files are heeded.
pub fn follow_keys(screen: &egui::Context, editor: &mut Editor, is_typing: bool) {
    for event in screen.input(|input| input.events.clone()) {
        let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        let state = &mut editor.state;
        let viewport = &mut editor.viewport;
        let step = state.grid;
        match (key, modifiers.command) {
            (Key::Escape, _) if editor.pointer.let_go(state) => {}
            _ if editor.pointer.drag().is_some() => {}
            (Key::S, true) if modifiers.shift => editor.ask_where_to_save(false),
            (Key::S, true) => editor.save(),
            (Key::O, true) => editor.ask_what_to_open(),
            (Key::N, true) => editor.prompt = Some(Prompt::New),
            _ if is_typing => {}
            (Key::Z, true) if !modifiers.shift => state.undo(),
            (Key::Y | Key::Z, true) => state.redo(),
            (Key::D, true) => state.duplicate(),
            (_, true) => {}
            (Key::Escape, _) if !state.points.is_empty() => state.points.clear(),
            (Key::Escape, _) if *state.tool() != Tool::Select => state.select_tool(Tool::Select),
            (Key::Escape, _) => state.selection = state.selection.page(),
            (Key::Enter, _) => state.finish(),
            (Key::Delete | Key::Backspace, _) if !state.points.is_empty() => state.undo(),
            (Key::Delete | Key::Backspace, _) => state.delete(),
            (Key::Q, _) => state.turn(TURN_STEP),
            (Key::E, _) => state.turn(-TURN_STEP),
            (Key::ArrowLeft, _) => state.shift(Point::NEG_X * step),
            (Key::ArrowRight, _) => state.shift(Point::X * step),
            (Key::ArrowUp, _) => state.shift(Point::Y * step),
            (Key::ArrowDown, _) => state.shift(Point::NEG_Y * step),
            (Key::Plus | Key::Equals, _) => viewport.zoom_at(viewport.area().center(), ZOOM_STEP),
            (Key::Minus, _) => viewport.zoom_at(viewport.area().center(), ZOOM_STEP.recip()),
            (Key::F | Key::Home, _) => viewport.fit(),
            _ => {}
        }
    }
}
