//! `adelante replay`: a saved battle's log, as text or as JSON.

use std::io::{Write, stdout};
use std::path::PathBuf;

use adelante_engine::Library;
use anyhow::Context;

use crate::help;
use crate::opened::{Viewpoint, open_save};

const EXAMPLES: &[(&str, &str)] = &[
    ("Read every order and roll", "adelante replay friday.adelante"),
    ("Keep what Chile saw", "adelante replay friday.adelante --as chile > chile.txt"),
    ("Give a script every event and position", "adelante replay friday.adelante --json"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Print a line of JSON for each step, with its events and every unit on the table
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let record = open_save(&args.save, library)?.record;
    let viewer = args.viewpoint.viewer(&record)?;
    let text = if args.json {
        let mut replay = library.replay(record).with_context(|| args.save.display().to_string())?;
        adelante_report::json_lines(&mut replay, viewer)?
    } else {
        adelante_report::log(&record, viewer)
    };
    Ok(stdout().write_all(text.as_bytes())?)
}
