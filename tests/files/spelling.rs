//! What can mean only one thing gives the same battle as the manual's spelling, in files and on the command line.

use adelante_engine::scenario::Compass;

use crate::{CROSSROADS, DEPOT, FORD, LIBRARY, MISSION, RANCHO, check_mistake, edited, refusal, run};

#[track_caller]
fn check_same(text: &str, changes: &[(&str, &str)]) {
    let clean = LIBRARY.parse(text).unwrap();
    let one_by_one = changes.chunks(1);
    for changes in one_by_one.chain([changes]) {
        match LIBRARY.parse(&edited(text, changes)) {
            Ok(scenario) => assert!(scenario == clean, "{changes:?} gives another battle"),
            Err(error) => panic!("{changes:?}:\n{error}"),
        }
    }
}

#[test]
fn keys_and_names_may_be_in_any_case_and_spelling() {
    let changes = [
        ("Scenario(", "scenario("),
        ("title:", "Title:"),
        ("\"sword\"", "\"Sword\""),
        ("Oval(", "oval("),
        ("Riverbed(", "RiverBed("),
        ("made_of: Tile", "made-of: tile"),
        ("colour: \"#2f5f9f\"", "color: \"#2f5f9f\""),
        ("colour: \"#b03f30\"", "Color: \"#b03f30\""),
        ("home: West", "Home: \"west\""),
        ("home: East", "home: E"),
        ("house_rules", "HouseRules"),
        ("weapons.musket.bands", "Weapons.Musket.Bands"),
    ];
    check_same(FORD, &changes);
    check_same(CROSSROADS, &[("morale\": true", "Morale\": TRUE")]);
    let lesson = "lessons: [(when: Rule(\"victory\"), title: \"Won\", text: \"\", rule: \"victory\")], turns:";
    check_same(&edited(FORD, &[("turns:", lesson)]), &[("Rule(\"v", "rule(\"V"), ("rule: \"v", "rule: \"V")]);
    check_same(&edited(FORD, &[("turns:", "climate: Desert, turns:")]), &[("Desert", "desert")]);
    check_same(DEPOT, &[("fixed: true", "fixed: True"), ("Wood(", "Woods("), ("Two\": \"Molotov", "two\": \"molotov")]);
}

#[test]
fn a_rule_sets_words_may_be_american_or_everyday_ones() {
    check_same(FORD, &[("\"foot\"", "\"Infantry\""), ("\"horse\"", "\"cavalry\""), ("\"green\"", "\"Green\"")]);
    let armoured = edited(DEPOT, &[("\"tank\"", "\"armoured-car\"")]);
    let changes = [("armoured-car", "armored-car"), ("field-gun", "Field Gun"), ("defence-cards", "defense cards")];
    check_same(&armoured, &changes);
    let changes = [("\"santa-anna\"", "\"Santa Anna\""), ("colours", "colors"), ("\"gun\"", "\"artillery\"")];
    check_same(MISSION, &changes);
    check_same(MISSION, &[("12lb", "12 lb"), ("\"fort\"", "\"Fort\""), ("ox-drawn", "ox drawn")]);
    check_same(RANCHO, &[("\"infantry\"", "\"foot\""), ("\"cavalry\"", "\"horse\""), ("[\"us\"]", "[\"U.S.\"]")]);
    check_same(CROSSROADS, &[("\"brigade\"", "\"Brigade\""), ("\"battery\"", "\"gun\""), ("\"cavalry\"", "\"Horse\"")]);
    check_mistake(FORD, ("\"foot\"", "\"gun\""), "\"gun\"", "unknown troop type");
}

#[test]
fn a_files_own_names_are_found_however_they_are_typed() {
    let changes = [
        ("attacker: \"us\"", "attacker: \"United States\""),
        ("[\"Rancho\"]", "[\"rancho\"]"),
        ("command: \"Worth's brigade\"", "command: \"Worth’s Brigade\""),
    ];
    check_same(RANCHO, &changes);
    let changes = [("[\"Old gun\"]", "[\"old-gun\"]"), ("by: \"High road\"", "by: \"High Road\""), ("ñ", "n\u{303}")];
    check_same(DEPOT, &changes);
    let twins = edited(FORD, &[("Hill(", "Hill(name: \"FARM\", ")]);
    check_mistake(&twins, ("[\"Farm\"]", "[\"farm\"]"), "\"farm\"", "unknown terrain");
}

