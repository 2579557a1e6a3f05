//! The bar along the top: files, undo and trying the scenario out.

use adelante_art::Face;
use bevy_egui::egui::{Align, Layout, Ui};

use crate::editor::keeping::{Next, Question};
use crate::editor::selection::Selection;
use crate::editor::{Editor, Exit};
use crate::widgets::{self, Button, keystroke};
use crate::{Launch, theme};

pub fn show(ui: &mut Ui, editor: &mut Editor, launch: &Launch) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let deeds: [(&str, &str, fn(&mut Editor)); 6] = [
            ("‹ Battles", "Leave the editor", |editor| editor.go(Next::Picker)),
            ("New…", "Ctrl+N", |editor| editor.question = Some(Question::New)),
            ("Open…", "Ctrl+O", Editor::ask_what_to_open),
            ("Save", "Ctrl+S", Editor::save),
            ("Save as…", "Ctrl+Shift+S", |editor| editor.ask_where_to_save(false)),
            ("Rules", "F2", |editor| editor.exit = Some(Exit::RuleBook)),
        ];
        for (label, note, deed) in deeds {
            if Button::bare(label).coloured(theme::TEXT).show(ui).on_hover_text(keystroke(note)).clicked() {
                deed(editor);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            show_trials(ui, editor, launch);
            ui.add_space(10.0);
            let bench = &mut editor.bench;
            if Button::new("Redo")
                .enabled(bench.document.can_redo())
                .show(ui)
                .on_hover_text(keystroke("Ctrl+Y"))
                .clicked()
            {
                bench.redo();
            }
            let can_undo = bench.document.can_undo() || !bench.points.is_empty();
            if Button::new("Undo").enabled(can_undo).show(ui).on_hover_text(keystroke("Ctrl+Z")).clicked() {
                bench.undo();
            }
            show_title(ui, editor);
        });
    });
}

fn show_trials(ui: &mut Ui, editor: &mut Editor, launch: &Launch) {
    let is_sound = editor.assessor.latest.problems.is_empty();
    if Button::new("Play-test").lit(is_sound).show(ui).on_hover_text("Fight it now, and come back here").clicked() {
        editor.play_test(launch);
    }
    let label = editor.trials.progress().map_or("Balance…".into(), |(done, all)| format!("Balance {done}/{all}"));
    if Button::new(&label).show(ui).on_hover_text("Let the computer fight it many times").clicked() {
        editor.bench.selection = Selection::Trials;
    }
}

fn show_title(ui: &mut Ui, editor: &Editor) {
    let (document, room) = (&editor.bench.document, ui.available_rect_before_wrap().shrink2([18.0, 0.0].into()));
    let file = document.home.as_ref().and_then(|home| home.path.file_name()).map(|name| name.to_string_lossy());
    let (state, ink) = match (file, document.has_unsaved_work()) {
        (Some(file), true) => (format!("{file} · not saved"), theme::GOLD),
        (Some(file), false) => (file.into_owned(), theme::MUTED),
        (None, is_changed) => ("not saved yet".into(), if is_changed { theme::GOLD } else { theme::MUTED }),
    };
    let (title, most) = (&document.work.scenario.title, room.with_max_x(room.left() + room.width() * 0.65));
    let used = widgets::paint_line(ui, most, Align::Min, title, theme::font(Face::Serif, 21.0), theme::TEXT);
    let rest = room.with_min_x(used.right() + 10.0).translate([0.0, 2.0].into());
    widgets::paint_line(ui, rest, Align::Min, &state, theme::font(Face::Sans, theme::SMALL), ink);
}
