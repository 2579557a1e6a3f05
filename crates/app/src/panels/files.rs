//! The dialog for saving, opening and exporting.

use std::path::PathBuf;

use adelante_art::Face;
use adelante_engine::words;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, CursorIcon, Key, Margin, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::dialogs::{Dialog, NARROW, buttons, modal};
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::{
    Autosaver, Depart, Departure, Entry, Errands, Export, Folders, Form, Purpose, Resumable, delete_battle,
};
use crate::notices::{Notices, Tidings};
use crate::widgets::{self, Button};
use crate::{Launch, probe, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_file_dialog.in_set(Pass::Dialogs));
}

const WIDTH: f32 = 600.0;
/// The room beside an autosave for its button.
const DELETE_WIDTH: f32 = 84.0;

/// How a file dialog was closed.
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

fn show_file_dialog(
    (screen, launch, folders): (Res<Screen>, Res<Launch>, Res<Folders>),
    (autosaver, notices): (Res<Autosaver>, Res<Notices>),
    game: Option<Res<Game>>,
    mut dialog: ResMut<Dialog>,
    (mut errands, mut resumable): (ResMut<Errands>, ResMut<Resumable>),
    mut departures: MessageWriter<Depart>,
    mut form: Local<Option<Form>>,
) {
    form.take_if(|form| *dialog != Dialog::File(form.purpose));
    let Dialog::File(purpose) = *dialog else { return };
    let form = form.get_or_insert_with(|| {
        if purpose == Purpose::Open {
            autosaver.flush();
        }
        Form::new(purpose, &folders, game.as_deref())
    });
    if let Some(place) = form.deleting {
        let Some(is_sure) = ask_to_delete(&screen, &form.autosaved[place]) else { return };
        if is_sure && let Err(why) = delete_battle(&form.autosaved[place].path) {
            notices.post(Tidings::Trouble, format!("The autosave cannot be deleted: {why}."));
        }
        form.deleting = None;
        form.autosaved = Entry::autosaved(&folders.autosaves);
        *resumable = Resumable::in_folder(&folders);
        return screen.request_repaint();
    }
    let mut answer = form.browsed().map(Answer::Chosen);
    let is_dismissed = modal(&screen, "file", WIDTH, |ui| {
        let given = match form.replacing.clone() {
            Some(path) => ask_to_replace(ui, form, path).map(Answer::Chosen),
            None => show_form(ui, form, game.as_deref(), &notices),
        };
        answer = answer.take().or(given);
    });
    if (is_dismissed || matches!(answer, Some(Answer::Cancelled))) && form.replacing.take().is_none() {
        *dialog = Dialog::None;
    }
    let Some(Answer::Chosen(path)) = answer else { return };
    match (purpose, &game) {
        (Purpose::Save, Some(game)) => errands.save(game, path),
        (Purpose::Export, Some(game)) => errands.export(form.kind(), game, &launch, path),
        _ => {
            // The dialog stays, in case the file is refused.
            departures.write(Departure::Open(path).into());
            return;
        }
    }
    *dialog = Dialog::None;
}

/// Returns the answer, once there is one.
fn ask_to_delete(screen: &Screen, entry: &Entry) -> Option<bool> {
    let mut answer = None;
    let is_dismissed = modal(screen, "delete", NARROW, |ui| {
        ui.label(theme::title("Delete this battle?", 26.0));
        ui.label(theme::plain(format!("{} · {}", entry.title(), entry.about())));
        ui.label(theme::muted("Its autosaves will be gone for good. Any save that you made of it stays."));
        buttons(ui, |ui| {
            if Button::new("Keep it").key("Esc").lit(true).show(ui).clicked() {
                answer = Some(false);
            }
            if Button::new("Delete it").coloured(theme::DANGER).show(ui).clicked() {
                answer = Some(true);
            }
        });
    });
    if is_dismissed { Some(false) } else { answer }
}

