//! How strong each level of the computer is, and how long it thinks. `docs/computer.md` gives the results.
//!
//! `cargo bench --no-default-features --bench ladder -- --help` lists the ways to run a part of it.

#[path = "../../src/embedded.rs"]
#[expect(dead_code, reason = "only the library is needed")]
mod embedded;
mod game;

use std::time::Duration;

use adelante_ai::Level::{self, Easy, Hard, Idle, Normal, Random, Rush};
use adelante_engine::{BuiltIn, Library, SideId};
use adelante_platform::open_scenario;
use clap::Parser;
use game::{Game, fight};
use rayon::prelude::*;

#[derive(Parser)]
struct Args {
    /// Only these scenarios [default: all that are built in]
    scenarios: Vec<String>,
    /// Only these rungs [default: all]
    #[arg(long, value_delimiter = ',')]
    rungs: Vec<Rung>,
    /// Games for each scenario on each rung, half from each side
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The first seed
    #[arg(long, default_value_t = 1000)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rung {
    /// `normal` against `random`
    Random,
    /// `normal` against `rush`
    Rush,
    /// `normal` against `easy`
    Easy,
    /// `hard` against `normal`
    Hard,
    /// `normal`, as the attacker, against `idle`
    Idle,
    /// `normal` against itself: the score is the first side's
    Mirror,
}

impl Rung {
    fn levels(self) -> [Level; 2] {
        match self {
            Self::Random => [Normal, Random],
            Self::Rush => [Normal, Rush],
            Self::Easy => [Normal, Easy],
            Self::Hard => [Hard, Normal],
            Self::Idle => [Normal, Idle],
            Self::Mirror => [Normal, Normal],
        }
    }

    /// Each game's seed, and the side that the scorer takes. Both sides meet the same seeds.
    fn games(self, battle: &BuiltIn, args: &Args) -> Vec<(u64, SideId)> {
        let attacker =
            battle.scenario.victory.as_ref().and_then(|victory| battle.scenario.side_named(&victory.attacker).ok());
        let (count, sides) = match (self, attacker) {
            (Self::Mirror, _) => (args.games, vec![SideId::First]),
            (Self::Idle, Some(attacker)) => (args.games, vec![attacker]),
            _ => (args.games.div_ceil(2), SideId::BOTH.into()),
        };
        (0..count).flat_map(|game| sides.iter().map(move |side| (args.seed + game, *side))).collect()
    }
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let library = embedded::library()?;
    args.scenarios.iter().try_for_each(|id| open_scenario(&library, id.as_ref()).map(|_| ()))?;
    let rungs = <Rung as clap::ValueEnum>::value_variants()
        .iter()
        .filter(|rung| args.rungs.is_empty() || args.rungs.contains(rung));
    for rung in rungs {
        let [scorer, other] = rung.levels().map(Level::id);
        println!("\n{scorer} against {other}\n{:20} games  score  as 1st  as 2nd  s/game  slowest decision", "");
        let mut all = Vec::new();
        for battle in library.scenarios.iter().filter(|it| args.scenarios.is_empty() || args.scenarios.contains(&it.id))
        {
            let games = play(&library, battle, *rung, &args)?;
            print_row(&battle.id, &games);
            all.extend(games);
        }
        print_row("all", &all);
    }
    Ok(())
}

fn play(library: &Library, battle: &BuiltIn, rung: Rung, args: &Args) -> anyhow::Result<Vec<Game>> {
    let games = rung.games(battle, args).into_par_iter();
    games.map(|(seed, side)| fight(library, &battle.scenario, seed, side, rung.levels())).collect()
}

fn print_row(name: &str, games: &[Game]) {
    let score = |side: Option<SideId>| {
        let scores: Vec<f64> =
            games.iter().filter(|game| side.is_none_or(|side| side == game.side)).map(|game| game.score).collect();
        if scores.is_empty() {
            "-".into()
        } else {
            format!("{:.1}%", scores.iter().sum::<f64>() * 100.0 / scores.len() as f64)
        }
    };
    let [both, first, second] = [None, Some(SideId::First), Some(SideId::Second)].map(score);
    let time = games.iter().map(|game| game.took).sum::<Duration>().as_secs_f64() / games.len().max(1) as f64;
    let slowest = games.iter().map(|game| game.slowest).max().unwrap_or_default().as_millis();
    println!("{name:20} {:5} {both:>6} {first:>7} {second:>7} {time:7.2} {slowest:7} ms", games.len());
}
