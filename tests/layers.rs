//! Imports run one way between the top-level modules of each crate. Cargo sees to the same between crates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn no_top_level_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut crates = vec![root.to_owned()];
    crates.extend(entries(&root.join("crates")));
    crates.extend(entries(&root.join("crates/games")));
    crates.retain(|folder| folder.join("Cargo.toml").exists());
    assert!(crates.len() > 10);

    let mut faults = Vec::new();
    for folder in crates {
        let imports = imports_of(&folder.join("src"));
        for circle in imports.keys().filter_map(|module| circle_from(module, &imports)) {
            faults.push(format!("{}: {}", folder.display(), circle.join(" → ")));
        }
    }
    assert!(faults.is_empty(), "modules import each other:\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; mod c; mod d; pub use c::{Other, Thing};"),
        ("a/mod.rs", "use super::d; // crate::c"),
        ("a/inner.rs", "use super::super::b::Item; use super::c;"),
        ("b.rs", "use crate::{d::{c, e}, Thing};"),
        ("c.rs", "fn f() { crate::a::g() }"),
        ("d.rs", "#[cfg(test)]\nmod tests { use crate::a; }"),
    ];
    std::fs::create_dir(folder.path().join("a")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let imports = imports_of(folder.path());
    assert_eq!(circle_from("a", &imports).unwrap(), ["a", "b", "c", "a"]);
    assert_eq!(circle_from("d", &imports), None);
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The files of a folder and of those inside it. Tests may import anything, so they are left out.
fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries(folder).into_iter().filter(|path| !path.with_extension("").ends_with("tests")) {
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push(path);
        }
    }
    files
}

/// A file's words and punctuation, without its comments or its tests.
fn tokens(file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut tokens = Vec::new();
    for line in code.lines() {
        let mut spaced = line.split("//").next().unwrap().replace("::", " ∷ ");
        for mark in ["{", "}", ",", ";"] {
            spaced = spaced.replace(mark, &format!(" {mark} "));
        }
        let is_gap = |letter: char| !letter.is_alphanumeric() && !"_∷{},;".contains(letter);
        tokens.extend(spaced.split(is_gap).filter(|token| !token.is_empty()).map(String::from));
    }
    tokens
}

/// The module that each of the root's own names belongs to: each module's, and whatever it brings up from them.
fn owners(src: &Path) -> BTreeMap<String, String> {
    let root = ["lib.rs", "main.rs"].map(|name| src.join(name)).into_iter().find(|path| path.exists()).unwrap();
    let tokens = tokens(&root);
    let modules: Vec<&String> = tokens.windows(2).filter(|pair| pair[0] == "mod").map(|pair| &pair[1]).collect();
    let mut owners = BTreeMap::new();
    for statement in tokens.split(|token| token == ";") {
        let mut path = statement.iter().skip_while(|token| *token != "use").skip(1);
        if let Some(module) = path.find(|token| *token != "crate" && *token != "∷").filter(|it| modules.contains(it))
        {
            owners.extend(path.map(|name| (name.clone(), module.clone())));
        }
    }
    owners.extend(modules.into_iter().map(|module| (module.clone(), module.clone())));
    owners
}

fn imports_of(src: &Path) -> Imports {
    let owners = owners(src);
    let mut imports = Imports::new();
    for file in source_files(src) {
        let path = file.strip_prefix(src).unwrap().with_extension("");
        let steps: Vec<String> =
            path.iter().map(|step| step.to_string_lossy().into()).filter(|it| it != "mod").collect();
        let module = &steps[0];
        if owners.get(module) == Some(module) {
            let names = names_from_root(&tokens(&file), steps.len());
            let others = names.iter().filter_map(|name| owners.get(name)).filter(|other| *other != module);
            imports.entry(module.clone()).or_default().extend(others.cloned());
        }
    }
    imports
}

/// The first step of each path that begins at the crate's root, in a module so many levels down.
fn names_from_root(tokens: &[String], depth: usize) -> Vec<String> {
    let by_super: Vec<String> = ["super", "∷"].repeat(depth).into_iter().map(String::from).collect();
    let by_crate = ["crate", "∷"].map(String::from);
    let mut names = Vec::new();
    for start in 0..tokens.len() {
        let rest = &tokens[start..];
        let Some(path) = rest.strip_prefix(&by_crate).or_else(|| rest.strip_prefix(by_super.as_slice())) else {
            continue;
        };
        if path[0] != "{" {
            names.push(path[0].clone());
            continue;
        }
        let mut open_braces = 0;
        for pair in path.windows(2) {
            open_braces += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
            if open_braces == 0 {
                break;
            }
            if open_braces == 1 && (pair[0] == "{" || pair[0] == ",") && pair[1] != "}" {
                names.push(pair[1].clone());
            }
        }
    }
    names
}

/// The shortest chain of imports that leads from a module back to it.
fn circle_from(start: &str, imports: &Imports) -> Option<Vec<String>> {
    let mut chains = std::collections::VecDeque::from([vec![start.to_owned()]]);
    let mut seen = BTreeSet::new();
    while let Some(chain) = chains.pop_front() {
        for next in imports.get(chain.last()?).into_iter().flatten().filter(|next| seen.insert(*next)) {
            let longer = [chain.clone(), vec![next.clone()]].concat();
            if next == start {
                return Some(longer);
            }
            chains.push_back(longer);
        }
    }
    None
}