pub fn ask_to_replace(ui: &mut Ui, form: &mut Form, path: PathBuf) -> Option<PathBuf> {
    ui.label(theme::title("Replace the file?", 26.0));
    ui.label(theme::plain(format!("There is already a file at {}", path.display())));
    if let Some(entry) = form.named.iter().find(|entry| entry.path == path && entry.summary.is_ok()) {
        ui.label(theme::muted(format!("{} · {}", entry.title(), entry.about())));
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

fn show_form(ui: &mut Ui, form: &mut Form, game: Option<&Game>, notices: &Notices) -> Option<Answer> {
    let (title, deed) = match form.purpose {
        Purpose::Open => ("Open a saved battle", "Open"),
        Purpose::Save => ("Save the battle", "Save"),
        Purpose::Export => ("Export the battle", "Export"),
    };
    ui.label(theme::title(title, 26.0));
    if form.purpose == Purpose::Export {
        show_kinds(ui, form, game.is_some_and(Game::is_over));
    }
    let mut chosen = show_lists(ui, form, game);
    if let Some(path) = chosen.take_if(|_| form.purpose == Purpose::Save) {
        form.typed = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    show_foot(ui, form, deed, false, notices).or(chosen.map(Answer::Chosen))
}

/// The name, and the buttons under it. With `is_picked`, it is as if the first had been pressed.
pub fn show_foot(ui: &mut Ui, form: &mut Form, deed: &str, is_picked: bool, notices: &Notices) -> Option<Answer> {
    show_name(ui, form);
    let (mut is_submitted, mut is_cancelled) = (is_picked || ui.input(|input| input.key_pressed(Key::Enter)), false);
    buttons(ui, |ui| {
        is_submitted |= Button::new(deed).key("Enter").lit(true).show(ui).clicked();
        if Button::new("Browse…").enabled(!form.is_browsing()).show(ui).clicked() {
            form.browse(notices);
        }
        is_cancelled = Button::new("Cancel").key("Esc").show(ui).clicked();
    });
    if is_submitted { form.submit().map(Answer::Chosen) } else { is_cancelled.then_some(Answer::Cancelled) }
}

fn show_kinds(ui: &mut Ui, form: &mut Form, is_over: bool) {
    ui.horizontal_wrapped(|ui| {
        for export in Export::ALL {
            let (name, format) = (words::capitalised(export.noun()), export.ending().to_uppercase());
            if Button::new(&name).key(&format).lit(export == form.kind()).show(ui).clicked() {
                form.pick_kind(export);
            }
        }
    });
    ui.label(theme::plain(form.kind().about()));
    if !is_over {
        ui.label(theme::muted("The battle is not over, so the file will hold only what both sides know."));
    }
}

/// Returns the file that was clicked.
fn show_lists(ui: &mut Ui, form: &mut Form, game: Option<&Game>) -> Option<PathBuf> {
    let mut clicked = None;
    if form.named.is_empty() && form.autosaved.is_empty() {
        if form.purpose == Purpose::Open {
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
        for entry in &form.named {
            if show_entry(ui, &entry.name(), entry, ui.available_width()) {
                clicked = Some(entry.path.clone());
            }
        }
        if !form.autosaved.is_empty() {
            widgets::heading(ui, "Autosaves");
        }
        for (place, entry) in form.autosaved.iter().enumerate() {
            ui.horizontal(|ui| {
                if show_entry(ui, entry.title(), entry, ui.available_width() - DELETE_WIDTH) {
                    clicked = Some(entry.path.clone());
                }
                if game.is_some_and(|game| game.lineage().owns(&entry.path)) {
                    ui.label(theme::small("On the table"));
                } else if Button::chip("Delete…").show(ui).clicked() {
                    form.deleting = Some(place);
                }
            });
        }
    });
    clicked
}

fn show_entry(ui: &mut Ui, name: &str, entry: &Entry, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 27.0), Sense::CLICK);
    ui.painter().rect_filled(rect, theme::CORNER, if response.hovered() { theme::RAISED } else { theme::CARD });
    let (room, font) = (rect.shrink2(vec2(10.0, 0.0)), |size| theme::font(Face::Sans, size));
    let ink = if entry.summary.is_ok() { theme::MUTED } else { theme::DANGER };
    let right = room.split_left_right_at_fraction(0.38).1;
    let about = widgets::paint_line(ui, right, Align::Max, &entry.about(), font(theme::SMALL), ink);
    widgets::paint_line(ui, room.with_max_x(about.left() - 10.0), Align::Min, name, font(theme::BODY), theme::TEXT);
    probe::note_button(ui, name, rect);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn show_name(ui: &mut Ui, form: &mut Form) {
    widgets::heading(ui, "Name or path");
    let mut field = TextEdit::singleline(&mut form.typed).desired_width(f32::INFINITY).margin(Margin::same(6)).show(ui);
    if !field.response.has_focus() && !ui.is_sizing_pass() {
        // With the suggested name selected, typing replaces it.
        widgets::select_all(ui, &mut field, &form.typed);
        field.response.request_focus();
    }
    form.problem.take_if(|_| field.response.changed());
    ui.label(match form.problem {
        Some(problem) => theme::small(problem).color(theme::DANGER),
        None if form.is_browsing() => theme::small("Waiting for the desktop’s file dialog. Typing works too."),
        None => theme::small(form.path().display().to_string()),
    });
}
