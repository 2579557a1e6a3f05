//! Which screen and which dialog are in front, and the requests to go somewhere else.

use std::path::PathBuf;
use std::sync::Arc;

use adelante_editor::Document;
use adelante_engine::{Scenario, SideId};
use adelante_net::Invitation;
use adelante_ui::file_form::FilePurpose;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_state::<ActiveScreen>().init_resource::<Dialog>();
    app.add_message::<Depart>().add_message::<Quitting>().add_message::<Edit>().add_message::<Invite>();
}

/// The screen in front. The editor stays open behind a play-test.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ActiveScreen {
    #[default]
    Picker,
    Editor,
    Battle,
}

impl ActiveScreen {
    /// The screen changes with the commands round this one, and not in the next frame, so that no system runs
    /// for a screen whose resources have gone.
    pub fn enter(self, commands: &mut Commands) {
        commands.queue(move |world: &mut World| {
            if *world.resource::<State<Self>>().get() != self {
                world.resource_mut::<NextState<Self>>().set(self);
                world.run_schedule(StateTransition);
            }
        });
    }
}

/// Which dialog is open.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
    Help,
    File(FilePurpose),
    /// What a player who has opened a file has missed.
    Recap,
    /// The battle is about to be left, and its autosave has failed.
    Leaving(Departure),
    Conceding,
    /// The umpire is picking a chart value to change.
    HouseRule,
    /// He is picking a roll to have made again.
    Overruling,
    Result,
    /// The battles that have been joined, and a field for another's link.
    Join,
    Invite,
    /// The links of a battle that this window serves.
    Links,
}

/// Where to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Departure {
    Picker,
    /// To a saved battle, or to a scenario's page in the picker.
    Open(PathBuf),
    /// To a battle that a server holds.
    Join(Invitation),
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

/// Opens the editor.
#[derive(Message)]
pub enum Edit {
    /// With the question of what to start from.
    New,
    /// On a built-in scenario by its id, or on a file.
    Existing(PathBuf),
    Opened(Box<Document>),
}

/// Asks how a battle is to be served to a friend. Only a desktop can.
#[derive(Message, Clone)]
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub enum Invite {
    /// From its start, with the side that the host would most likely take.
    Scenario(Arc<Scenario>, SideId),
    /// The one on the table.
    Battle,
    /// One that has been served from here before, by the host's own link.
    Again(Invitation),
}
