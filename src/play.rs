//! `adelante play`, and the bare command: the window.

use std::path::PathBuf;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_app::{Commander, Computer, Launch, LaunchError, Opening, Start};
use adelante_engine::{Library, Save, SavedPlayer};
use anyhow::Context;

use crate::seats::{self, Assignment, Controller};
use crate::{Usage, embedded};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    scenario: PathBuf,
    /// The seed of the dice [default: a fresh one, shown in the window's menu]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who commands a side [default: as saved, or else the first side human and the second normal]
    #[arg(long = "player", value_name = "SIDE=WHO")]
    players: Vec<Assignment>,
}

/// Opens the window on a battle.
pub fn run(args: Args, library: Library) -> anyhow::Result<()> {
    let (scenario, defaults, opening) = if crate::opened::is_save(&args.scenario) {
        if args.seed.is_some() {
            return Err(
                Usage("--seed cannot be given with a save, whose dice go on from where they were".into()).into()
            );
        }
        let read = Save::read(&args.scenario).and_then(|save| library.replay(save.record.clone()).map(|_| save));
        let save = read.with_context(|| format!("cannot open {}", args.scenario.display()))?;
        (save.record.scenario().clone(), save.players.each_ref().map(saved_controller), Opening::Save(Box::new(save)))
    } else {
        let scenario = library.open(&args.scenario)?;
        let defaults = [Controller::Human, Controller::Computer(Level::Normal)];
        (scenario.clone(), defaults, Opening::Scenario { scenario, seed: args.seed })
    };
    let controllers = seats::assign(&args.players, &scenario, defaults)?;
    let commanders = controllers.map(|controller| match controller {
        Controller::Human => Commander::Human,
        Controller::Computer(level) => Commander::Computer(computer(level)),
    });
    open_window(library, Some(Start { opening, commanders }))
}

/// The usual opponent stands in for a computer player that this program lacks.
fn saved_controller(player: &SavedPlayer) -> Controller {
    match Level::ALL.into_iter().find(|level| level.id() == player.who) {
        None if player.who == "human" => Controller::Human,
        level => Controller::Computer(level.unwrap_or(Level::Normal)),
    }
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

pub fn explain(error: LaunchError) -> anyhow::Error {
    match error {
        error @ (LaunchError::Scenario(_) | LaunchError::Save(_)) => error.into(),
        other => {
            anyhow::anyhow!(
                "{other}\nThese commands need no window: list, simulate, replay, render, report, odds, new, check."
            )
        }
    }
}
