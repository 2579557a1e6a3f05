//! How even quick battles are, and whether the 1846 rules bear out what their authors say of them.

use std::sync::Arc;
use std::time::Duration;

use adelante_ai::Level;
use adelante_engine::{Keyed, Scenario, SideId, Viewer};
use adelante_mexican_war::MexicanWar;
use adelante_quick::{Kind, Request, Size, Unlevelled};
use cpu_time::ThreadTime;
use rayon::prelude::*;
use strum::VariantArray;

use crate::checkout::Checkout;
use crate::ladder::attacker_of;

const FAIR: std::ops::RangeInclusive<f64> = 0.3..=0.7;
/// The Mexican side's id in the quick battles' lists.
const MEXICO: &str = "mexico";
/// A table is used only if its armies are within this share of the odds wanted.
const NEAR_THE_ODDS: f64 = 0.08;

#[derive(clap::Args)]
pub struct Args {
    /// Only these rule sets
    #[arg(long, value_delimiter = ',')]
    rules: Vec<String>,
    /// Battles of each kind under each rule set; or, with --authors, tables tried for each role
    #[arg(long, default_value_t = 2)]
    battles: u64,
    /// Games of each battle
    #[arg(long, default_value_t = 30)]
    games: u64,
    /// Instead, Mexico's wins under `mexican-war` when attacking at 3:1 and defending at 2:1, in figures
    #[arg(long)]
    authors: bool,
    /// The first seed
    #[arg(long, default_value_t = 5000)]
    seed: u64,
}

pub fn run(checkout: &Checkout, args: &Args) -> anyhow::Result<()> {
    if args.authors {
        return authors_figure(checkout, args);
    }
    let mut all = Vec::new();
    let mut times = Vec::new();
    for rules in checkout.rule_sets(&args.rules)? {
        for (&kind, first_seed) in Kind::VARIANTS.iter().zip((args.seed..).step_by(args.battles as usize)) {
            let play = |seed| {
                let start = ThreadTime::now();
                let request = Request { rules: Some(rules.into()), kind: Some(kind), size: None, seed };
                let scenario = checkout.quick_battle(&request)?;
                let took = start.elapsed();
                anyhow::Ok((share_won(checkout, attacker_of(&scenario), scenario, args.games)?, took))
            };
            let seeds = (first_seed..first_seed + args.battles).into_par_iter();
            let (shares, took): (Vec<f64>, Vec<Duration>) = seeds.map(play).collect::<Result<_, _>>()?;
            times.extend(took);
            let percents: Vec<String> = shares.iter().map(|share| format!("{:3.0}%", share * 100.0)).collect();
            let mean = shares.iter().sum::<f64>() * 100.0 / shares.len().max(1) as f64;
            println!("{rules:12} {:15} mean {mean:3.0}%: {}", kind.name(), percents.join(" "));
            all.extend(shares);
        }
    }
    let fair = all.iter().filter(|share| FAIR.contains(share)).count();
    println!("The attacker won 30% to 70% of the games in {fair} of {} battles.", all.len());
    let usual = times.iter().sum::<Duration>() / times.len().max(1) as u32;
    println!("Making one took {usual:.1?} on average, and {:.1?} at most.", times.iter().max().unwrap_or(&usual));
    Ok(())
}

fn share_won(checkout: &Checkout, side: SideId, scenario: Scenario, games: u64) -> anyhow::Result<f64> {
    let scenario = Arc::new(scenario);
    let play = |seed| {
        let mut battle = checkout.library.start(scenario.clone(), seed)?;
        let mut players = SideId::BOTH.map(|side| Level::Normal.player(&battle, side, seed));
        anyhow::Ok(battle.play_out(&mut players)?.score_for(side))
    };
    let scores: Vec<f64> = (0..games).into_par_iter().map(play).collect::<Result<_, _>>()?;
    Ok(scores.iter().sum::<f64>() / games as f64)
}

fn authors_figure(checkout: &Checkout, args: &Args) -> anyhow::Result<()> {
    for (role, is_attacking, odds) in [("attacking", true, 3.0), ("defending", false, 2.0)] {
        let play = |seed| -> anyhow::Result<Option<f64>> {
            let Some((scenario, mexico)) = table_at_odds(checkout, seed, is_attacking, odds)? else { return Ok(None) };
            Ok(Some(share_won(checkout, mexico, scenario, args.games)?))
        };
        let tables = (args.seed..args.seed + args.battles).into_par_iter().map(play).collect::<Result<Vec<_>, _>>()?;
        let shares: Vec<f64> = tables.into_iter().flatten().collect();
        let percent = shares.iter().sum::<f64>() * 100.0 / shares.len().max(1) as f64;
        println!("Mexico, {role} at {odds}:1, won {percent:.0}% over {} tables.", shares.len());
    }
    Ok(())
}

/// An attack, and Mexico's side in it. `None` if the lots give Mexico the other role, or whole units cannot make the odds.
fn table_at_odds(
    checkout: &Checkout,
    seed: u64,
    is_attacking: bool,
    odds: f64,
) -> anyhow::Result<Option<(Scenario, SideId)>> {
    const TRIES: usize = 6;
    let request =
        Request { rules: Some(MexicanWar::ID.into()), kind: Some(Kind::Attack), size: Some(Size::Medium), seed };
    let mut handicap = 1.0;
    for _ in 0..TRIES {
        let Ok((_, Unlevelled { scenario, runner })) = checkout.unlevelled(&request, handicap) else { break };
        let mexico = scenario.side_named(MEXICO).map_err(anyhow::Error::msg)?;
        if (mexico == runner) != is_attacking {
            break;
        }
        let view = checkout.library.start(Arc::new(scenario.clone()), 0)?.view_without_choices(Viewer::Umpire);
        let short_by = odds * f64::from(view.strength(mexico.enemy())) / f64::from(view.strength(mexico));
        if (short_by - 1.0).abs() < NEAR_THE_ODDS {
            return Ok(Some((scenario, mexico)));
        }
        handicap *= if is_attacking { short_by } else { 1.0 / short_by };
    }
    Ok(None)
}
