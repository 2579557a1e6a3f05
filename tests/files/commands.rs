//! `adelante check` and `adelante new`, as a user runs them.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{FORD, LIBRARY, edited, run};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn misspelt() -> String {
    edited(FORD, &[("\"horse\"", "\"hrose\"")])
}

#[test]
fn check_goes_through_every_file_and_fails_if_any_is_bad() {
    let folder = folder_with(&[("good.ron", FORD), ("bad.ron", &misspelt()), ("bad.adelante", "No save")]);
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/sword.adelante");
    let all = run(folder.path(), &["check", "bad.ron", "lost.ron", "bad.adelante", "good.ron", "first-volley", save]);
    assert_eq!((all.code, all.out.matches(": ok: ").count()), (1, 3), "{}", all.errors);
    let words = [
        "--> bad.ron:15:40",
        "15 | (name: \"Dragoons\"",
        "^^^^^^^",
        "help: did you mean \"horse\"?",
        "lost.ron: cannot read it",
        "bad.adelante: it is not an Adelante save",
        "3 problems in 3 files",
    ];
    words.iter().for_each(|words| assert!(all.errors.contains(words), "{words} is not in:\n{}", all.errors));
    let good = run(folder.path(), &["check", "good.ron"]);
    assert_eq!(
        (good.code, good.out.as_str(), good.errors.as_str()),
        (0, "good.ron: ok: The ford (sword rules, 3 units, 8 turns)\n", "")
    );
    assert_eq!(run(folder.path(), &["check"]).code, 2);
}

#[test]
fn check_prints_json() {
    let folder = folder_with(&[("good.ron", FORD), ("bad.ron", &misspelt())]);
    let checked = run(folder.path(), &["check", "--json", "good.ron", "bad.ron"]);
    let message = "unit \"Dragoons\": unknown troop type \"hrose\"";
    let problem = json!({"line": 15, "column": 40, "text": "\"hrose\"", "message": message, "suggestion": "did you mean \"horse\"?"});
    let expected = json!([{"file": "good.ron", "ok": true, "problems": []}, {"file": "bad.ron", "ok": false, "problems": [problem]}]);
    assert_eq!((checked.code, serde_json::from_str::<Value>(&checked.out).unwrap()), (1, expected));
}

#[test]
fn other_commands_report_a_bad_scenario_as_check_does() {
    let folder = folder_with(&[("bad.ron", &misspelt())]);
    let checked = run(folder.path(), &["check", "bad.ron"]).errors;
    for line in [&["simulate", "bad.ron"][..], &["render", "bad.ron", "--out", "bad.svg"]] {
        let other = run(folder.path(), line);
        assert!(
            other.code == 1 && other.errors.contains("hrose") && checked.starts_with(&other.errors),
            "{}",
            other.errors
        );
    }
}

#[test]
fn a_report_is_short_and_safe_whatever_the_file_holds() {
    let long = "é".repeat(100_000);
    let codes = "\u{1b}[2J\u{7}\u{9b}\u{202e}";
    let files = [
        edited(FORD, &[("horse", &format!("{codes}{long}")), ("Militia", "\\u{1b}]0;x")]).replace('\n', " "),
        edited(FORD, &[("turns", &long)]),
        edited(FORD, &[("turns", codes)]),
        edited(FORD, &[("#b03f30", &format!("{codes}{long}"))]),
    ];
    for text in files {
        let errors = run(folder_with(&[("bad.ron", &text)]).path(), &["check", "bad.ron"]).errors;
        assert!(errors.contains("bad.ron:") && errors.len() < 3000, "{errors}");
        assert!(!errors.contains(|letter: char| letter.is_control() && letter != '\n' || letter == '\u{202e}'));
    }
}

#[test]
fn new_writes_a_commented_battle_that_plays_under_each_rule_set() {
    let folder = folder_with(&[]);
    for rules in &LIBRARY.rule_sets {
        let file = format!("{}.ron", rules.id());
        assert_eq!(run(folder.path(), &["new", &file, "--rules", rules.id()]).code, 0);
        let text = std::fs::read_to_string(folder.path().join(&file)).unwrap();
        let (comments, substance): (Vec<&str>, Vec<&str>) =
            text.lines().partition(|line| line.trim().starts_with("//"));
        assert!(comments.len() > 5 && substance.len() <= 35, "{file}");
        let with_house_rule = LIBRARY.parse(&edited(&text, &[("// house_rules", "house_rules")])).unwrap();
        assert_eq!((with_house_rule.rules.as_str(), with_house_rule.house_rules.len()), (rules.id(), 1));
        assert_eq!(run(folder.path(), &["simulate", &file, "--games", "1"]).code, 0);
    }
    let unknown = run(folder.path(), &["new", "a.ron", "--rules", "swords"]);
    assert!(unknown.code == 2 && unknown.errors.contains("did you mean \"sword\""));
}

#[test]
fn new_copies_a_scenario_with_its_comments_and_replaces_nothing_unasked() {
    let mine = format!("// My notes.\n{FORD}");
    let folder = folder_with(&[("mine.ron", &mine), ("notes.txt", "Buy more lancers")]);
    let new = |arguments: &[&str]| run(folder.path(), &[&["new"], arguments].concat());
    let text = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((new(&["a.ron", "--from", "agua-nada"]).code, new(&["b.ron", "--from", "mine.ron"]).code), (0, 0));
    assert!(text("a.ron") == include_str!("../../scenarios/agua-nada.ron") && text("b.ron") == mine);
    let refused = new(&["mine.ron"]);
    assert!(refused.code == 1 && refused.errors.contains("--force"));
    assert!(new(&["mine.ron", "--force", "--from", "agua-nado"]).errors.contains("did you mean \"agua-nada\""));
    assert_eq!((new(&["mine.ron", "--force", "--from", "notes.txt"]).code, text("mine.ron")), (1, mine));
    assert!(new(&["mine.ron", "--force"]).code == 0 && text("mine.ron").contains("A battle to start from"));
}
