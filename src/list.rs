//! `adelante list`: the built-in scenarios.

use std::io::{Write, stdout};

use adelante_engine::{Library, SideId};
use serde::Serialize;

use crate::help;

const EXAMPLES: &[(&str, &str)] = &[
    ("See each scenario's id, rules and sides", "adelante list"),
    ("The same, for a script to read", "adelante list --json"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    title: &'a str,
    rules: &'a str,
    sides: [&'a str; 2],
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let entries = library.scenarios.iter().map(|built_in| {
        let scenario = &built_in.scenario;
        let sides = SideId::BOTH.map(|side| scenario.side(side).id.as_str());
        Entry { id: &built_in.id, title: &scenario.title, rules: &scenario.rules, sides }
    });
    let entries: Vec<Entry> = entries.collect();
    if args.json {
        return Ok(writeln!(stdout(), "{}", serde_json::to_string_pretty(&entries)?)?);
    }
    let width = entries.iter().map(|entry| entry.id.len()).max().unwrap_or(0);
    for Entry { id, title, rules, sides: [first, second] } in entries {
        writeln!(stdout(), "{id:width$}  {title} ({rules} rules; {first} against {second})")?;
    }
    Ok(())
}
