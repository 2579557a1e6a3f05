//! `adelante report`: a saved battle as a web page or an animation.

use std::path::PathBuf;

use adelante_engine::Library;
use adelante_platform::read_text_file;
use adelante_report::{GIF_WIDTH, GIF_WIDTHS, Telling};
use anyhow::Context;

use crate::embedded::FONTS;
use crate::failure::Usage;
use crate::help;
use crate::opened::{Viewpoint, open_save};
use crate::output::{format_of, write};

const EXAMPLES: &[(&str, &str)] = &[
    ("A web page under your own title", "adelante report friday.adelante --out friday.html --title Ambush"),
    ("A small animation of what Chile saw", "adelante report friday.adelante --out friday.gif --width 480 --as chile"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// A saved battle
    save: PathBuf,
    /// The file to write, ending in .html or .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// A GIF's width in pixels [default: 880]
    #[arg(long, value_name = "PX")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*GIF_WIDTHS.start())..=i64::from(*GIF_WIDTHS.end())))]
    width: Option<u32>,
    /// Your own title, in place of the scenario's
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A text file with your own words, for the head of a web page
    #[arg(long, value_name = "FILE")]
    notes: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Format {
    Html,
    Gif,
}

/// Writes the report. Nothing is written unless it could be made.
pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let format = format_of(&args.out, [("html", Format::Html), ("gif", Format::Gif)])?;
    if let (Format::Html, Some(_)) = (format, args.width) {
        anyhow::bail!(Usage("--width is for a .gif; a web page fits itself to its window".into()));
    }
    if let (Format::Gif, Some(_)) = (format, &args.notes) {
        anyhow::bail!(Usage("--notes is for a .html; an animation has no room for them".into()));
    }
    let notes = match &args.notes {
        Some(file) => read_text_file(file).with_context(|| file.display().to_string())?,
        None => String::new(),
    };
    let telling = Telling { judge: adelante_ai::chance_of_winning, title: args.title.unwrap_or_default(), notes };
    let record = open_save(&args.save, library)?.record;
    let viewer = args.viewpoint.viewer(&record)?;
    let mut replay = library.replay(record).with_context(|| args.save.display().to_string())?;
    let bytes = match format {
        Format::Html => adelante_report::html(&mut replay, viewer, &FONTS, &telling)?.into_bytes(),
        Format::Gif => adelante_report::gif(&mut replay, viewer, &FONTS, &telling, args.width.unwrap_or(GIF_WIDTH))?,
    };
    write(&args.out, &bytes)
}
