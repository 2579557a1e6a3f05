//! `adelante check`: all that is wrong with some scenario files and saves.

use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};

use adelante_engine::scenario::Excerpt;
use adelante_engine::{Library, Scenario, ScenarioError, words};
use adelante_platform::open_scenario;
use adelante_platform::read_save;
use serde::Serialize;

use crate::failure::LONGEST_LINE;
use crate::help;
use crate::opened::is_save;

const EXAMPLES: &[(&str, &str)] = &[
    ("Find a scenario's mistakes, each with its line", "adelante check ford.ron"),
    ("Go through several files, for a script to read", "adelante check ford.ron friday.adelante --json"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// Built-in scenarios' ids, or the paths of scenario files or saves
    #[arg(value_name = "SCENARIO|SAVE", required = true)]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    file: String,
    ok: bool,
    problems: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    line: Option<usize>,
    column: Option<usize>,
    /// The text at fault.
    text: Option<String>,
    message: String,
    suggestion: Option<String>,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let mut verdicts = Vec::new();
    for path in &args.files {
        let file = path.display().to_string();
        let result = check(path, library);
        // A reader that has gone must not turn a bad file's exit code into a good one's.
        _ = match &result {
            _ if args.json => Ok(()),
            Ok(summary) => writeln!(stdout(), "{}", words::printable(&format!("{file}: ok: {summary}"), LONGEST_LINE)),
            Err(error) => writeln!(stderr(), "{}\n", error.report()),
        };
        verdicts.push(Verdict { file, ok: result.is_ok(), problems: result.err().iter().flat_map(findings).collect() });
    }
    let printed = if args.json { writeln!(stdout(), "{}", serde_json::to_string_pretty(&verdicts)?) } else { Ok(()) };
    let problems: usize = verdicts.iter().map(|verdict| verdict.problems.len()).sum();
    match verdicts.iter().filter(|verdict| !verdict.ok).count() {
        0 => Ok(printed?),
        bad => anyhow::bail!("{} in {}", words::counted(problems, "problem"), words::counted(bad, "file")),
    }
}

/// What a sound file holds, in a few words.
fn check(path: &Path, library: &Library) -> Result<String, ScenarioError> {
    if !is_save(path) {
        return open_scenario(library, path).map(|scenario| summary(&scenario));
    }
    match read_save(path).and_then(|save| library.resume(save.record)) {
        Ok(battle) => Ok(format!("{}, saved in turn {}", summary(battle.scenario()), battle.turn())),
        Err(error) => Err(ScenarioError::from(error.to_string()).in_file(path.display().to_string())),
    }
}

fn summary(scenario: &Scenario) -> String {
    let units = scenario.units().count();
    let turns = words::counted(scenario.turns as usize, "turn");
    format!("{} ({} rules, {units} units, {turns})", scenario.title, scenario.rules)
}

fn findings(error: &ScenarioError) -> impl Iterator<Item = Finding> {
    error.problems().map(|(problem, excerpt)| Finding {
        line: excerpt.map(|excerpt| excerpt.line),
        column: excerpt.map(|excerpt| excerpt.column),
        text: excerpt.map(Excerpt::text).map(str::to_owned),
        message: problem.headline(),
        suggestion: problem.suggestion.clone(),
    })
}
