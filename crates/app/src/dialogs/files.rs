//! The dialog for saving, opening and exporting.

use std::path::PathBuf;

use adelante_art::Face;
use adelante_engine::words;
use adelante_platform::{Folders, IS_BROWSER, Notices, Severity, files};
use adelante_play::{Game, Lobby};
use adelante_ui::file_form::{FileAnswer, FilePurpose, ask_to_replace, show_foot};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Preferences;
use adelante_ui::widgets::{self, Button, ask_to_delete, modal};
use adelante_ui::{BundledFonts, probe, theme};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, CursorIcon, Key, Modifiers, ScrollArea, Sense, TextEdit, Ui, vec2};

use crate::navigation::{ActiveScreen, Depart, Departure, Dialog};
use crate::storage::{
    Autosaver, Deleting, Export, ExportJob, FileTasks, Lineage, Resumable, SaveEntry, SaveForm, delete_battle,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        open_file_dialog_by_key.in_set(Pass::Begin).run_if(not(in_state(ActiveScreen::Editor))),
    );
    app.add_systems(EguiPrimaryContextPass, show_file_dialog.in_set(Pass::Dialogs));
}

const WIDTH: f32 = 600.0;
/// The room beside an autosave for its button.
const DELETE_WIDTH: f32 = 84.0;

fn show_file_dialog(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    folders: Res<Folders>,
    autosaver: Res<Autosaver>,
    notices: Res<Notices>,
    fonts: Res<BundledFonts>,
    preferences: Res<Preferences>,
    game: Option<Res<Game>>,
    mut dialog: ResMut<Dialog>,
    mut file_tasks: ResMut<FileTasks>,
    mut resumable: ResMut<Resumable>,
    mut departures: MessageWriter<Depart>,
    mut form: Local<Option<SaveForm>>,
) {
    form.take_if(|form| *dialog != Dialog::File(form.file.purpose));
    let Dialog::File(purpose) = *dialog else { return };
    if let Some(Err(why)) = game.as_ref().filter(|_| purpose == FilePurpose::Save).map(|game| game.may_save()) {
        *dialog = Dialog::None;
        return notices.post(Severity::Info, why);
    }
    let form = form.get_or_insert_with(|| {
        if purpose == FilePurpose::Open {
            autosaver.flush();
        }
        SaveForm::new(purpose, &folders, game.as_deref())
    });
    if let Some(deleting) = form.deleting {
        let (entry, loss) = match deleting {
            Deleting::Autosaves(place) => {
                (&form.autosaved[place], "Its autosaves will be gone for good. Any save that you made of it stays.")
            }
            Deleting::Named(place) => {
                (&form.named[place], "This save will be gone for good. Any download of it stays.")
            }
        };
        let what = format!("{} · {}", entry.title(), entry.about());
        let Some(is_sure) = ask_to_delete(&screen, "battle", &what, loss) else { return };
        let deleted = match deleting {
            _ if !is_sure => Ok(()),
            Deleting::Autosaves(_) => delete_battle(&entry.path),
            Deleting::Named(_) => files::remove(&entry.path),
        };
        if let Err(why) = deleted {
            notices.post(Severity::Error, format!("It cannot be deleted: {why}."));
        }
        *form = SaveForm::new(purpose, &folders, game.as_deref());
        *resumable = Resumable::in_folder(&folders);
        return screen.request_repaint();
    }
    let mut answer = form.file.browsed().map(FileAnswer::Chosen);
    let is_dismissed = modal(&screen, "file", WIDTH, |ui| {
        let given = match form.file.replacing.clone() {
            Some(path) => {
                let contents = form.describe(&path);
                ask_to_replace(ui, &mut form.file, path, contents).map(FileAnswer::Chosen)
            }
            None => show_form(ui, form, game.as_deref(), &autosaver),
        };
        answer = answer.take().or(given);
    });
    if (is_dismissed || matches!(answer, Some(FileAnswer::Cancelled))) && form.file.replacing.take().is_none() {
        *dialog = Dialog::None;
    }
    let Some(FileAnswer::Chosen(path)) = answer else { return };
    match (purpose, &game) {
        (FilePurpose::Save, Some(game)) => file_tasks.save(game, path),
        (FilePurpose::Export, Some(game)) => {
            let mut job = ExportJob::new(form.kind(), game, preferences.style());
            job.title = form.title.clone();
            job.notes = form.notes.clone();
            file_tasks.export(job, &lobby, fonts.0, path);
        }
        _ => {
            // The dialog stays, in case the file is refused.
            departures.write(Departure::Open(path).into());
            return;
        }
    }
    *dialog = Dialog::None;
}

