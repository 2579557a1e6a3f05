//! The one way from a battle, or the first screen, to another battle or out of the program.

use std::path::{Path, PathBuf};

use adelante_editor::Editor;
use adelante_platform::open_scenario;
use adelante_platform::read_save;
use adelante_platform::read_save_summary;
use adelante_platform::{Folders, IS_BROWSER, Notices, Severity, files, is_scenario, shown_name};
use adelante_play::{Game, Lobby, Opening, Start};
use adelante_ui::frame::UpdateSet;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowCloseRequested};

use crate::battle::{begin, set_out};
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog, Quitting};
use crate::network;
use crate::picker::ScenarioList;
use crate::storage::{Autosave, Autosaver, FileTasks, Resumable, autosave, keep_scenario, rotation};

pub fn plugin(app: &mut App) {
    app.add_message::<WindowCloseRequested>();
    app.add_systems(
        Update,
        (take_dropped_file, handle_close_requests, depart).chain().after(autosave).in_set(UpdateSet::Storage),
    );
}

fn take_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    mut departures: MessageWriter<Depart>,
    editor: Option<Res<Editor>>,
) {
    // An open editor takes it instead.
    for drop in drops.read().filter(|_| editor.is_none()) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            departures.write(Departure::Open(path_buf.clone()).into());
        }
    }
}

fn handle_close_requests(mut requests: MessageReader<WindowCloseRequested>, mut departures: MessageWriter<Depart>) {
    if requests.read().last().is_some() {
        departures.write(Departure::Quit.into());
    }
}

pub fn depart(
    mut commands: Commands,
    mut departures: MessageReader<Depart>,
    lobby: Res<Lobby>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut autosaver: ResMut<Autosaver>,
    editor: Option<Res<Editor>>,
    game: Option<Res<Game>>,
    mut dialog: ResMut<Dialog>,
    mut file_tasks: ResMut<FileTasks>,
    mut scenario_list: Option<ResMut<ScenarioList>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(Depart { to, is_warned }) = departures.read().last() else { return };
    redraw.write(RequestRedraw);
    autosaver.flush();
    if let Some(game) = &game
        && !is_warned
        && !autosaver.is_stored(game)
        && !file_tasks.has_saved(game)
    {
        *dialog = Dialog::Leaving(to.clone());
        return;
    }
    let behind = if editor.is_some() { ActiveScreen::Editor } else { ActiveScreen::Picker };
    let mut begin_at = |start| begin(&mut commands, &lobby, start);
    let gone = match (to, &game) {
        (Departure::Open(path), _) if is_scenario(path) && files::is_file(path) => {
            match open_scenario(&lobby.library, path) {
                // The picker has room to show what is wrong, but that is not worth leaving a battle for.
                Err(error) if game.is_some() => Err(format!("The scenario cannot be opened. {error}")),
                _ => {
                    if let Some(scenario_list) = &mut scenario_list {
                        scenario_list.add_file(lasting_copy(&folders, path).unwrap_or_else(|| path.clone()));
                    }
                    return leave_battle(&mut commands, &folders, &mut dialog, behind);
                }
            }
        }
        (Departure::Open(path), _) => open(&lobby, &mut autosaver, path)
            .map(|game| set_out(&mut commands, game))
            .map_err(|why| format!("{} cannot be opened, as {why}.", shown_name(path))),
        (Departure::Join(invitation), _) => {
            leave_battle(&mut commands, &folders, &mut dialog, behind);
            return network::join(&mut commands, invitation.clone());
        }
        (Departure::Continue, _) => {
            open_latest(&lobby, &folders, &mut autosaver, &notices).map(|game| set_out(&mut commands, game))
        }
        (Departure::Again, Some(game)) => begin_at(game.again()),
        (Departure::Swapped, Some(game)) => {
            let mut start = game.again();
            start.commanders.reverse();
            start.options.dice_modes.iter_mut().for_each(|modes| modes.reverse());
            begin_at(start)
        }
        (Departure::Branch, Some(game)) => game.branch().map_err(String::from).and_then(begin_at).inspect(|_| {
            notices.post(Severity::Info, "This is a new battle, with fresh dice. The one that you left is unchanged.");
        }),
        (Departure::Quit, _) => {
            commands.write_message(Quitting);
            return;
        }
        _ => return leave_battle(&mut commands, &folders, &mut dialog, behind),
    };
    if let Err(trouble) = gone {
        notices.post(Severity::Error, trouble);
    }
}

/// A browser has a file that it is given only until the tab closes.
fn lasting_copy(folders: &Folders, scenario: &Path) -> Option<PathBuf> {
    if !IS_BROWSER {
        return None;
    }
    keep_scenario(folders, scenario.file_stem()?.to_str()?, &files::read(scenario).ok()?).ok()
}

fn leave_battle(commands: &mut Commands, folders: &Folders, dialog: &mut Dialog, next: ActiveScreen) {
    next.enter(commands);
    commands.insert_resource(Resumable::in_folder(folders));
    *dialog = Dialog::None;
}

/// The error reads as the end of a sentence that names the file.
fn open(lobby: &Lobby, autosaver: &mut Autosaver, path: &Path) -> Result<Game, String> {
    // Reading a pipe would hold up the window.
    if files::exists(path) && !files::is_file(path) {
        return Err("it is not a file".into());
    }
    let save = read_save(path).map_err(|error| error.to_string())?;
    let commanders = save.players.each_ref().map(|player| lobby.commander(&player.who));
    let start = Start::new(Opening::Save(Box::new(save)), commanders);
    let game = Game::new(lobby, start).map_err(|error| error.to_string())?;
    autosaver.note_origin(&game, path);
    Ok(game)
}

fn open_latest(lobby: &Lobby, folders: &Folders, autosaver: &mut Autosaver, notices: &Notices) -> Result<Game, String> {
    let is_unfinished = |autosave: &Autosave| !read_save_summary(&autosave.path).is_ok_and(|summary| summary.is_over);
    let battles = rotation::battles(&folders.autosaves);
    let mut trouble = None;
    for autosave in battles.into_iter().flat_map(|battle| battle.into_iter().take_while(is_unfinished)) {
        match open(lobby, autosaver, &autosave.path) {
            Ok(game) => {
                if let Some(trouble) = trouble {
                    let title = &game.view().scenario.title;
                    notices.post(Severity::Error, format!("{trouble} This is an older one, of {title}."));
                }
                return Ok(game);
            }
            Err(why) => _ = trouble.get_or_insert(format!("The newest autosave cannot be opened, as {why}.")),
        }
    }
    Err(trouble.unwrap_or_else(|| "There is no unfinished battle among the autosaves.".into()))
}
