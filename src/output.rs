//! Writing a file that the command line names.

use std::path::Path;

use adelante_platform::files;
use anyhow::Context;

use crate::failure::Usage;

pub fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Which of two formats the name of `--out` asks for.
pub fn format_of<F: Copy>(out: &Path, formats: [(&str, F); 2]) -> Result<F, Usage> {
    let [(one, _), (other, _)] = formats;
    let refusal = || Usage(format!("--out must end in .{one} or .{other}, and \"{}\" does not", out.display()));
    formats.into_iter().find(|(ending, _)| ends_in(out, ending)).map(|(_, format)| format).ok_or_else(refusal)
}

/// If it fails, a file that was there is left whole.
pub fn write(out: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    files::write(out, bytes).with_context(|| format!("cannot write {}", out.display()))
}
