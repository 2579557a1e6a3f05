//! `adelante check`: all that is wrong with some scenario files and saves.

use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use adelante_engine::scenario::Excerpt;
use adelante_engine::{Library, Save, SaveError, Scenario, ScenarioError, words};
use serde::Serialize;

use crate::opened::is_save;

#[derive(clap::Args)]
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
        let (file, result) = (path.display().to_string(), check(path, library));
        // A reader that has gone must not turn a bad file's exit code into a good one's.
        let _ = match &result {
            _ if args.json => Ok(()),
            Ok(summary) => writeln!(stdout(), "{}", words::printable(&format!("{file}: ok: {summary}"), 1000)),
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
        return library.open(path).map(|scenario| summary(&scenario));
    }
    let opened = || -> Result<(Arc<Scenario>, u32), SaveError> {
        let battle = library.resume(Save::read(path)?.record)?;
        Ok((battle.scenario().clone(), battle.turn()))
    };
    match opened() {
        Ok((scenario, turn)) => Ok(format!("{}, saved in turn {turn}", summary(&scenario))),
        Err(error) => Err(ScenarioError::from(error.to_string()).in_file(path.display().to_string())),
    }
}

fn summary(scenario: &Scenario) -> String {
    let (units, turns) = (scenario.units().count(), words::counted(scenario.turns as usize, "turn"));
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

/// Any command's error, as it is printed. It may quote a file or a path, so it is made safe for a terminal.
pub fn report(error: &anyhow::Error) -> String {
    if let Some(error) = error.downcast_ref::<ScenarioError>() {
        return error.report();
    }
    let lines: Vec<String> = format!("error: {error:#}").lines().map(|line| words::printable(line, 2000)).collect();
    lines.join("\n")
}
