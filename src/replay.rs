//! `adelante replay`: a saved battle's log, as text.

use std::io::{Write, stdout};
use std::path::PathBuf;

use adelante_engine::Library;

use crate::help;
use crate::opened::{Viewpoint, open_save};

const EXAMPLES: &[(&str, &str)] = &[
    ("Read every order and roll", "adelante replay friday.adelante"),
    ("Keep what Chile saw", "adelante replay friday.adelante --as chile > chile.txt"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    #[command(flatten)]
    viewpoint: Viewpoint,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let record = open_save(&args.save, library)?.record;
    Ok(stdout().write_all(adelante_report::log(&record, args.viewpoint.viewer(&record)?).as_bytes())?)
}
