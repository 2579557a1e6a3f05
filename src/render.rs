//! `adelante render`: a picture of a scenario's table.

use std::path::{Path, PathBuf};

use adelante_engine::{Library, Viewer};
use adelante_report::WIDTHS;
use anyhow::Context;

use crate::Usage;
use crate::embedded::FONTS;

/// Draw a scenario's table as a picture
#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario's id, or the path of a scenario file
    scenario: PathBuf,
    /// The picture to write, ending in .svg or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show this side's secrets too, not only what both sides know
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX", default_value_t = 1600)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: u32,
}

enum Format {
    Svg,
    Png,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Usage> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            _ => Err(Usage(format!("--out must end in .svg or .png, and \"{}\" does not", path.display()))),
        }
    }
}

/// Writes the picture. Nothing is written unless it could be made.
pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let format = Format::of(&args.out)?;
    let scenario = library.open(&args.scenario)?;
    let side = args.side.map(|id| scenario.side_named(&id)).transpose().map_err(Usage)?;
    let view = library.start(scenario, 0)?.view(side.map_or(Viewer::Public, Viewer::Side));
    let picture = match format {
        Format::Svg => adelante_report::svg(&view, &FONTS, args.width)?.into_bytes(),
        Format::Png => adelante_report::png(&view, &FONTS, args.width)?,
    };
    std::fs::write(&args.out, picture).with_context(|| format!("cannot write {}", args.out.display()))
}
