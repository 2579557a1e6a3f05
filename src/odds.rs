//! `adelante odds`: the referee's arithmetic, for people at a real table.

use std::io::{Write, stdout};

use adelante_engine::odds::{OddsTable, Query, Working};
use adelante_engine::{Library, spelling, words};
use serde::Serialize;

use crate::failure::Usage;
use crate::help;

/// A great pool has hundreds of results that will never be seen, so those rarer than this are left out.
const RAREST_SHOWN: f64 = 0.0005;

const EXAMPLES: &[(&str, &str)] = &[
    ("See a rule set's rolls and their keys", "adelante odds sword"),
    ("A gun fires on an armoured car's side", "adelante odds sword armour target=side with=heavier"),
    ("A volley at long range", "adelante odds santa-anna fire weapon=musket firers=18 range=30 with=aimed"),
    ("Only the dice and the chance, for a script", "adelante odds brigade fire poh=40 --json"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// The rule set: sword, santa-anna, mexican-war or brigade
    rules: String,
    /// The roll to work out [default: list the rolls and their keys]
    roll: Option<String>,
    /// The facts, such as target=front with=cover,target-moved
    #[arg(value_name = "KEY=VALUE")]
    facts: Vec<String>,
    /// Print JSON
    #[arg(long, requires = "roll")]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    dice: u32,
    chance: f64,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let tables = library.rule_set(&args.rules).map_err(Usage)?.odds_tables();
    let Some(roll) = &args.roll else { return Ok(list(&tables)?) };
    let rolls: Vec<&str> = tables.iter().map(|table| table.name()).collect();
    let found = spelling::find_word(roll, &rolls).ok_or_else(|| Usage(words::unknown("roll", roll, &rolls)))?;
    let table = &tables[found];
    let working = Query::parse(table.as_ref(), &args.facts).and_then(|query| table.work_out(&query)).map_err(Usage)?;
    if args.json {
        let answer = Answer { dice: working.dice, chance: working.preview.odds.map_or(0.0, |odds| odds.chance) };
        return Ok(writeln!(stdout(), "{}", serde_json::to_string_pretty(&answer)?)?);
    }
    Ok(show(&working)?)
}

fn list(tables: &[Box<dyn OddsTable + '_>]) -> std::io::Result<()> {
    for table in tables {
        writeln!(stdout(), "{}: {}", table.name(), table.about())?;
        for key in table.keys() {
            writeln!(stdout(), "  {}=  {}", key.name, key.about)?;
        }
    }
    Ok(())
}

fn show(Working { preview, .. }: &Working) -> std::io::Result<()> {
    let mut rows: Vec<(String, String)> =
        preview.lines.iter().map(|line| (line.label.clone(), line.value.clone())).collect();
    if let Some(distribution) = &preview.distribution {
        let counts = distribution.chances.iter().enumerate().filter(|(_, chance)| **chance >= RAREST_SHOWN);
        rows.extend(counts.map(|(count, chance)| (words::counted(count, distribution.noun), words::percent(*chance))));
    }
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    writeln!(stdout(), "{}", preview.headline)?;
    rows.iter().try_for_each(|(label, value)| writeln!(stdout(), "  {label:width$}  {value}"))
}
