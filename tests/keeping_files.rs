//! The commands replace no file that they should not, and leave nothing behind.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use adelante_platform::read_save;

fn adelante(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_adelante"));
    command.current_dir(folder).args(line.split(' '));
    command
}

fn run(folder: &Path, line: &str) -> Output {
    adelante(folder, line).output().unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_second_simulation_keeps_the_battles_of_the_first() {
    let folder = tempfile::tempdir().unwrap();
    for player in ["idle", "rush", "idle", "rush"] {
        let line = format!("simulate first-volley --games 1 --player texas={player} --save-dir .");
        assert!(run(folder.path(), &line).status.success());
    }
    let names = names_in(folder.path());
    assert_eq!(names, ["first-volley-0-2.adelante", "first-volley-0.adelante"]);
    let texan = |name: &String| read_save(&folder.path().join(name)).unwrap().players[0].who.clone();
    assert_eq!(Vec::from_iter(names.iter().map(texan)), ["rush", "idle"]);
}

#[test]
fn a_read_only_file_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    for (name, line) in [("map.svg", "render first-volley --out map.svg"), ("ford.ron", "new ford.ron --force")] {
        let path = folder.path().join(name);
        fs::write(&path, "mine").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        let output = run(folder.path(), line);
        assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("read-only"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    }
}

/// The program is frozen at a moment when it has a temporary file, so the signal is sure to come in mid-write.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_only_whole_saves() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let line = "simulate first-volley --games 100000 --player texas=idle --player mexico=idle --save-dir .";
    let mut program = adelante(folder.path(), line).spawn().unwrap();
    let id = program.id().to_string();
    let signal =
        |name: &str| assert!(Command::new("sh").args(["-c", "kill -s $0 $1", name, &id]).status().unwrap().success());
    let is_writing = || names_in(folder.path()).iter().any(|name| name.starts_with('.'));
    loop {
        assert!(program.try_wait().unwrap().is_none(), "it ended before it could be interrupted");
        signal("STOP");
        if is_writing() {
            break;
        }
        signal("CONT");
    }
    signal("INT");
    signal("CONT");
    assert_eq!(program.wait().unwrap().signal(), Some(2));
    for name in names_in(folder.path()) {
        assert!(!name.starts_with('.') && read_save(&folder.path().join(&name)).is_ok(), "{name}");
    }
}