#[test]
fn all_eight_points_of_the_compass_are_known_and_a_bare_number_is_explained() {
    let facing = |typed: &str| {
        let scenario = LIBRARY.parse(&edited(FORD, &[("(31, 15)", &format!("(31, 15), facing: {typed}"))])).unwrap();
        scenario.sides[1].units[0].facing.map(Compass::heading).unwrap().degrees().round()
    };
    let typed = ["NorthEast", "NorthWest", "southwest", "South-East", "NW", "\"north west\""];
    assert_eq!(typed.map(facing), [45.0, 135.0, -135.0, -45.0, 135.0, 135.0]);
    for number in ["180", "-90", "22.5"] {
        let with_number = format!("(31, 15), facing: {number}");
        check_mistake(FORD, ("(31, 15)", &with_number), number, &format!("Degrees({number})"));
    }
    check_mistake(FORD, ("(31, 15)", "(31, 15), facing: North West"), "North West", "write NorthWest");
    check_mistake(FORD, ("home: West", "home: NorthWest"), "NorthWest", "North, East, South or West");
}

#[test]
fn a_mistake_is_marked_in_the_text_as_it_was_typed() {
    let text =
        edited(FORD, &[("colour: \"#2f5f9f\", home: West", "color: \"#2f5f9f\", home: w"), ("victory", "Victory")]);
    check_mistake(&text, ("zone:", "zoen:"), "zoen", "did you mean \"zone\"");
    check_mistake(&text, ("[\"Farm\"]", "[\"Mill\"]"), "\"Mill\"", "unknown terrain");
    check_mistake(&text, ("home: w", "colour: \"#000000\", home: w"), "colour", "given twice");
}

#[test]
fn a_third_side_gets_one_message() {
    let third = "(name: \"Green\", units: [(name: \"Rifles\", troops: \"fot\")]),\n    ],\n    victory";
    let error = refusal(&edited(FORD, &[("],\n    victory", third)]));
    let said: Vec<String> = error.problems().map(|(problem, _)| problem.headline()).collect();
    assert_eq!(said, ["sides: a battle needs two, and this has 3"]);
}

#[test]
fn the_command_line_takes_names_as_people_type_them() {
    let folder = tempfile::tempdir().unwrap();
    let french = edited(FORD, &[("name: \"Blue\"", "name: \"États-Unis\"")]);
    std::fs::write(folder.path().join("ford.ron"), french).unwrap();
    let output = |line: &str| {
        let done = run(folder.path(), &Vec::from_iter(line.split('|')));
        assert_eq!(done.code, 0, "{line}: {}", done.errors);
        done.out
    };
    let simulate = |rest: &str| output(&format!("simulate|--games|1|--json|{rest}"));
    for typed in ["États-Unis=Rush", "etats unis=RUSH", "E\u{301}tats-Unis=rush"] {
        assert_eq!(simulate(&format!("ford.ron|--player|{typed}")), simulate("ford.ron|--player|blue=rush"));
    }
    assert_eq!(simulate("First Volley|--save-dir|."), simulate("first-volley"));
    assert!(folder.path().join("first-volley-0.adelante").is_file());
    for (typed, title) in [("Alamo", "Alamo"), ("Agua Nada", "Agua Nada"), ("Camérone", "Camerone")] {
        assert!(output(&format!("check|{typed}")).contains(title), "{typed}");
    }
    assert_eq!(output("odds|Sword|Armor|Target=Side"), output("odds|sword|armour|target=side"));
    output("new|copy.ron|--from|Palo Alto");
    output("new|mission.ron|--rules|Santa Anna");

    std::fs::write(folder.path().join("Alamo"), FORD).unwrap();
    assert!(output("check|Alamo").contains("The ford"), "a file of that name comes first");
}
