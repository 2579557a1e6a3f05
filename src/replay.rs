//! `adelante replay`: a saved battle's log, as text.

use std::io::{Write, stdout};
use std::path::PathBuf;

use adelante_engine::Library;

use crate::opened::{open_save, viewer};

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    /// Only what this side saw [default: what both sides saw; everything, once the battle is over]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let record = open_save(&args.save, library)?.record;
    Ok(stdout().write_all(adelante_report::log(&record, viewer(&record, args.side.as_deref())?).as_bytes())?)
}
