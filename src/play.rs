//! `adelante play`, and the bare command: the window.

use std::path::PathBuf;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_app::{Commander, Computer, Launch, LaunchError, Start};
use adelante_engine::Library;

use crate::embedded;
use crate::seats::{self, Assignment, Controller};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file
    scenario: PathBuf,
    /// The seed of the dice [default: a fresh one, shown in the window's menu]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who commands a side [default: the first side human, the second normal]
    #[arg(long = "player", value_name = "SIDE=WHO")]
    players: Vec<Assignment>,
}

/// Opens the window on a battle.
pub fn run(args: Args, library: Library) -> anyhow::Result<()> {
    let scenario = library.open(&args.scenario)?;
    let controllers =
        seats::assign(&args.players, &scenario, [Controller::Human, Controller::Computer(Level::Normal)])?;
    let commanders = controllers.map(|controller| match controller {
        Controller::Human => Commander::Human,
        Controller::Computer(level) => Commander::Computer(computer(level)),
    });
    open_window(library, Some(Start { scenario, seed: args.seed, commanders }))
}

/// Opens the window at the scenario picker.
pub fn pick(library: Library) -> anyhow::Result<()> {
    open_window(library, None)
}

fn computer(level: Level) -> Computer {
    let factory = Arc::new(move |scenario: &_, side, seed| level.player(scenario, side, seed));
    Computer { id: level.id().into(), label: level.about().into(), factory }
}

fn open_window(library: Library, start: Option<Start>) -> anyhow::Result<()> {
    let mut computers = Vec::from(Level::ALL.map(computer));
    // The window takes the first for its usual opponent.
    computers.sort_by_key(|computer| computer.id != Level::Normal.id());
    let launch = Launch { library, fonts: embedded::FONTS, rule_books: embedded::rule_books(), computers, start };
    adelante_app::run(launch).map_err(|error| match error {
        LaunchError::Scenario(error) => error.into(),
        other => anyhow::anyhow!("{other}\nThese commands need no window: list, simulate, render, odds."),
    })
}
