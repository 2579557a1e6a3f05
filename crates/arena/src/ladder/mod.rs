//! How one kind of player scores against another, from both sides, on quick battles or the built-in ones.

mod game;
mod looks;
mod table;

use std::path::PathBuf;
use std::sync::Arc;

use adelante_ai::{Judgement, Level, Trick};
use adelante_engine::{Keyed, Scenario, SideId};
use adelante_quick::{Kind, Request, Size};
use anyhow::Context;
use game::{Contestant, Game, Match};
use rayon::prelude::*;

use crate::anchor::Anchor;
use crate::checkout::Checkout;

/// Each with its quick battles under each rule set.
const RUNGS: [(&str, u64); 9] = [
    ("normal:anchor", 250),
    ("hard:anchor", 50),
    ("hard:normal", 50),
    ("normal:easy", 50),
    ("normal:rush", 25),
    ("normal:shell", 25),
    ("normal:hoard", 25),
    ("normal:dash", 25),
    ("normal:idle", 50),
];

#[derive(clap::Args)]
pub struct Args {
    /// Pairings such as `normal:rush`: a level, `anchor`, `shell`, `hoard` or `dash` on each side [default: the whole ladder]
    rungs: Vec<String>,
    /// The `arena` of the commit to measure against, whose `hard` is `anchor`
    #[arg(long)]
    anchor: Option<PathBuf>,
    /// Battles under each rule set, or seeds for each built-in one. Each is fought from both sides
    #[arg(long)]
    battles: Option<u64>,
    /// Plays the built-in battles in place of quick ones
    #[arg(long)]
    built_in: bool,
    /// Only these built-in battles
    #[arg(long, value_delimiter = ',', requires = "built_in")]
    only: Vec<String>,
    /// Only these rule sets
    #[arg(long, value_delimiter = ',')]
    rules: Vec<String>,
    /// Only this kind of quick battle
    #[arg(long)]
    kind: Option<String>,
    /// Only this size
    #[arg(long)]
    size: Option<String>,
    /// Gives a row to each kind of quick battle
    #[arg(long)]
    by_kind: bool,
    /// The first seed. Training uses none below 2^32
    #[arg(long, default_value_t = 20_000)]
    seed: u64,
    /// Prints each game, with the computer's reasons
    #[arg(long)]
    verbose: bool,
}

/// A battle to be fought from both sides.
struct Fixture {
    row: String,
    scenario: Arc<Scenario>,
    seed: u64,
}

pub fn run(checkout: &Checkout, args: &Args) -> anyhow::Result<()> {
    let asked_for: Vec<(&str, u64)> = args.rungs.iter().map(|rung| (rung.as_str(), 25)).collect();
    for (rung, battles) in if asked_for.is_empty() { RUNGS.into() } else { asked_for } {
        let (scorer, other) = rung.split_once(':').context("write a rung as normal:rush")?;
        let contestants = [contestant(scorer)?, contestant(other)?];
        let battles = args.battles.unwrap_or(if args.built_in { battles.div_ceil(10) } else { battles });
        table::print_heading(&format!("{scorer} against {other}"));
        let mut all = Vec::new();
        for rules in checkout.rule_sets(&args.rules)? {
            let judgement = Arc::new(checkout.judgement(rules)?);
            let fixtures = fixtures(checkout, args, rules, battles)?;
            let play = |fixture| play(checkout, args, fixture, contestants, &judgement);
            let games: Vec<Vec<Game>> = fixtures.par_iter().with_max_len(1).map(play).collect::<Result<_, _>>()?;
            let rows: Vec<(&str, &Game)> =
                fixtures.iter().zip(&games).flat_map(|(it, games)| games.iter().map(|game| (&*it.row, game))).collect();
            table::print_rows(&rows);
            if args.by_kind {
                table::print_row(rules, &Vec::from_iter(games.iter().flatten()));
            }
            all.extend(games.into_iter().flatten());
        }
        table::print_row("all", &Vec::from_iter(&all));
    }
    Ok(())
}

fn contestant(name: &str) -> anyhow::Result<Contestant> {
    Ok(match name {
        "anchor" => Contestant::Anchor,
        "shell" => Contestant::Trick(Trick::Shell),
        "hoard" => Contestant::Trick(Trick::Hoard),
        "dash" => Contestant::Trick(Trick::Dash),
        _ => Contestant::Level(Level::ALL.into_iter().find(|it| it.id() == name).context(format!("who is {name}?"))?),
    })
}

fn fixtures(checkout: &Checkout, args: &Args, rules: &str, battles: u64) -> anyhow::Result<Vec<Fixture>> {
    let seeds = args.seed..args.seed + battles;
    if args.built_in {
        let mut fixtures = Vec::new();
        for battle in checkout.library.scenarios.iter().filter(|battle| battle.scenario.rules == rules) {
            let seeds = seeds.clone().filter(|_| args.only.is_empty() || args.only.contains(&battle.id));
            fixtures.extend(seeds.map(|seed| Fixture {
                row: battle.id.clone(),
                scenario: battle.scenario.clone(),
                seed,
            }));
        }
        return Ok(fixtures);
    }
    let kind = args.kind.as_deref().map(|kind| Kind::named("kind", kind)).transpose();
    let size = args.size.as_deref().map(|size| Size::named("size", size)).transpose();
    let (Ok(kind), Ok(size)) = (kind, size) else { anyhow::bail!("`adelante new --help` lists the kinds and sizes") };
    let make = |seed| {
        let (recipe, scenario) = checkout.sketch(&Request { rules: Some(rules.into()), kind, size, seed })?;
        let row = if args.by_kind { format!("  {}", recipe.kind.name()) } else { rules.into() };
        Ok(Fixture { row, scenario: Arc::new(scenario), seed })
    };
    seeds.into_par_iter().map(make).collect()
}

/// From both sides; but only as the attacker against `idle`, and just once against itself.
fn play(
    checkout: &Checkout,
    args: &Args,
    fixture: &Fixture,
    contestants: [Contestant; 2],
    judgement: &Arc<Judgement>,
) -> anyhow::Result<Vec<Game>> {
    let Fixture { scenario, seed, .. } = fixture;
    let mut anchor = None;
    if contestants.contains(&Contestant::Anchor) {
        anchor = Some(Anchor::launch(args.anchor.as_ref().context("give --anchor, or use scripts/ladder")?)?);
    }
    let attacker = attacker_of(scenario);
    let is_one_way = contestants[1] == Contestant::Level(Level::Idle) || contestants[0] == contestants[1];
    let mut games = Vec::new();
    for side in [attacker, attacker.enemy()].into_iter().take(if is_one_way { 1 } else { 2 }) {
        let game = Match { scenario, seed: *seed, side, contestants, judgement, is_verbose: args.verbose };
        let game = game.play(&checkout.library, anchor.as_mut(), side == attacker);
        games.push(game.with_context(|| format!("{}, seed {seed}", scenario.title))?);
    }
    Ok(games)
}

/// The side that makes the running, or the first if both must.
pub fn attacker_of(scenario: &Scenario) -> SideId {
    let Some(victory) = &scenario.victory else { return SideId::First };
    let by_default = victory.otherwise.as_ref().and_then(|side| scenario.side_named(side).ok()).map(SideId::enemy);
    scenario.side_named(&victory.attacker).ok().or(by_default).unwrap_or(SideId::First)
}
