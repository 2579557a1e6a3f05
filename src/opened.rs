//! Opening a save that the command line names, and choosing whose view of it to show.

use std::path::Path;

use adelante_engine::{Library, Record, Save, Viewer};
use adelante_platform::find_built_in;
use adelante_platform::read_save;
use anyhow::Context;

use crate::failure::Usage;

/// `--as SIDE`: through whose eyes a battle is seen.
#[derive(clap::Args)]
pub struct Viewpoint {
    /// Show only what this side knows [default: what both know, or everything once the battle is over]
    #[arg(long = "as", value_name = "SIDE")]
    side: Option<String>,
}

impl Viewpoint {
    pub fn viewer(&self, record: &Record) -> Result<Viewer, Usage> {
        let named = |id| record.scenario().side_named(id).map(Viewer::Side).map_err(Usage);
        self.side.as_deref().map_or(Ok(record.spectator()), named)
    }
}

/// Whether a path is a save rather than a scenario. A pipe is not looked into, as that would use up its first bytes.
pub fn is_save(path: &Path) -> bool {
    (path.is_file() || !path.exists()) && adelante_platform::is_save(path)
}

/// Reads a save, and checks that this program has its rules.
pub fn open_save(path: &Path, library: &Library) -> anyhow::Result<Save> {
    if !path.exists()
        && let Some(built_in) = find_built_in(library, path)
    {
        let advice =
            format!("`adelante simulate {} --games 1 --save-dir .` fights it and saves the battle", built_in.id);
        anyhow::bail!("{}: it is a scenario, not a save; {advice}", path.display());
    }
    let save = read_save(path).with_context(|| path.display().to_string())?;
    library
        .rule_set(&save.record.scenario().rules)
        .map_err(anyhow::Error::msg)
        .with_context(|| path.display().to_string())?;
    Ok(save)
}
