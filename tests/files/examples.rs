//! The manual's examples and the files that ship all load, and a file's defaults are as the manual says.

use std::path::{Path, PathBuf};

use adelante_engine::Colour;
use adelante_engine::scenario::{Area, Compass};
use adelante_geometry::Point;
use adelante_platform::open_scenario;

use crate::{FORD, LIBRARY, edited};

fn files_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == ending)).collect()
}

/// An example is a whole scenario, or some keys to add to the whole one before it.
#[test]
fn every_example_in_the_manual_loads() {
    let mut loaded = 0;
    for page in [files_in("docs", "md"), files_in("docs/rules", "md"), files_in("", "md")].concat() {
        let text = std::fs::read_to_string(&page).unwrap();
        let mut whole = "";
        for example in text.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let file = match whole.trim_end().strip_suffix(')').filter(|_| !example.contains("Scenario(")) {
                Some(earlier) => format!("{earlier}{example})"),
                None => example.to_owned(),
            };
            whole = if example.contains("Scenario(") { example } else { whole };
            LIBRARY.parse(&file).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
            loaded += 1;
        }
    }
    assert!(loaded >= 5);
}

#[test]
fn every_scenario_that_ships_has_no_problem() {
    for file in
        ["scenarios", "assets/starters", "tests/format-1"].into_iter().flat_map(|folder| files_in(folder, "ron"))
    {
        open_scenario(&LIBRARY, &file).unwrap_or_else(|error| panic!("{error}"));
    }
}

const LEAST: &str = r#"(rules: "sword", sides: [
    (name: "United States", units: [(name: "Regulars", troops: "foot")]),
    (id: "mexico", units: [(name: "Line", troops: "foot")]),
])"#;

#[test]
fn a_file_need_give_only_its_rules_and_its_units() {
    let scenario = LIBRARY.parse(LEAST).unwrap();
    assert_eq!((scenario.format, scenario.turns, scenario.table), (1, 12, Point::new(72.0, 48.0)));
    let sides = scenario.sides.iter().map(|side| (side.id.as_str(), side.name.as_str(), side.home, side.zone.clone()));
    let strip = |y: f64| vec![Area::Rect { from: Point::new(0.0, y), to: Point::new(72.0, y + 12.0) }];
    let expected = [
        ("united-states", "United States", Compass::South, strip(0.0)),
        ("mexico", "Mexico", Compass::North, strip(36.0)),
    ];
    assert_eq!(sides.collect::<Vec<_>>(), expected);
}

#[test]
fn a_side_takes_the_edge_and_the_colour_that_the_other_leaves() {
    let scenario =
        LIBRARY.parse(&edited(LEAST, &[("\"mexico\",", "\"mexico\", home: West, colour: \"#2f5f9f\",")])).unwrap();
    assert_eq!((scenario.sides[0].home, scenario.sides[0].colour), (Compass::East, Colour([0xb0, 0x3f, 0x30])));
    let spelt_out = [
        "format: 1,",
        "id: \"blue\",",
        "name: \"Red\",",
        "colour: \"#2f5f9f\",",
        "colour: \"#b03f30\",",
        "home: East,",
    ];
    assert_eq!(LIBRARY.parse(&edited(FORD, &spelt_out.map(|key| (key, "")))), LIBRARY.parse(FORD));
}
