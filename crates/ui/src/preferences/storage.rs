//! The file that keeps the preferences.

use std::io;
use std::path::Path;

use adelante_engine::scenario::decode;
use adelante_platform::{Folders, Notices, Severity, files};
use bevy::prelude::*;

use super::Preferences;

const MAX_BYTES: u64 = 1 << 20;

/// The preferences as they were last read, or as they were when a write was last tried.
#[derive(Resource)]
pub struct Stored(pub Preferences);

/// The usual preferences stand in for a file that is absent or cannot be used.
pub fn load(path: &Path, notices: &Notices) -> Preferences {
    read(path).unwrap_or_else(|why| {
        let trouble = format!("Your settings in {} cannot be read ({why}), so the usual ones apply.", path.display());
        notices.post(Severity::Error, trouble);
        Preferences::default()
    })
}

fn read(path: &Path) -> io::Result<Preferences> {
    match files::size(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Preferences::default()),
        Ok(size) if !files::is_file(path) || size > MAX_BYTES => Err(io::Error::other("it is not a settings file")),
        _ => Ok(serde_json::from_str(&decode(&files::read(path)?))?),
    }
}

fn write(path: &Path, preferences: &Preferences) -> io::Result<()> {
    path.parent().map_or(Ok(()), files::create_folder)?;
    files::write(path, &serde_json::to_vec_pretty(preferences)?)
}

/// Of a run of failures, only the first is told.
pub fn store_changes(
    preferences: Res<Preferences>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut stored: ResMut<Stored>,
    mut is_failing: Local<bool>,
) {
    if stored.0 == *preferences {
        return;
    }
    stored.0 = preferences.clone();
    let written = write(&folders.preferences, &preferences);
    if let (false, Err(why)) = (std::mem::replace(&mut *is_failing, written.is_err()), written) {
        let path = folders.preferences.display();
        let trouble = format!("Your settings cannot be written to {path} ({why}). They last until the window closes.");
        notices.post(Severity::Error, trouble);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn every_setting_of_format_2_is_read() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/format-2/settings.json");
        let written: serde_json::Map<String, Value> = serde_json::from_slice(&files::read(&path).unwrap()).unwrap();
        let read = serde_json::json!(read(&path).unwrap());
        for (name, value) in written {
            assert_eq!(read[&name], value, "{name}");
        }
    }
}
