//! The keyboard. Each key is only a short way to do what the mouse can.

use adelante_geometry::Point;
use bevy_egui::egui::{self, Key};

use crate::editor::Editor;
use crate::editor::keeping::Question;
use crate::editor::tool::Tool;
use crate::table::{TURN_STEP, ZOOM_STEP};

/// While a name is being typed, only the keys for files are heeded.
pub fn follow_keys(screen: &egui::Context, editor: &mut Editor, is_typing: bool) {
    for event in screen.input(|input| input.events.clone()) {
        let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        let (bench, lens) = (&mut editor.bench, &mut editor.lens);
        let step = bench.grid;
        match (key, modifiers.command) {
            (Key::Escape, _) if editor.pointer.let_go(bench) => {}
            _ if editor.pointer.drag().is_some() => {}
            (Key::S, true) if modifiers.shift => editor.ask_where_to_save(false),
            (Key::S, true) => editor.save(),
            (Key::O, true) => editor.ask_what_to_open(),
            (Key::N, true) => editor.question = Some(Question::New),
            _ if is_typing => {}
            (Key::Z, true) if !modifiers.shift => bench.undo(),
            (Key::Y | Key::Z, true) => bench.redo(),
            (Key::D, true) => bench.duplicate(),
            (_, true) => {}
            (Key::Escape, _) if !bench.points.is_empty() => bench.points.clear(),
            (Key::Escape, _) if *bench.tool() != Tool::Select => bench.take_up(Tool::Select),
            (Key::Escape, _) => bench.selection = bench.selection.page(),
            (Key::Enter, _) => bench.finish(),
            (Key::Delete | Key::Backspace, _) if !bench.points.is_empty() => bench.undo(),
            (Key::Delete | Key::Backspace, _) => bench.delete(),
            (Key::Q, _) => bench.turn(TURN_STEP),
            (Key::E, _) => bench.turn(-TURN_STEP),
            (Key::ArrowLeft, _) => bench.shift(Point::NEG_X * step),
            (Key::ArrowRight, _) => bench.shift(Point::X * step),
            (Key::ArrowUp, _) => bench.shift(Point::Y * step),
            (Key::ArrowDown, _) => bench.shift(Point::NEG_Y * step),
            (Key::Plus | Key::Equals, _) => lens.zoom_at(lens.area().center(), ZOOM_STEP),
            (Key::Minus, _) => lens.zoom_at(lens.area().center(), ZOOM_STEP.recip()),
            (Key::F | Key::Home, _) => lens.fit(),
            _ => {}
        }
    }
}
