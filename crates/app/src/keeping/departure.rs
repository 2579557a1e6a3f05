//! The one way from a battle, or the first screen, to another battle or out of the program.

use std::path::{Path, PathBuf};

use adelante_engine::Save;
use adelante_engine::save::Summary;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowCloseRequested};

use super::rotation::{self, Autosave};
use super::{Autosaver, Entry, Errands, Folders, is_scenario};
use crate::editor::Editor;
use crate::game::Game;
use crate::notices::{Notices, Tidings};
use crate::panels::Dialog;
use crate::picker::Shelf;
use crate::{Launch, Opening, Start};

/// Where to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Departure {
    Picker,
    /// To a saved battle, or to a scenario's page in the picker.
    Open(PathBuf),
    /// To the latest unfinished battle among the autosaves.
    Continue,
    /// To the same scenario, from the start.
    Again,
    /// The same, with the players changing sides.
    Swapped,
    /// To a new battle from the moment that the replay shows.
    Branch,
    /// Out of the program.
    Quit,
}

/// The program is to end, and no battle stands in the way. The editor has the last word.
#[derive(Message)]
pub struct Quitting;

#[derive(Message)]
pub struct Depart {
    pub to: Departure,
    /// Whether the player has been told that the battle in hand is not kept.
    pub is_warned: bool,
}

impl From<Departure> for Depart {
    fn from(to: Departure) -> Self {
        Self { to, is_warned: false }
    }
}

/// The battle that "Continue" would take up.
#[derive(Resource)]
pub struct Resumable(pub Option<Entry>);

impl Resumable {
    pub fn in_folder(folders: &Folders) -> Self {
        Self(Entry::autosaved(&folders.autosaves).into_iter().find(|entry| !entry.is_over()))
    }
}

impl FromWorld for Resumable {
    fn from_world(world: &mut World) -> Self {
        Self::in_folder(world.resource())
    }
}

pub fn take_dropped_file(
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

pub fn heed_closing(mut requests: MessageReader<WindowCloseRequested>, mut departures: MessageWriter<Depart>) {
    if requests.read().last().is_some() {
        departures.write(Departure::Quit.into());
    }
}

pub fn depart(
    mut commands: Commands,
    mut departures: MessageReader<Depart>,
    (launch, folders, autosaver, notices): (Res<Launch>, Res<Folders>, Res<Autosaver>, Res<Notices>),
    game: Option<Res<Game>>,
    mut dialog: ResMut<Dialog>,
    mut errands: ResMut<Errands>,
    mut shelf: Option<ResMut<Shelf>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(Depart { to, is_warned }) = departures.read().last() else { return };
    redraw.write(RequestRedraw);
    autosaver.flush();
    if let Some(game) = &game
        && !is_warned
        && !autosaver.has_kept(game)
        && !errands.has_saved(game)
    {
        *dialog = Dialog::Leaving(to.clone());
        return;
    }
    let mut begin = |start| crate::begin(&mut commands, &launch, start);
    let gone = match (to, &game) {
        (Departure::Open(path), _) if is_scenario(path) && path.is_file() => match launch.library.open(path) {
            // The picker has room to show what is wrong, but that is not worth leaving a battle for.
            Err(error) if game.is_some() => Err(format!("The scenario cannot be opened. {error}")),
            _ => {
                shelf.iter_mut().for_each(|shelf| shelf.invite(path.clone()));
                return go_to_picker(&mut commands, &folders, &mut dialog);
            }
        },
        (Departure::Open(path), _) => open(&launch, &folders, path)
            .map(|game| crate::set_out(&mut commands, game))
            .map_err(|why| format!("{} cannot be opened, as {why}.", path.display())),
        (Departure::Continue, _) => {
            take_up_latest(&launch, &folders, &notices).map(|game| crate::set_out(&mut commands, game))
        }
        (Departure::Again, Some(game)) => begin(game.again()),
        (Departure::Swapped, Some(game)) => {
            let Start { opening, commanders: [first, second] } = game.again();
            begin(Start { opening, commanders: [second, first] })
        }
        (Departure::Branch, Some(game)) => game.branch().map_err(String::from).and_then(begin).inspect(|_| {
            notices.post(Tidings::Plain, "This is a new battle, with fresh dice. The one that you left is unchanged.");
        }),
        (Departure::Quit, _) => {
            commands.write_message(Quitting);
            return;
        }
        _ => return go_to_picker(&mut commands, &folders, &mut dialog),
    };
    if let Err(trouble) = gone {
        notices.post(Tidings::Trouble, trouble);
    }
}

fn go_to_picker(commands: &mut Commands, folders: &Folders, dialog: &mut Dialog) {
    commands.remove_resource::<Game>();
    commands.insert_resource(Resumable::in_folder(folders));
    *dialog = Dialog::None;
}

/// The error reads as the end of a sentence that names the file.
fn open(launch: &Launch, folders: &Folders, path: &Path) -> Result<Game, String> {
    // Reading a pipe would hold up the window.
    if path.exists() && !path.is_file() {
        return Err("it is not a file".into());
    }
    let save = Save::read(path).map_err(|error| error.to_string())?;
    let commanders = save.players.each_ref().map(|player| launch.commander(&player.who));
    let start = Start { opening: Opening::Save(Box::new(save)), commanders };
    let mut game = Game::new(launch, start).map_err(|error| error.to_string())?;
    if path.parent() == Some(&folders.autosaves) {
        game.origin = Autosave::at(path.into());
    }
    Ok(game)
}

fn take_up_latest(launch: &Launch, folders: &Folders, notices: &Notices) -> Result<Game, String> {
    let is_unfinished = |autosave: &Autosave| !Summary::read(&autosave.path).is_ok_and(|summary| summary.is_over);
    let battles = rotation::battles(&folders.autosaves);
    let mut trouble = None;
    for autosave in battles.into_iter().flat_map(|battle| battle.into_iter().take_while(is_unfinished)) {
        match open(launch, folders, &autosave.path) {
            Ok(game) => {
                if let Some(trouble) = trouble {
                    let title = &game.view().scenario.title;
                    notices.post(Tidings::Trouble, format!("{trouble} This is an older one, of {title}."));
                }
                return Ok(game);
            }
            Err(why) => _ = trouble.get_or_insert(format!("The newest autosave cannot be opened, as {why}.")),
        }
    }
    Err(trouble.unwrap_or_else(|| "There is no unfinished battle among the autosaves.".into()))
}
