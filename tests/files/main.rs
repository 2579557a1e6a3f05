//! Scenario files and saves as users bring them: mistaken, oddly saved, too large or mangled.

mod commands;
#[expect(dead_code, reason = "the program's own list of rule sets, with its fonts")]
#[path = "../../src/embedded.rs"]
mod embedded;
mod examples;
mod limits;
mod mangled_saves;
mod mangled_scenarios;
mod mangling;
mod mistakes;
mod saving;
mod spelling;

use std::path::Path;
use std::sync::LazyLock;

use adelante_engine::{Library, ScenarioError};
use assert_cmd::cargo::cargo_bin_cmd;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| embedded::library().unwrap());

/// A small battle under each rule set.
const FORD: &str = include_str!("../scenarios/ford.ron");
const MISSION: &str = include_str!("../scenarios/mission.ron");
const RANCHO: &str = include_str!("../scenarios/rancho.ron");
const CROSSROADS: &str = include_str!("../scenarios/crossroads.ron");
/// With vehicles, and with reinforcements.
const DEPOT: &str = include_str!("../scenarios/depot.ron");
const BLOCKHOUSE: &str = include_str!("../scenarios/blockhouse.ron");

const SMALL_BATTLES: [&str; 6] = [FORD, MISSION, RANCHO, CROSSROADS, DEPOT, BLOCKHOUSE];
const ONE_OF_EACH: [&str; 4] = [FORD, MISSION, RANCHO, CROSSROADS];

/// The text with the first of each thing replaced.
fn edited(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "there is no {old} to replace");
        text.replacen(old, new, 1)
    })
}

fn refusal(text: &str) -> ScenarioError {
    LIBRARY.parse(text).err().unwrap_or_else(|| panic!("accepted:\n{text}"))
}

/// The change makes just one problem, which marks `at_fault` and says `words`.
#[track_caller]
fn check_mistake(text: &str, (old, new): (&str, &str), at_fault: &str, words: &str) {
    let text = edited(text, &[(old, new)]);
    let error = refusal(&text);
    let [(problem, Some(excerpt))] = error.problems().collect::<Vec<_>>()[..] else { panic!("{new}:\n{error}") };
    assert!(problem.to_string().contains(words), "{new} should say {words}:\n{error}");
    let marked: String = text.lines().nth(excerpt.line - 1).unwrap().chars().skip(excerpt.column - 1).collect();
    assert!(
        marked.starts_with(at_fault) && excerpt.text().starts_with(at_fault),
        "{new} should mark {at_fault}:\n{error}"
    );
}

struct Run {
    code: i32,
    out: String,
    errors: String,
}

fn run(folder: &Path, arguments: &[&str]) -> Run {
    let output = cargo_bin_cmd!("adelante").current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}
