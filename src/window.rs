//! Handing the window what it needs, for the bare command, `play`, `edit` and `join`.

use std::sync::Arc;

use adelante_ai::{Level, chance_of_winning};
use adelante_app::{Launch, LaunchError};
use adelante_engine::Library;
use adelante_net::Invitation;
use adelante_play::{Computer, Lobby, Start};

use crate::embedded;

/// The levels that the window offers. The rest are yardsticks, which only the command line can seat.
const OPPONENTS: [Level; 3] = [Level::Easy, Level::Normal, Level::Hard];

/// A failure for which the machine is at fault, and not a file.
#[derive(Debug, thiserror::Error)]
#[error("{0}\nThese commands need no window: list, simulate, replay, render, report, odds, new, check, serve.")]
pub struct NoWindow(LaunchError);

/// Opens the window on a battle, or else at the scenario picker.
pub fn open(library: Library, start: Option<Start>) -> anyhow::Result<()> {
    adelante_app::run(launch(library, start)?).map_err(explain)
}

pub fn join(library: Library, invitation: Invitation) -> anyhow::Result<()> {
    adelante_app::run(Launch { invitation: Some(invitation), ..launch(library, None)? }).map_err(explain)
}

pub fn launch(library: Library, start: Option<Start>) -> anyhow::Result<Launch> {
    let yardsticks = Level::ALL.into_iter().filter(|level| !OPPONENTS.contains(level));
    let computers = Vec::from_iter(OPPONENTS.into_iter().chain(yardsticks).map(computer));
    let usual = computers.iter().position(|computer| computer.id == Level::Normal.id()).unwrap_or_default();
    Ok(Launch {
        lobby: Lobby { library: Arc::new(library), computers, usual, chance_of_winning },
        fonts: embedded::FONTS,
        icon: include_bytes!("../assets/icon.png"),
        rule_books: embedded::rule_books(),
        quick_battles: embedded::quick_battles()?,
        start,
        invitation: None,
        trouble: None,
    })
}

pub fn computer(level: Level) -> Computer {
    let factory = Arc::new(move |battle: &_, side, seed| level.player(battle, side, seed));
    Computer { id: level.id().into(), label: level.about().into(), is_offered: OPPONENTS.contains(&level), factory }
}

/// Where the machine is at fault and not a file, it adds what can still be done.
pub fn explain(error: LaunchError) -> anyhow::Error {
    match error {
        LaunchError::Start(_) => error.into(),
        _ => NoWindow(error).into(),
    }
}
