//! `adelante new`: a scenario file to start from.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use adelante_engine::{Library, Scenario, save, words};
use adelante_platform::find_built_in;
use adelante_platform::open_scenario;
use adelante_platform::read_scenario_text;

use crate::failure::{LONGEST_LINE, Usage};
use crate::opened::is_save;
use crate::{embedded, help, output};

const EXAMPLES: &[(&str, &str)] = &[
    ("A small battle, with comments that explain it", "adelante new ford.ron"),
    ("The same under other rules", "adelante new mission.ron --rules santa-anna"),
    ("A built-in scenario, to change", "adelante new my-alamo.ron --from alamo"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// The file to write, such as my-battle.ron
    file: PathBuf,
    /// Copy this built-in scenario or scenario file, with its comments
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
    /// The rule set of the small battle that is written without --from
    #[arg(long, value_name = "RULES", default_value = "sword", conflicts_with = "from")]
    rules: String,
    /// Replace the file if there is one already
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let text = match &args.from {
        Some(source) => text_of(source, library)?,
        None => {
            let id = library.rule_set(&args.rules).map_err(Usage)?.id();
            embedded::starter(id).ok_or_else(|| Usage(format!("the {id} rules have no starter; use --from")))?.into()
        }
    };
    let name = words::printable(&args.file.display().to_string(), LONGEST_LINE);
    if args.file.is_file() && !args.force {
        anyhow::bail!("{name} is there already; choose another name, or replace it with --force");
    }
    if output::ends_in(&args.file, save::EXTENSION) {
        anyhow::bail!(Usage(format!("{name} would be taken for a save; end its name in .ron")));
    }
    output::write(&args.file, text.as_bytes())?;
    Ok(writeln!(
        stdout(),
        "Wrote {name}. Change it with `adelante edit` or any text editor; `adelante check` finds mistakes."
    )?)
}

/// A file need only parse: a copy is a good place to mend the rest.
fn text_of(source: &Path, library: &Library) -> anyhow::Result<String> {
    if let Some(text) = find_built_in(library, source).and_then(|built_in| embedded::scenario_text(&built_in.id)) {
        return Ok(text.into());
    }
    if is_save(source) {
        anyhow::bail!("{}: it is a save, and --from takes a scenario", source.display());
    }
    if !source.exists() {
        // For its suggestion of the nearest built-in id.
        open_scenario(library, source)?;
    }
    let parsed = read_scenario_text(source).and_then(|text| Scenario::parse_unchecked(&text).map(|_| text));
    Ok(parsed.map_err(|error| error.in_file(source.display().to_string()))?)
}
