//! The editor's place in the window: opening it, going to a play-test and back, dropped files, and closing.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, vec2};
use serde_json::{Value, json};

use super::keeping::{Next, Question, Remains, offer_remains};
use super::{Document, Editor, Exit};
use crate::Launch;
use crate::frame::{Pass, Screen, Stage};
use crate::game::Game;
use crate::keeping::{Depart, Departure, Folders, Quitting};
use crate::notices::{Notices, Tidings};
use crate::panels::{Dialog, RuleBook};
use crate::table::{Exhibit, OnShow};
use crate::widgets::Button;
use crate::{probe, theme};

pub fn plugin(app: &mut App) {
    app.add_message::<Edit>().init_resource::<Unclaimed>();
    let has_editor = resource_exists::<Editor>;
    let systems = (
        (show_editor.run_if(is_in_front), letter_table.run_if(is_in_front).run_if(resource_exists::<Exhibit>))
            .chain()
            .after(Pass::Begin)
            .before(Pass::Input),
        offer_way_back.in_set(Pass::Dialogs).run_if(has_editor).run_if(resource_exists::<Game>),
        offer_recovery.in_set(Pass::Dialogs).run_if(not(resource_exists::<Game>)),
    );
    app.add_systems(EguiPrimaryContextPass, systems);
    app.add_systems(Update, (open_editor, take_dropped_file, heed_quitting).chain().in_set(Stage::Keeping));
}

/// Opens the editor.
#[derive(Message)]
pub enum Edit {
    /// With the question of what to start from.
    New,
    /// On a built-in scenario by its id, or on a file.
    Existing(PathBuf),
    Opened(Box<Document>),
}

/// Work that was left unsaved when the program last stopped, and has yet to be offered.
#[derive(Resource)]
struct Unclaimed(Vec<Remains>);

impl FromWorld for Unclaimed {
    fn from_world(world: &mut World) -> Self {
        Self(Remains::find(world.resource()))
    }
}

pub fn is_in_front(editor: Option<Res<Editor>>, game: Option<Res<Game>>) -> bool {
    editor.is_some() && game.is_none()
}

fn open_editor(
    mut commands: Commands,
    mut requests: ResMut<Messages<Edit>>,
    (launch, folders, notices): (Res<Launch>, Res<Folders>, Res<Notices>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(request) = requests.drain().last() else { return };
    redraw.write(RequestRedraw);
    let (document, question) = match request {
        Edit::New => (Document::blank(&launch.library, None), Some(Question::New)),
        Edit::Opened(document) => (*document, None),
        Edit::Existing(path) => match Document::open(&launch.library, &path) {
            Ok(document) => (document, None),
            Err(error) => return notices.post(Tidings::Trouble, format!("The editor cannot open it. {error}")),
        },
    };
    commands.insert_resource(Editor { question, ..Editor::new(document, &launch.library, &folders, &notices) });
}

fn show_editor(
    mut commands: Commands,
    (screen, launch, unclaimed): (Res<Screen>, Res<Launch>, Res<Unclaimed>),
    mut editor: ResMut<Editor>,
    exhibit: Option<Res<Exhibit>>,
    mut book: ResMut<RuleBook>,
    mut quit: MessageWriter<AppExit>,
) {
    book.suggest(Some(&editor.bench.scenario().rules));
    // One question at a time.
    let waiting = editor.question.take_if(|_| !unclaimed.0.is_empty());
    let exit = editor.show(&screen, &launch);
    editor.question = editor.question.take().or(waiting);
    commands.insert_resource(editor.lens);
    if exhibit.is_none_or(|shown| shown.revision != editor.sketch.revision) {
        commands.insert_resource(Exhibit { view: editor.sketch.view.clone(), revision: editor.sketch.revision });
    }
    let Some(exit) = exit else { return };
    screen.request_repaint();
    match exit {
        Exit::PlayTest(start) => {
            if let Err(trouble) = crate::begin(&mut commands, &launch, start) {
                return editor.notices.post(Tidings::Trouble, trouble);
            }
        }
        Exit::RuleBook => return book.toggle(),
        Exit::Picker => commands.remove_resource::<Editor>(),
        Exit::Quit => _ = quit.write(AppExit::Success),
    }
    commands.remove_resource::<Exhibit>();
}

fn letter_table(screen: Res<Screen>, shown: OnShow, editor: ResMut<Editor>) {
    let editor = editor.into_inner();
    editor.labels.letter(&screen, &editor.lens, &shown, &[]);
    super::table::paint_marks(&screen, editor);
}

/// Any other way of leaving the battle leads back to the editor too.
fn offer_way_back(screen: Res<Screen>, mut departures: MessageWriter<Depart>) {
    let area = Area::new("back to the editor".into()).order(egui::Order::Middle).fade_in(false);
    area.anchor(Align2::LEFT_TOP, vec2(8.0, 54.0)).show(&screen, |ui| {
        if Button::chip("‹ Back to the editor").coloured(theme::BRIGHT_GOLD).show(ui).clicked() {
            departures.write(Departure::Picker.into());
        }
    });
}

fn offer_recovery(
    mut commands: Commands,
    (screen, launch, folders, notices): (Res<Screen>, Res<Launch>, Res<Folders>, Res<Notices>),
    mut unclaimed: ResMut<Unclaimed>,
) {
    if let Some((document, recovery)) = offer_remains(&screen, &mut unclaimed.0) {
        commands.insert_resource(Editor { recovery, ..Editor::new(document, &launch.library, &folders, &notices) });
    }
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut editor: Option<ResMut<Editor>>,
    game: Option<Res<Game>>,
) {
    for drop in drops.read() {
        let (FileDragAndDrop::DroppedFile { path_buf, .. }, Some(editor)) = (drop, &mut editor) else { continue };
        match game {
            Some(_) => editor.notices.post(Tidings::Plain, "Go back to the editor, and drop the file there."),
            None => editor.take_file(path_buf),
        }
        editor.notices.wake_window();
    }
}

/// The window closes at once unless the editor has unsaved work, behind a play-test or not.
fn heed_quitting(
    mut commands: Commands,
    mut requests: MessageReader<Quitting>,
    editor: Option<ResMut<Editor>>,
    mut dialog: ResMut<Dialog>,
    mut quit: MessageWriter<AppExit>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if requests.read().last().is_none() {
        return;
    }
    redraw.write(RequestRedraw);
    match editor {
        Some(mut editor) if editor.bench.document.has_unsaved_work() => {
            editor.go(Next::Quit);
            commands.remove_resource::<Game>();
            *dialog = Dialog::None;
        }
        _ => _ = quit.write(AppExit::Success),
    }
}

/// What the probe says of the editor.
pub fn describe(editor: &Editor, scale: f32) -> Value {
    let (document, scenario) = (&editor.bench.document, editor.bench.scenario());
    json!({
        "title": scenario.title,
        "revision": document.revision(),
        "is_saved": !document.has_unsaved_work(),
        "selection": format!("{:?}", editor.bench.selection),
        "terrain": scenario.terrain.len(),
        "units": scenario.units().map(|(.., unit)| json!({"name": unit.name, "inches": unit.at})).collect::<Value>(),
        "problems": editor.assessor.is_up_to_date(document).then(|| {
            editor.assessor.latest.problems.iter().map(ToString::to_string).collect::<Value>()
        }),
        "origin": probe::pixel(editor.lens.to_screen(default()), scale),
        "pixels_per_inch": editor.lens.points_per_inch() * f64::from(scale),
    })
}
