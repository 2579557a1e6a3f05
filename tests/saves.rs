//! Save files as a user meets them: written by one command, opened by another, and sometimes spoilt between.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::Value;
use tempfile::TempDir;

const FORD: &str = include_str!("scenarios/ford.ron");

/// The exit code, the output and the errors.
fn run(folder: &Path, line: &str) -> (Option<i32>, String, String) {
    let mut command = cargo_bin_cmd!("adelante");
    let output = command.current_dir(folder).env_remove("DISPLAY").args(line.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn output(folder: &Path, line: &str) -> String {
    let (code, out, errors) = run(folder, line);
    assert_eq!(code, Some(0), "{line}: {errors}");
    out
}

/// A folder with one saved battle in it, whose scenario file has since been deleted.
fn saved() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ford.ron"), FORD).unwrap();
    output(folder.path(), "simulate ford.ron --games 1 --seed 3 --save-dir kept/here");
    std::fs::remove_file(folder.path().join("ford.ron")).unwrap();
    let save = folder.path().join("kept/here/ford-3.adelante");
    (folder, save)
}

fn unpacked(save: &Path) -> String {
    let mut text = String::new();
    GzDecoder::new(std::fs::File::open(save).unwrap()).read_to_string(&mut text).unwrap();
    text
}

fn packed(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_save_needs_no_other_file_and_replays_the_log_of_its_game() {
    let (folder, _) = saved();
    let replay = output(folder.path(), "replay kept/here/ford-3.adelante");
    assert!(replay.contains("Turn 1") && replay.contains(" fired at "), "{replay}");
    std::fs::write(folder.path().join("ford.ron"), FORD).unwrap();
    assert!(output(folder.path(), "simulate ford.ron --games 1 --seed 3 --log").starts_with(&replay));
}

#[test]
fn a_replay_through_one_sides_eyes_leaves_out_the_others_secrets() {
    let folder = tempfile::tempdir().unwrap();
    output(folder.path(), "simulate agua-nada --games 1 --player chile=idle --save-dir .");
    let replay = |eyes: &str| output(folder.path(), &format!("replay agua-nada-0.adelante {eyes}"));
    assert!(replay("").contains("(secret)") && replay("--as germany").contains("(secret)"));
    assert!(!replay("--as chile").contains("(secret)"));
    let (code, _, errors) = run(folder.path(), "replay agua-nada-0.adelante --as chili");
    assert!(code == Some(2) && errors.contains("did you mean \"chile\""), "{errors}");
}

#[test]
fn a_spoilt_save_is_refused_with_the_reason() {
    let (folder, save) = saved();
    let bytes = std::fs::read(&save).unwrap();
    let text = unpacked(&save);
    let flipped = |at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    let cases = [
        (Vec::new(), "it is empty"),
        (bytes[..1].to_vec(), "it is cut off"),
        (bytes[..40].to_vec(), "it is cut off"),
        (bytes[..bytes.len() / 2].to_vec(), "it is cut off"),
        (bytes[..bytes.len() - 1].to_vec(), "it is cut off"),
        (flipped(bytes.len() - 6), "it is damaged"),
        (packed(&text.replace("\"turn\":2", "\"turn\":9")), "it has changed since it was saved"),
        (packed("{\"adelante_save\":3,\"anything\":[]}\nat all"), "format 3, from a newer Adelante"),
        (packed(&text.replacen("\"adelante_save\":2", "\"adelante_save\":0", 1)), "there is no format 0"),
        (packed("an archive of something else"), "not an Adelante save"),
        (FORD.into(), "not an Adelante save"),
    ];
    for (bytes, reason) in cases {
        std::fs::write(folder.path().join("bad.adelante"), bytes).unwrap();
        let (code, out, errors) = run(folder.path(), "replay bad.adelante");
        assert_eq!((code, out.as_str()), (Some(1), ""), "{reason}: {errors}");
        assert!(errors.contains("bad.adelante") && errors.contains(reason), "\"{reason}\" is not in: {errors}");
    }
    assert!(run(folder.path(), "replay missing.adelante").2.contains("it cannot be read"));
}

#[test]
fn a_save_and_a_scenario_given_for_each_other_are_named_for_what_they_are() {
    let (folder, _) = saved();
    for (line, cause) in [("simulate kept/here/ford-3.adelante", "it is a save"), ("replay alamo", "it is a scenario")]
    {
        let (code, _, errors) = run(folder.path(), line);
        assert!(code == Some(1) && errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn no_single_spoilt_byte_goes_unnoticed() {
    let (_folder, save) = saved();
    let bytes = std::fs::read(save).unwrap();
    let whole = adelante_engine::Save::from_bytes(&bytes[..]).unwrap();
    for at in (0..bytes.len()).step_by(37) {
        let mut spoilt = bytes.clone();
        spoilt[at] ^= 1 << (at % 8);
        // Gzip's own header has a few bytes that mean nothing.
        assert!(adelante_engine::Save::from_bytes(&spoilt[..]).map_or(true, |save| save == whole), "byte {at}");
    }
}

#[test]
fn a_save_names_no_entity_or_rust_type() {
    let (_folder, save) = saved();
    let text = unpacked(&save);
    assert!(!text.contains("::") && !text.to_lowercase().contains("entity"));
    assert_eq!(serde_json::from_str::<Value>(text.lines().next().unwrap()).unwrap()["adelante_save"], 2);
}

/// A limit on the size of files stands in for a full disk: the write fails part way through.
#[cfg(unix)]
#[test]
fn a_write_that_fails_says_so_and_leaves_the_old_file_whole() {
    let (folder, save) = saved();
    let before = std::fs::read(&save).unwrap();
    std::fs::write(folder.path().join("ford.ron"), FORD).unwrap();
    let line = "trap '' XFSZ; ulimit -f 2; exec \"$0\" simulate ford.ron --games 1 --seed 3 --player red=idle --save-dir kept/here";
    let mut shell = std::process::Command::new("sh");
    let failed = shell.current_dir(&folder).args(["-c", line, env!("CARGO_BIN_EXE_adelante")]).output().unwrap();
    let errors = String::from_utf8(failed.stderr).unwrap();
    assert!(failed.status.code() == Some(1) && errors.contains("ford-3-2.adelante: it cannot be written"), "{errors}");
    assert_eq!(std::fs::read(&save).unwrap(), before);
    assert_eq!(std::fs::read_dir(save.parent().unwrap()).unwrap().count(), 1, "a half-written file is left");

    // `simulate` replaces no file, so another command must show that one which is replaced stays whole.
    std::fs::write(folder.path().join("kept/here/map.svg"), "mine").unwrap();
    let line = "trap '' XFSZ; ulimit -f 2; exec \"$0\" render ford.ron --out kept/here/map.svg";
    let mut shell = std::process::Command::new("sh");
    let failed = shell.current_dir(&folder).args(["-c", line, env!("CARGO_BIN_EXE_adelante")]).output().unwrap();
    assert!(failed.status.code() == Some(1) && String::from_utf8(failed.stderr).unwrap().contains("cannot write"));
    assert_eq!(std::fs::read_to_string(folder.path().join("kept/here/map.svg")).unwrap(), "mine");
    assert_eq!(std::fs::read_dir(save.parent().unwrap()).unwrap().count(), 2, "a half-written file is left");

    let (code, _, errors) = run(folder.path(), "simulate ford.ron --games 1 --save-dir ford.ron/inside");
    assert!(code == Some(1) && errors.contains("cannot make the folder"), "{errors}");
}

#[test]
fn simulate_gives_intervals_results_length_and_losses() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ford.ron"), FORD).unwrap();
    let idle = "simulate ford.ron --games 20 --player blue=idle --player red=idle";
    let text = output(folder.path(), idle);
    // With no wins in 20, Wilson's upper limit is 1.96² / (20 + 1.96²).
    assert!(text.contains("won 0 (0%); 95% interval 0% to 16%") && text.contains("lopsided"), "{text}");
    assert!(text.contains("8.0 turns on average"), "{text}");

    let totals: Value = serde_json::from_str(&output(folder.path(), "simulate ford.ron --games 5 --json")).unwrap();
    let rows = output(folder.path(), "simulate ford.ron --games 5 --csv");
    let column = |number: usize| {
        rows.lines().skip(1).map(|row| row.split(',').nth(number).unwrap().parse::<f64>().unwrap()).sum::<f64>()
    };
    let list = |key: &str, field: &str| {
        totals[key].as_array().unwrap().iter().map(|it| it[field].as_f64().unwrap()).sum::<f64>()
    };
    assert_eq!(list("results", "games"), 5.0);
    assert!((totals["turns"]["mean"].as_f64().unwrap() * 5.0 - column(3)).abs() < 1e-9);
    assert!(column(5) > 0.0 && (list("losses", "mean_lost") * 5.0 - column(5) - column(6)).abs() < 1e-9);
}