fn show_form(ui: &mut Ui, form: &mut SaveForm, game: Option<&Game>, autosaver: &Autosaver) -> Option<FileAnswer> {
    let (title, action) = match form.file.purpose {
        FilePurpose::Open => ("Open a saved battle", "Open"),
        FilePurpose::Save => ("Save the battle", "Save"),
        FilePurpose::Export => ("Export the battle", "Export"),
    };
    ui.label(theme::title(title, 26.0));
    if form.file.purpose == FilePurpose::Export {
        show_kinds(ui, form, game.is_some_and(Game::is_over));
    }
    let mut chosen = show_lists(ui, form, game.map(|game| autosaver.lineage(game)));
    if let Some(path) = chosen.take_if(|_| form.file.purpose == FilePurpose::Save) {
        form.file.typed = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    show_foot(ui, &mut form.file, action, false).or(chosen.map(FileAnswer::Chosen))
}

fn show_kinds(ui: &mut Ui, form: &mut SaveForm, is_over: bool) {
    ui.horizontal_wrapped(|ui| {
        for export in Export::ALL {
            let name = words::capitalised(export.noun());
            let format = export.ending().to_uppercase();
            if Button::new(&name).key(&format).lit(export == form.kind()).show(ui).clicked() {
                form.pick_kind(export);
            }
        }
    });
    ui.label(theme::plain(form.kind().about()));
    if !is_over {
        ui.label(theme::muted("The battle is not over, so the file will hold only what both sides know."));
    }
    if form.kind() == Export::Report {
        ui.add(TextEdit::singleline(&mut form.title).hint_text("A title of your own").desired_width(f32::INFINITY));
        let notes =
            TextEdit::multiline(&mut form.notes).hint_text("Your notes").desired_rows(3).desired_width(f32::INFINITY);
        if ScrollArea::vertical().id_salt("notes").max_height(90.0).show(ui, |ui| ui.add(notes)).inner.has_focus() {
            // There it begins a line, and must not also export.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
    }
}

/// Returns the file that was clicked.
fn show_lists(ui: &mut Ui, form: &mut SaveForm, on_table: Option<Lineage>) -> Option<PathBuf> {
    let mut clicked = None;
    if form.named.is_empty() && form.autosaved.is_empty() {
        if form.file.purpose == FilePurpose::Open {
            ui.label(theme::muted(
                "Nothing has been saved here yet. You can also drop a save or a scenario on the window.",
            ));
        }
        return None;
    }
    let room = (ui.ctx().viewport_rect().height() - 400.0).min(380.0);
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if !form.named.is_empty() {
            widgets::heading(ui, "Saves");
        }
        for (place, entry) in form.named.iter().enumerate() {
            ui.horizontal(|ui| {
                let buttons_width = if IS_BROWSER { 2.0 * DELETE_WIDTH } else { 0.0 };
                if show_entry(ui, &entry.name(), entry, ui.available_width() - buttons_width) {
                    clicked = Some(entry.path.clone());
                }
                if IS_BROWSER && Button::chip("Download").show(ui).clicked() {
                    // It fails only if another tab has just deleted it.
                    _ = files::download(&entry.path);
                }
                if IS_BROWSER && Button::chip("Delete…").show(ui).clicked() {
                    form.deleting = Some(Deleting::Named(place));
                }
            });
        }
        if !form.autosaved.is_empty() {
            widgets::heading(ui, "Autosaves");
        }
        for (place, entry) in form.autosaved.iter().enumerate() {
            ui.horizontal(|ui| {
                if show_entry(ui, entry.title(), entry, ui.available_width() - DELETE_WIDTH) {
                    clicked = Some(entry.path.clone());
                }
                if on_table.as_ref().is_some_and(|lineage| lineage.owns(&entry.path)) {
                    ui.label(theme::small("On the table"));
                } else if Button::chip("Delete…").show(ui).clicked() {
                    form.deleting = Some(Deleting::Autosaves(place));
                }
            });
        }
    });
    clicked
}

fn show_entry(ui: &mut Ui, name: &str, entry: &SaveEntry, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 27.0), Sense::CLICK);
    ui.painter().rect_filled(rect, theme::CORNER, if response.hovered() { theme::RAISED } else { theme::CARD });
    let room = rect.shrink2(vec2(10.0, 0.0));
    let font = |size| theme::font(Face::Sans, size);
    let ink = if entry.summary.is_ok() { theme::MUTED } else { theme::DANGER };
    let right = room.split_left_right_at_fraction(0.38).1;
    let about = widgets::paint_line(ui, right, Align::Max, &entry.about(), font(theme::SMALL), ink);
    widgets::paint_line(ui, room.with_max_x(about.left() - 10.0), Align::Min, name, font(theme::BODY), theme::TEXT);
    probe::note_button(ui, name, rect);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

/// These keys work on every screen but the editor, which has its own files.
fn open_file_dialog_by_key(screen: Res<Screen>, game: Option<Res<Game>>, mut dialog: ResMut<Dialog>) {
    let is_pressed = |key| screen.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    if game.is_some() && is_pressed(Key::S) {
        *dialog = Dialog::File(FilePurpose::Save);
    } else if is_pressed(Key::O) {
        *dialog = Dialog::File(FilePurpose::Open);
    }
}
