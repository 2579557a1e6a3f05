//! The scenarios that a browser keeps copies of, since it cannot go back to a file or a link that it was given.

use std::io;
use std::path::{Path, PathBuf};

use adelante_platform::{Folders, files, is_scenario, read_scenario};

/// Puts a scenario among the player's own, unless it is there already. No other is replaced.
pub fn keep_scenario(folders: &Folders, stem: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    files::create_folder(&folders.scenarios)?;
    let mut path = folders.scenarios.join(format!("{stem}.ron"));
    let mut number = 1;
    while files::exists(&path) {
        if files::read(&path)? == bytes {
            return Ok(path);
        }
        number += 1;
        path.set_file_name(format!("{stem}-{number}.ron"));
    }
    files::write(&path, bytes).map(|()| path)
}

/// Its traced map goes with it, unless another scenario has the same.
pub fn delete_scenario(folders: &Folders, path: &Path) -> io::Result<()> {
    let map = map_of(path);
    files::remove(path)?;
    match map {
        Some(map) if files::paths_in(&folders.scenarios).all(|other| map_of(&other).as_ref() != Some(&map)) => {
            files::remove(&map)
        }
        _ => Ok(()),
    }
}

fn map_of(scenario: &Path) -> Option<PathBuf> {
    let name = read_scenario(scenario).ok()?.traced_map?.file;
    let map = scenario.with_file_name(Path::new(&name).file_name()?);
    (files::is_file(&map) && !is_scenario(&map)).then_some(map)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scenario_is_kept_once_and_never_replaces_another_of_its_name() {
        let data = tempfile::tempdir().unwrap();
        let folders = Folders::under(data.path());
        let name_for = |bytes| keep_scenario(&folders, "ford", bytes).unwrap().file_name().unwrap().to_owned();
        assert_eq!(
            [b"a", b"b", b"a", b"b"].map(|bytes| name_for(bytes)),
            ["ford.ron", "ford-2.ron", "ford.ron", "ford-2.ron"]
        );
        assert_eq!(files::read(&folders.scenarios.join("ford.ron")).unwrap(), b"a");
    }
}
