//! `adelante render`: a picture of a scenario's set-up, or of a saved battle's table.

use std::path::{Path, PathBuf};

use adelante_engine::Library;
use adelante_engine::save::write_atomically;
use adelante_report::{Error, WIDTHS};
use anyhow::Context;

use crate::Usage;
use crate::embedded::FONTS;
use crate::opened::{is_save, open_save, viewer};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file or a save
    #[arg(value_name = "SCENARIO|SAVE")]
    source: PathBuf,
    /// The picture to write, ending in .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show a save at the end of this turn, not as it stands. Turn 0 is the set-up
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Show what this side knows. Without it: what both know, or everything once the battle is over
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX", default_value_t = 1600)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: u32,
}

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
}

/// Which of two formats the name of `--out` asks for.
pub fn format_of<F: Copy>(out: &Path, formats: [(&str, F); 2]) -> Result<F, Usage> {
    let found = formats.iter().find(|(ending, _)| out.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)));
    let [(one, _), (other, _)] = formats;
    let refusal = || Usage(format!("--out must end in .{one} or .{other}, and \"{}\" does not", out.display()));
    found.map(|(_, format)| *format).ok_or_else(refusal)
}

pub fn write(out: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(out, bytes).with_context(|| format!("cannot write {}", out.display()))
}

/// Writes the picture. Nothing is written unless it could be made.
pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let format = format_of(&args.out, [("svg", Format::Svg), ("png", Format::Png)])?;
    let (record, turn) = if is_save(&args.source) {
        (open_save(&args.source, library)?.record, args.turn)
    } else {
        let battle = library.start(library.open(&args.source)?, 0)?;
        if args.turn.is_some() {
            return Err(Usage("--turn needs a saved battle; a scenario can only be drawn at its set-up".into()).into());
        }
        (battle.record().clone(), Some(0))
    };
    let viewer = viewer(&record, args.side.as_deref())?;
    let mut replay = library.replay(record).with_context(|| args.source.display().to_string())?;
    let view = match turn {
        Some(turn) => adelante_report::end_of_turn(&mut replay, turn, viewer),
        None => replay.view(usize::MAX, viewer).map_err(Error::History),
    };
    let view = view.map_err(|error| match error {
        Error::Turn { .. } => anyhow::Error::from(Usage(error.to_string())),
        _ => error.into(),
    })?;
    let picture = match format {
        Format::Svg => adelante_report::svg(&view, &FONTS, args.width)?.into_bytes(),
        Format::Png => adelante_report::png(&view, &FONTS, args.width)?,
    };
    write(&args.out, &picture)
}
