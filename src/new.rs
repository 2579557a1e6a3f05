//! `adelante new`: a scenario file to start from.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use adelante_engine::{Keyed, Library, Scenario, save, spelling, words};
use adelante_platform::find_built_in;
use adelante_platform::open_scenario;
use adelante_platform::read_text_file;
use adelante_quick::{Kind, Request, Size};

use crate::failure::{LONGEST_LINE, Usage};
use crate::opened::is_save;
use crate::{embedded, help, output};

const USUAL_RULES: &str = "sword";

const EXAMPLES: &[(&str, &str)] = &[
    ("A small battle, with comments that explain it", "adelante new ford.ron"),
    ("The same under other rules", "adelante new mission.ron --rules santa-anna"),
    ("A built-in scenario, to change", "adelante new my-alamo.ron --from alamo"),
    ("A quick battle, made up on the spot", "adelante new tonight.ron --random"),
    ("One of a given kind, the same every time", "adelante new raid.ron --random --rules brigade --kind raid --seed 7"),
];

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    /// The file to write, such as my-battle.ron
    file: PathBuf,
    /// Copy this built-in scenario or scenario file, with its comments
    #[arg(long, value_name = "SCENARIO")]
    from: Option<PathBuf>,
    /// The rule set [default: sword, or with --random any]
    #[arg(long, value_name = "RULES", conflicts_with = "from")]
    rules: Option<String>,
    /// Make up a quick battle: a table, two armies and a briefing
    #[arg(long, conflicts_with = "from")]
    random: bool,
    /// meeting, attack, river-crossing, convoy, rearguard, raid or siege [default: any]
    #[arg(long, value_name = "KIND", requires = "random", value_parser = |typed: &str| named::<Kind>("kind", typed))]
    kind: Option<Kind>,
    /// small, medium or large [default: any]
    #[arg(long, value_name = "SIZE", requires = "random", value_parser = |typed: &str| named::<Size>("size", typed))]
    size: Option<Size>,
    /// The same seed and options give the same battle [default: a fresh one]
    #[arg(long, value_name = "N", requires = "random")]
    seed: Option<u64>,
    /// Replace the file if there is one already
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, library: &Library) -> anyhow::Result<()> {
    let text = match &args.from {
        Some(source) => text_of(source, library)?,
        None if args.random => quick_battle(&args, library)?,
        None => {
            let id = library.rule_set(args.rules.as_deref().unwrap_or(USUAL_RULES)).map_err(Usage)?.id();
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

fn named<T: Keyed>(what: &str, typed: &str) -> Result<T, String> {
    let names = T::names();
    let found = spelling::find_name(typed, &names).ok_or_else(|| words::unknown(what, typed, &names))?;
    Ok(T::VARIANTS[found])
}

fn quick_battle(args: &Args, library: &Library) -> anyhow::Result<String> {
    let battles = embedded::quick_battles()?;
    let seed = args.seed.unwrap_or_else(adelante_quick::fresh_seed);
    let request = Request { rules: args.rules.clone(), kind: args.kind, size: args.size, seed };
    let recipe = battles.recipe(library, &request).map_err(Usage)?;
    let scenario = battles.make(library, &recipe).map_err(anyhow::Error::msg)?;
    Ok(format!("// A quick battle, from `adelante new FILE {}`.\n{}", recipe.options(), scenario.to_ron()))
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
    let parsed = read_text_file(source).and_then(|text| Scenario::parse_unchecked(&text).map(|_| text));
    Ok(parsed.map_err(|error| error.in_file(source.display().to_string()))?)
}
