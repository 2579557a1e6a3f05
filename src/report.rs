//! `adelante report`: a saved battle as a web page.

use std::path::PathBuf;

use adelante_engine::Library;

use crate::embedded::FONTS;
use crate::opened::{open_save, viewer};

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let record = open_save(&args.save, library)?.record;
    let viewer = viewer(&record, None)?;
    let page = adelante_report::html(&mut library.replay(record)?, viewer, &FONTS)?;
    Ok(adelante_engine::save::write_atomically(&args.out, page.as_bytes())?)
}
