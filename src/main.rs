//! Adelante's command line. Each subcommand has a file of its own.

mod check;
mod completions;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod edit;
mod embedded;
mod failure;
mod help;
mod join;
mod list;
mod new;
mod odds;
mod opened;
mod output;
#[cfg(feature = "window")]
mod play;
mod render;
mod replay;
mod report;
mod seats;
mod serve;
#[cfg(unix)]
mod signals;
mod simulate;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &[(&str, &str)] = &[
    #[cfg(feature = "window")]
    ("Choose a battle in the window", "adelante"),
    #[cfg(feature = "window")]
    ("Learn the game in a small battle", "adelante play first-volley"),
    ("Find out whether a scenario is fair", "adelante simulate agua-nada"),
    ("Work out a shot at a real table", "adelante odds sword armour target=side with=heavier"),
];

/// A table, armies, an opponent and an umpire for printed wargame rules.
///
/// With no command, it opens the window at the scenario picker. Each command's --help has examples of its own.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = help::examples(EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Show a failure in a window, as there is no terminal to print it to. The desktop's menu entries give it
    #[cfg(feature = "window")]
    #[arg(long, hide = true)]
    desktop: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a battle
    #[cfg(feature = "window")]
    Play(play::Args),
    /// Open the scenario editor
    #[cfg(feature = "window")]
    Edit(edit::Args),
    /// Hold battles for players who join by link
    Serve(serve::Args),
    /// Take a seat at a battle by its link
    Join(join::Args),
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
    /// Print a script that lets a shell complete these commands
    Completions(completions::Args),
}

#[cfg(feature = "window")]
impl Command {
    fn needs_window(&self) -> bool {
        match self {
            Self::Play(_) | Self::Edit(_) => true,
            Self::Join(args) => args.needs_window(),
            _ => false,
        }
    }
}

fn main() -> ExitCode {
    start(Cli::parse()).map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn start(cli: Cli) -> anyhow::Result<()> {
    #[cfg(feature = "window")]
    if cli.command.as_ref().is_none_or(Command::needs_window) {
        #[cfg(all(unix, not(target_os = "macos")))]
        desktop::prefer_xwayland();
        #[cfg(windows)]
        if cli.command.is_none() && !cli.desktop && desktop::start_without_console() {
            return Ok(());
        }
        if cli.desktop || desktop::is_unheard() {
            return desktop::showing_failure(|| run(cli));
        }
    }
    run(cli)
}

fn run(cli: Cli) -> anyhow::Result<()> {
    #[cfg(unix)]
    signals::finish_files_before_ending();
    let library = embedded::library()?;
    match cli.command {
        #[cfg(feature = "window")]
        None => window::open(library, None),
        #[cfg(not(feature = "window"))]
        None => Err(failure::Usage("this build has no window; `adelante --help` lists its commands".into()).into()),
        #[cfg(feature = "window")]
        Some(Command::Play(args)) => play::run(args, library),
        #[cfg(feature = "window")]
        Some(Command::Edit(args)) => edit::run(args, library),
        Some(Command::Serve(args)) => serve::run(args, library),
        Some(Command::Join(args)) => join::run(args, library),
        Some(Command::List(args)) => list::run(args, &library),
        Some(Command::Simulate(args)) => simulate::run(args, &library),
        Some(Command::Replay(args)) => replay::run(args, &library),
        Some(Command::Report(args)) => report::run(args, &library),
        Some(Command::Render(args)) => render::run(args, &library),
        Some(Command::New(args)) => new::run(args, &library),
        Some(Command::Check(args)) => check::run(args, &library),
        Some(Command::Odds(args)) => odds::run(args, &library),
        Some(Command::Completions(args)) => completions::run(args, Cli::command(), &library),
    }
}
