//! Opening a save that the command line names.

use std::path::Path;

use adelante_engine::{Library, Record, Save, Viewer};
use anyhow::Context;

use crate::Usage;

/// Reads a save, and checks that this program has its rules.
pub fn open_save(path: &Path, library: &Library) -> anyhow::Result<Save> {
    let save = Save::read(path).with_context(|| path.display().to_string())?;
    library
        .rule_set(&save.record.scenario().rules)
        .map_err(anyhow::Error::msg)
        .with_context(|| path.display().to_string())?;
    Ok(save)
}

/// The side that `--as` names, or else a spectator, who sees secrets only once the battle is over.
pub fn viewer(record: &Record, side: Option<&str>) -> Result<Viewer, Usage> {
    side.map_or(Ok(record.spectator()), |id| record.scenario().side_named(id).map(Viewer::Side).map_err(Usage))
}
