//! `adelante simulate`: the computer fights a scenario many times.

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Library, Outcome, Scenario, SideId, Viewer, words};
use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::Usage;
use crate::seats::{self, Assignment, Controller};

/// Games are fought this many at a time for each job, so that memory does not grow with their number.
const BATCH: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file
    scenario: PathBuf,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who commands a side: normal, rush, random or idle [default: normal]
    #[arg(long = "player", value_name = "SIDE=WHO")]
    players: Vec<Assignment>,
    /// How many games to fight at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the totals as JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print a row of CSV for each game
    #[arg(long, group = "format")]
    csv: bool,
    /// Print each game's log, secrets included, before the totals
    #[arg(long, group = "format")]
    log: bool,
}

struct Game {
    seed: u64,
    outcome: Outcome,
    turns: u32,
    orders: u64,
    log: Option<String>,
}

#[derive(Default)]
struct Totals {
    wins: [u64; 2],
    draws: u64,
    orders: u64,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let scenario = library.open(&args.scenario)?;
    let [Controller::Computer(first), Controller::Computer(second)] =
        seats::assign(&args.players, &scenario, [Controller::Computer(Level::Normal); 2])?
    else {
        return Err(Usage("a human cannot play in a simulation; use `adelante play`".into()).into());
    };
    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads((jobs as u64).min(args.games) as usize).build()?;
    let progress =
        ProgressBar::new(args.games).with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games")?);

    let mut totals = Totals::default();
    if args.csv {
        write_row(["seed", "winner", "result", "turns", "orders"].map(String::from))?;
    }
    let batch = BATCH.saturating_mul(jobs as u64);
    for start in (0..args.games).step_by(batch as usize) {
        let numbers = start..start.saturating_add(batch).min(args.games);
        let fight = |number| fight(library, &scenario, [first, second], args.seed.wrapping_add(number), args.log);
        let games: Vec<Game> =
            pool.install(|| numbers.into_par_iter().map(fight).inspect(|_| progress.inc(1)).collect::<Result<_, _>>())?;
        for game in games {
            *game.outcome.winner.map_or(&mut totals.draws, |side| &mut totals.wins[side.index()]) += 1;
            totals.orders += game.orders;
            progress.suspend(|| report_game(&args, &scenario, game))?;
        }
    }
    progress.finish_and_clear();
    report_totals(&args, &scenario, [first, second], &totals)
}

fn fight(
    library: &Library,
    scenario: &Arc<Scenario>,
    levels: [Level; 2],
    seed: u64,
    keeps_log: bool,
) -> anyhow::Result<Game> {
    let mut battle = library.start(scenario.clone(), seed)?;
    let mut players = SideId::BOTH.map(|side| levels[side.index()].player(scenario, side, seed));
    let outcome = battle
        .play_out(&mut players)
        .with_context(|| format!("the computer gave an illegal order with seed {seed}"))?;
    let orders = battle.history().iter().filter(|step| step.order.is_some()).count() as u64;
    let log = keeps_log.then(|| battle.events(Viewer::Umpire).map(|event| format!("{event}\n")).collect());
    Ok(Game { seed, outcome, turns: battle.turn(), orders, log })
}

fn report_game(args: &Args, scenario: &Scenario, game: Game) -> anyhow::Result<()> {
    if let Some(log) = game.log {
        writeln!(stdout(), "{}, seed {}\n\n{log}", scenario.title, game.seed)?;
    }
    if args.csv {
        let winner = game.outcome.winner.map_or("", |side| &scenario.side(side).id);
        // A spreadsheet would run a name such as =1+1 as a formula.
        let guard = if winner.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        let [seed, turns, orders] = [game.seed, game.turns.into(), game.orders].map(|number| number.to_string());
        write_row([seed, format!("{guard}{winner}"), game.outcome.grade, turns, orders])?;
    }
    Ok(())
}

fn write_row(cells: [String; 5]) -> anyhow::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    Ok(stdout().write_all(&row.into_inner()?)?)
}

fn report_totals(args: &Args, scenario: &Scenario, levels: [Level; 2], totals: &Totals) -> anyhow::Result<()> {
    if args.json {
        let wins = SideId::BOTH.map(|side| (scenario.side(side).id.clone(), totals.wins[side.index()].into()));
        let wins = serde_json::Map::from_iter(wins);
        let json =
            serde_json::json!({"games": args.games, "wins": wins, "draws": totals.draws, "orders": totals.orders});
        writeln!(stdout(), "{json:#}")?;
    } else if !args.csv {
        let share = |count: u64| words::percent(count as f64 / args.games as f64);
        writeln!(
            stdout(),
            "{}: {} from seed {}",
            scenario.title,
            words::counted(args.games as usize, "game"),
            args.seed
        )?;
        for side in SideId::BOTH {
            let (name, level, wins) = (&scenario.side(side).name, levels[side.index()].id(), totals.wins[side.index()]);
            writeln!(stdout(), "  {name} ({level}) won {wins} ({})", share(wins))?;
        }
        writeln!(stdout(), "  {} drawn; {} orders in all", totals.draws, totals.orders)?;
    }
    Ok(())
}
