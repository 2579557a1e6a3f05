//! The editor's place in the window: opening it, going to a play-test and back, dropped files, and closing.

use adelante_editor::{AbandonedWork, Document, Editor, Exit, offer_abandoned_work};
use adelante_platform::tasks::wake_window;
use adelante_platform::{Folders, Notices, Severity};
use adelante_play::Lobby;
use adelante_table::{ShownTable, StaticScene};
use adelante_ui::frame::{Pass, Screen, UpdateSet};
use adelante_ui::theme;
use adelante_ui::widgets::Button;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, vec2};

use crate::battle::begin;
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog, Edit, Quitting};
use crate::rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    app.init_resource::<Unoffered>().add_systems(OnExit(ActiveScreen::Editor), clear_table);
    let has_editor = resource_exists::<Editor>;
    let systems = (
        (show_editor.run_if(in_state(ActiveScreen::Editor)), letter_table.run_if(resource_exists::<StaticScene>))
            .chain()
            .after(Pass::Begin)
            .before(Pass::Input),
        offer_way_back.in_set(Pass::Dialogs).run_if(has_editor).run_if(in_state(ActiveScreen::Battle)),
        offer_recovery.in_set(Pass::Dialogs).run_if(not(in_state(ActiveScreen::Battle))),
    );
    app.add_systems(EguiPrimaryContextPass, systems);
    app.add_systems(Update, (open_editor, take_dropped_file, handle_quitting).chain().in_set(UpdateSet::Storage));
}

/// Work that was left unsaved when the program last stopped, and has yet to be offered.
#[derive(Resource)]
struct Unoffered(Vec<AbandonedWork>);

impl FromWorld for Unoffered {
    fn from_world(world: &mut World) -> Self {
        Self(AbandonedWork::find(world.resource()))
    }
}

fn open_editor(
    mut commands: Commands,
    mut requests: ResMut<Messages<Edit>>,
    lobby: Res<Lobby>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(request) = requests.drain().last() else { return };
    redraw.write(RequestRedraw);
    let open = |document| Editor::new(document, &lobby.library, &folders, &notices);
    let editor = match request {
        Edit::New => Editor::asking_what_to_start_from(&lobby.library, &folders, &notices),
        Edit::Opened(document) => open(*document),
        Edit::Existing(path) => match Document::open(&lobby.library, &path) {
            Ok(document) => open(document),
            Err(error) => return notices.post(Severity::Error, format!("The editor cannot open it. {error}")),
        },
    };
    commands.insert_resource(editor);
    ActiveScreen::Editor.enter(&mut commands);
}

fn clear_table(mut commands: Commands) {
    commands.remove_resource::<StaticScene>();
}

fn show_editor(
    mut commands: Commands,
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    unoffered: Res<Unoffered>,
    notices: Res<Notices>,
    mut editor: ResMut<Editor>,
    static_scene: Option<Res<StaticScene>>,
    mut book: ResMut<RuleBook>,
    mut quit: MessageWriter<AppExit>,
) {
    book.suggest(Some(editor.rules()));
    let exit =
        if unoffered.0.is_empty() { editor.show(&screen, &lobby) } else { editor.show_without_prompt(&screen, &lobby) };
    commands.insert_resource(editor.viewport());
    if let Some(scene) = editor.scene_after(static_scene.as_deref()) {
        commands.insert_resource(scene);
    }
    let Some(exit) = exit else { return };
    screen.request_repaint();
    match exit {
        Exit::PlayTest(start) => {
            if let Err(trouble) = begin(&mut commands, &lobby, start) {
                notices.post(Severity::Error, trouble);
            }
        }
        Exit::RuleBook => book.toggle(),
        Exit::Picker => {
            commands.remove_resource::<Editor>();
            ActiveScreen::Picker.enter(&mut commands);
        }
        Exit::Quit => _ = quit.write(AppExit::Success),
    }
}

fn letter_table(screen: Res<Screen>, shown: ShownTable, mut editor: ResMut<Editor>) {
    editor.show_labels_and_marks(&screen, &shown);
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
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut unoffered: ResMut<Unoffered>,
) {
    if let Some(work) = offer_abandoned_work(&screen, &mut unoffered.0) {
        commands.insert_resource(Editor::recovering(work, &lobby.library, &folders, &notices));
        ActiveScreen::Editor.enter(&mut commands);
    }
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut editor: Option<ResMut<Editor>>,
    active_screen: Res<State<ActiveScreen>>,
    notices: Res<Notices>,
) {
    for drop in drops.read() {
        let (FileDragAndDrop::DroppedFile { path_buf, .. }, Some(editor)) = (drop, &mut editor) else { continue };
        match active_screen.get() {
            ActiveScreen::Battle => notices.post(Severity::Info, "Go back to the editor, and drop the file there."),
            ActiveScreen::Editor | ActiveScreen::Picker => editor.take_file(path_buf),
        }
        wake_window();
    }
}

/// The window closes at once unless the editor has unsaved work, behind a play-test or not.
fn handle_quitting(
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
        Some(mut editor) if editor.has_unsaved_work() => {
            editor.quit();
            ActiveScreen::Editor.enter(&mut commands);
            *dialog = Dialog::None;
        }
        _ => _ = quit.write(AppExit::Success),
    }
}
