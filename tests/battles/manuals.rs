//! The guide to the rule sets keeps up with the manuals and the code.

use crate::{in_repository, library};

fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap()
}

#[test]
fn the_guide_gives_a_file_for_every_section_of_every_manual() {
    let guide = read("docs/rule-sets.md");
    for id in library().rule_sets.iter().map(|rules| rules.id()) {
        let (_, rest) = guide.split_once(&format!("\n### {id}\n")).unwrap_or_else(|| panic!("{id} has no table"));
        let table = rest.split("\n#").next().unwrap();
        for heading in read(&format!("docs/rules/{id}.md")).lines().filter_map(|line| line.strip_prefix("### ")) {
            let is_listed = ["|", ";"].iter().any(|before| table.contains(&format!("{before} {heading} `")));
            assert!(is_listed, "{id} has no file for \"{heading}\"");
        }
        for file in table.split('`').skip(1).step_by(2) {
            let path = match file.strip_prefix("tabletop/") {
                Some(shared) => format!("crates/tabletop/src/{shared}"),
                None => format!("crates/games/{id}/src/rules/{file}"),
            };
            assert!(in_repository(&path).exists(), "there is no {path}");
        }
    }
}
