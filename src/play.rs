//! `adelante play`: the window, on a battle.

use std::path::PathBuf;

use adelante_ai::Level;
use adelante_engine::{DiceMode, Library, Seed};
use adelante_platform::open_scenario;
use adelante_platform::read_save;
use adelante_play::{Commander, Opening, Start, StartOptions};
use anyhow::Context;

use crate::failure::Usage;
use crate::opened::is_save;
use crate::seats::{self, Assignment, Controller};
use crate::{help, window};

const EXAMPLES: &[(&str, &str)] = &[
    ("Lead Chile against the computer", "adelante play agua-nada"),
    ("Hold the Alamo against a veteran", "adelante play alamo --player texas=human --player mexico=hard"),
    ("Two players at one screen", "adelante play agua-nada --player germany=human"),
    ("Watch the computer play both sides", "adelante play agua-nada --player chile=normal"),
    ("Umpire a real table, with real dice", "adelante play alamo --player texas=human --umpire --real-dice"),
    ("Take up a saved battle", "adelante play friday.adelante"),
];

/// It also stands in for a computer player that a save names and this program lacks.
const OPPONENT: Controller = Controller::Computer(Level::Normal);

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    source: PathBuf,
    /// The seed of the dice [default: a fresh one, shown when the battle is over]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// Who commands a side: human, easy, normal, hard, rush, random or idle
    /// [default: as saved, or else the first side human and the second normal]
    #[arg(long = "player", value_name = "SIDE=WHO")]
    players: Vec<Assignment>,
    /// Open with the umpire's hand raised, to change anything on the table
    #[arg(long)]
    umpire: bool,
    /// Stop for every open roll and card of each human's side, to be typed in; of both sides, if neither is a human's
    #[arg(long)]
    real_dice: bool,
}

pub fn run(args: Args, library: Library) -> anyhow::Result<()> {
    let (scenario, defaults, opening) = if is_save(&args.source) {
        if args.seed.is_some() {
            anyhow::bail!(Usage("--seed cannot be given with a save, whose dice go on from where they were".into()));
        }
        let read = read_save(&args.source).and_then(|save| library.replay(save.record.clone()).map(|_| save));
        let save = read.with_context(|| format!("cannot open {}", args.source.display()))?;
        let saved = save.players.each_ref().map(|player| player.who.parse().unwrap_or(OPPONENT));
        (save.record.scenario().clone(), saved, Opening::Save(Box::new(save)))
    } else {
        let scenario = open_scenario(&library, &args.source)?;
        (scenario.clone(), [Controller::Human, OPPONENT], Opening::Scenario { scenario, seed: args.seed })
    };
    let commanders = seats::assign(&args.players, &scenario, defaults)?.map(|controller| match controller {
        Controller::Human => Commander::Human,
        Controller::Computer(level) => Commander::Computer(window::computer(level)),
    });
    let has_human = commanders.iter().any(Commander::is_human);
    let mode_for =
        |commander: &Commander| if commander.is_human() || !has_human { DiceMode::Real } else { DiceMode::Program };
    let dice_modes = args.real_dice.then(|| commanders.each_ref().map(mode_for));
    let options = StartOptions { dice_modes, raises_hand: args.umpire };
    window::open(library, Some(Start { opening, commanders, options }))
}
