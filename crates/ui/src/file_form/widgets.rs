//! The parts of a dialog that asks for a file.

use std::path::PathBuf;

use adelante_platform::{IS_BROWSER, files, shown_name};
use bevy_egui::egui::{Key, Margin, TextEdit, Ui};

use super::{FileForm, FilePurpose};
use crate::widgets::{self, Button, buttons};
use crate::{theme, touch};

/// How a file dialog was closed.
pub enum FileAnswer {
    Chosen(PathBuf),
    Cancelled,
}

pub fn ask_to_replace(ui: &mut Ui, form: &mut FileForm, path: PathBuf, contents: Option<String>) -> Option<PathBuf> {
    ui.label(theme::title("Replace the file?", 26.0));
    ui.label(theme::plain(format!("There is already a file at {}", shown_name(&path))));
    if let Some(contents) = contents {
        ui.label(theme::muted(contents));
    }
    let mut is_sure = false;
    buttons(ui, |ui| {
        // No key does this: the one that asked might be pressed twice.
        is_sure = Button::new("Replace it").coloured(theme::DANGER).show(ui).clicked();
        if Button::new("Choose another name").key("Esc").show(ui).clicked() {
            form.replacing = None;
        }
    });
    is_sure.then_some(path)
}

/// The name, and the buttons under it. With `is_picked`, it is as if the first had been pressed.
pub fn show_foot(ui: &mut Ui, form: &mut FileForm, action: &str, is_picked: bool) -> Option<FileAnswer> {
    show_name(ui, form);
    let mut is_submitted = is_picked || ui.input(|input| input.key_pressed(Key::Enter));
    let mut is_cancelled = false;
    buttons(ui, |ui| {
        is_submitted |= Button::new(action).key("Enter").lit(true).show(ui).clicked();
        if let Some(label) = browse_label(form)
            && Button::new(label).enabled(!form.is_browsing()).show(ui).clicked()
        {
            form.browse();
        }
        is_cancelled = Button::new("Cancel").key("Esc").show(ui).clicked();
    });
    if is_submitted { form.submit().map(FileAnswer::Chosen) } else { is_cancelled.then_some(FileAnswer::Cancelled) }
}

fn browse_label(form: &FileForm) -> Option<&'static str> {
    match form.purpose {
        _ if !IS_BROWSER => Some("Browse…"),
        FilePurpose::Open => Some("Choose a file…"),
        _ if files::is_download(&form.folder) => None,
        FilePurpose::Save | FilePurpose::Export => Some("Download"),
    }
}

/// Where the file will be.
fn whereabouts(form: &FileForm) -> String {
    if !IS_BROWSER {
        form.path().display().to_string()
    } else if files::is_download(&form.folder) {
        "It goes to your downloads.".into()
    } else {
        "Only this browser keeps these files, and a private window forgets them. Download any that matter.".into()
    }
}

fn show_name(ui: &mut Ui, form: &mut FileForm) {
    widgets::heading(ui, if IS_BROWSER { "Name" } else { "Name or path" });
    let mut field = TextEdit::singleline(&mut form.typed).desired_width(f32::INFINITY).margin(Margin::same(6)).show(ui);
    let is_typing = ui.memory(|memory| memory.focused()).is_some_and(|id| TextEdit::load_state(ui.ctx(), id).is_some());
    // A tablet's keyboard would come up unasked, and cover the dialog.
    if !is_typing && !ui.is_sizing_pass() && !touch::is_in_use(ui) {
        // With the suggested name selected, typing replaces it.
        widgets::select_all(ui, &mut field, &form.typed);
        field.response.request_focus();
    }
    form.problem.take_if(|_| field.response.changed());
    ui.label(match form.problem {
        Some(problem) => theme::small(problem).color(theme::DANGER),
        None if form.is_browsing() => theme::small("Waiting for the desktop’s file dialog. Typing works too."),
        None => theme::small(whereabouts(form)),
    });
}
