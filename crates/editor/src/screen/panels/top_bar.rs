//! The bar along the top: files, undo and trying the scenario out.

use adelante_art::Face;
use adelante_play::Lobby;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, keystroke};
use bevy_egui::egui::{Align, Layout, Ui};

use crate::editor::{Editor, Exit, Next, Prompt};
use crate::model::Selection;

pub fn show(ui: &mut Ui, editor: &mut Editor, lobby: &Lobby) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let actions: [(&str, &str, fn(&mut Editor)); 6] = [
            ("‹ Battles", "Leave the editor", |editor| editor.go(Next::Picker)),
            ("New…", "Ctrl+N", |editor| editor.prompt = Some(Prompt::New)),
            ("Open…", "Ctrl+O", Editor::ask_what_to_open),
            ("Save", "Ctrl+S", Editor::save),
            ("Save as…", "Ctrl+Shift+S", |editor| editor.ask_where_to_save(false)),
            ("Rules", "F2", |editor| editor.exit = Some(Exit::RuleBook)),
        ];
        for (label, note, action) in actions {
            if Button::bare(label).coloured(theme::TEXT).show(ui).on_hover_text(keystroke(note)).clicked() {
                action(editor);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            show_trials(ui, editor, lobby);
            ui.add_space(10.0);
            let state = &mut editor.state;
            if Button::new("Redo")
                .enabled(state.document.can_redo())
                .show(ui)
                .on_hover_text(keystroke("Ctrl+Y"))
                .clicked()
            {
                state.redo();
            }
            let can_undo = state.document.can_undo() || !state.points.is_empty();
            if Button::new("Undo").enabled(can_undo).show(ui).on_hover_text(keystroke("Ctrl+Z")).clicked() {
                state.undo();
            }
            show_title(ui, editor);
        });
    });
}

fn show_trials(ui: &mut Ui, editor: &mut Editor, lobby: &Lobby) {
    let is_sound = editor.assessor.latest.problems.is_empty();
    if Button::new("Play-test").lit(is_sound).show(ui).on_hover_text("Fight it now, and come back here").clicked() {
        editor.play_test(lobby);
    }
    let label = editor.trials.progress().map_or("Balance…".into(), |(done, all)| format!("Balance {done}/{all}"));
    if Button::new(&label).show(ui).on_hover_text("Let the computer fight it many times").clicked() {
        editor.state.selection = Selection::Trials;
    }
}

fn show_title(ui: &mut Ui, editor: &Editor) {
    let document = &editor.state.document;
    let room = ui.available_rect_before_wrap().shrink2([18.0, 0.0].into());
    let file = document.home.as_ref().and_then(|home| home.path.file_name()).map(|name| name.to_string_lossy());
    let (state, ink) = match (file, document.has_unsaved_work()) {
        (Some(file), true) => (format!("{file} · not saved"), theme::GOLD),
        (Some(file), false) => (file.into_owned(), theme::MUTED),
        (None, is_changed) => ("not saved yet".into(), if is_changed { theme::GOLD } else { theme::MUTED }),
    };
    let title = &document.work.scenario.title;
    let most = room.with_max_x(room.left() + room.width() * 0.65);
    let used = widgets::paint_line(ui, most, Align::Min, title, theme::font(Face::Serif, 21.0), theme::TEXT);
    let rest = room.with_min_x(used.right() + 10.0).translate([0.0, 2.0].into());
    widgets::paint_line(ui, rest, Align::Min, &state, theme::font(Face::Sans, theme::SMALL), ink);
}
