//! `adelante render`: a picture of a scenario's set-up, or of a saved battle's table.

use std::path::PathBuf;

use adelante_art::Style;
use adelante_engine::Library;
use adelante_platform::open_scenario;
use adelante_report::{Error, WIDTHS};
use anyhow::Context;

use crate::embedded::FONTS;
use crate::failure::Usage;
use crate::help;
use crate::opened::{Viewpoint, is_save, open_save};
use crate::output::{format_of, write};

const EXAMPLES: &[(&str, &str)] = &[
    ("A map to set a real table out by", "adelante render agua-nada --out table.svg --plan"),
    ("What Chile knew at the end of turn 3", "adelante render friday.adelante --out turn-3.png --turn 3 --as chile"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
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
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Draw a plain plan from straight above, with exact outlines and bases
    #[arg(long)]
    plan: bool,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX", default_value_t = adelante_report::WIDTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: u32,
}

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
}

/// Writes the picture. Nothing is written unless it could be made.
pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let format = format_of(&args.out, [("svg", Format::Svg), ("png", Format::Png)])?;
    let (record, turn) = if is_save(&args.source) {
        (open_save(&args.source, library)?.record, args.turn)
    } else {
        let battle = library.start(open_scenario(library, &args.source)?, 0)?;
        if args.turn.is_some() {
            anyhow::bail!(Usage("--turn needs a saved battle; a scenario can only be drawn at its set-up".into()));
        }
        (battle.record().clone(), Some(0))
    };
    let viewer = args.viewpoint.viewer(&record)?;
    let mut replay = library.replay(record).with_context(|| args.source.display().to_string())?;
    let view = match turn {
        Some(turn) => adelante_report::end_of_turn(&mut replay, turn, viewer),
        None => replay.view(usize::MAX, viewer).map_err(Error::History),
    };
    let view = view.map_err(|error| match error {
        Error::Turn { .. } => anyhow::Error::from(Usage(error.to_string())),
        _ => error.into(),
    })?;
    let style = if args.plan { Style::Plan } else { Style::Modelled };
    let picture = match format {
        Format::Svg => adelante_report::svg(&view, &FONTS, style, args.width)?.into_bytes(),
        Format::Png => adelante_report::png(&view, &FONTS, style, args.width)?,
    };
    write(&args.out, &picture)
}
