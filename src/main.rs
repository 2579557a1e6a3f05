//! Adelante's command line. Each subcommand has a file of its own.

mod check;
#[cfg(feature = "window")]
mod edit;
mod embedded;
mod list;
mod new;
mod odds;
mod opened;
#[cfg(feature = "window")]
mod play;
mod render;
mod replay;
mod report;
mod seats;
mod simulate;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A table, armies, an opponent and an umpire for printed wargame rules.
///
/// With no command, it opens the window at the scenario picker.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a battle
    #[cfg(feature = "window")]
    Play(play::Args),
    /// Open the scenario editor
    #[cfg(feature = "window")]
    Edit(edit::Args),
    /// List the built-in scenarios
    List(list::Args),
    /// Let the computer fight a scenario many times
    Simulate(simulate::Args),
    /// Print a saved battle's log
    Replay(replay::Args),
    /// Write a saved battle up as a web page, or animate it
    Report(report::Args),
    /// Draw a scenario's or a saved battle's table as a picture
    Render(render::Args),
    /// Write a scenario file to start from
    New(new::Args),
    /// Say what is wrong with scenario files or saves
    Check(check::Args),
    /// Work out a roll for a game on a real table
    Odds(odds::Args),
}

/// A mistake in the command line that only shows once the scenario or the rules are known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("{}", check::report(&error));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let library = embedded::library()?;
    match cli.command {
        #[cfg(feature = "window")]
        None => play::pick(library),
        #[cfg(not(feature = "window"))]
        None => Err(Usage("this build has no window; `adelante --help` lists its commands".into()).into()),
        #[cfg(feature = "window")]
        Some(Command::Play(args)) => play::run(args, library),
        #[cfg(feature = "window")]
        Some(Command::Edit(args)) => edit::run(args, library),
        Some(Command::List(args)) => list::run(args, &library),
        Some(Command::Simulate(args)) => simulate::run(args, &library),
        Some(Command::Replay(args)) => replay::run(args, &library),
        Some(Command::Report(args)) => report::run(args, &library),
        Some(Command::Render(args)) => render::run(args, &library),
        Some(Command::New(args)) => new::run(args, &library),
        Some(Command::Check(args)) => check::run(args, &library),
        Some(Command::Odds(args)) => odds::run(args, &library),
    }
}
