//! Handing the window what it needs, for the bare command, `play` and `edit`.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_app::{Computer, Launch, LaunchError, Start};
use adelante_engine::Library;

use crate::embedded;

/// Opens the window on a battle, or else at the scenario picker.
pub fn open(library: Library, start: Option<Start>) -> anyhow::Result<()> {
    adelante_app::run(launch(library, start)).map_err(explain)
}

pub fn launch(library: Library, start: Option<Start>) -> Launch {
    let opponents = [Level::Easy, Level::Normal, Level::Hard];
    let yardsticks = Level::ALL.into_iter().filter(|level| !opponents.contains(level));
    let computers = Vec::from_iter(opponents.into_iter().chain(yardsticks).map(computer));
    let usual = computers.iter().position(|computer| computer.id == Level::Normal.id()).unwrap_or_default();
    Launch {
        library: Arc::new(library),
        fonts: embedded::FONTS,
        rule_books: embedded::rule_books(),
        computers,
        usual,
        start,
    }
}

pub fn computer(level: Level) -> Computer {
    let factory = Arc::new(move |scenario: &_, side, seed| level.player(scenario, side, seed));
    Computer { id: level.id().into(), label: level.about().into(), factory }
}

/// Where the machine is at fault and not a file, it adds what can still be done.
pub fn explain(error: LaunchError) -> anyhow::Error {
    match error {
        LaunchError::Scenario(_) | LaunchError::Save(_) => error.into(),
        _ => anyhow::anyhow!(
            "{error}\nThese commands need no window: list, simulate, replay, render, report, odds, new, check."
        ),
    }
}
