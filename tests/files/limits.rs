//! The limits that docs/scenarios.md states, just inside and just past, and values that mean nothing.

use crate::{CROSSROADS, FORD, LIBRARY, MISSION, ONE_OF_EACH, RANCHO, check_mistake, edited, refusal};
use adelante_platform::read_text_file;

fn check_limit(text: impl Fn(usize) -> String, most: usize, words: &str) {
    LIBRARY.parse(&text(most)).unwrap_or_else(|error| panic!("{error}"));
    let error = refusal(&text(most + 1)).to_string();
    assert!(error.contains(words) && error.contains(&most.to_string()), "{error}");
}

fn with_terrain(terrain: &str) -> String {
    edited(FORD, &[("table: (48, 30)", "table: (600, 600)"), ("terrain: [", &format!("terrain: [{terrain}"))])
}

#[test]
fn each_limit_holds_exactly() {
    check_limit(|turns| edited(FORD, &[("turns: 8", &format!("turns: {turns}"))]), 500, "turns");
    check_limit(|side| edited(FORD, &[("(48, 30)", &format!("(48, {side})"))]), 600, "table");
    check_limit(|men| edited(FORD, &[("14, at: (31, 15)", &format!("{men}, at: (36, 12)"))]), 100, "figures");
    check_limit(|letters| edited(FORD, &[("The ford", &"ñ".repeat(letters))]), 200, "letters");
    // The ford has three entries, and seven points with its zone.
    let woods = |count: usize| "Wood(shape: Oval(at: (300, 300), radii: (2, 2))),".repeat(count - 3);
    check_limit(|count| with_terrain(&woods(count)), 1000, "terrain entries");
    let wall = |points: usize| (0..points - 7).map(|at| format!("({}, 300),", at as f64 / 10.0)).collect::<String>();
    check_limit(|points| with_terrain(&format!("Wall(kind: Short, through: [{}]),", wall(points))), 5000, "points");
    let roads = "Road(width: 2, through: [(0, 300), (600, 300)]),".repeat(17);
    assert!(refusal(&with_terrain(&roads)).to_string().contains("10000 inches of road"));
}

fn armies(units: usize, figures: usize) -> String {
    let unit = |number: usize| {
        let x = 30 + number % 10 * 60;
        let y = 10 + number / 10 * 30;
        format!("(name: \"{number}\", troops: \"foot\", figures: {figures}, at: ({x}, {y})),")
    };
    let [south, north] = [0..units / 2, units / 2..units].map(|numbers| numbers.map(unit).collect::<String>());
    format!(
        "(rules: \"sword\", table: (600, 600), sides: [(id: \"a\", units: [{south}]), (id: \"b\", units: [{north}])])"
    )
}

#[test]
fn ten_thousand_figures_are_set_out_and_more_are_refused() {
    assert_eq!(LIBRARY.parse(&armies(100, 100)).unwrap().units().count(), 100);
    assert!(refusal(&armies(101, 100)).to_string().contains("at most 10000 figures, and there are 10100"));
    assert!(refusal(&armies(1001, 1)).to_string().contains("at most 1000 units"));
}

#[test]
fn a_file_that_is_too_large_too_deep_or_not_text_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: &[u8]| std::fs::write(&file, bytes).map(|()| read_text_file(file.path())).unwrap();
    assert!(read(&vec![b' '; 4 << 20]).is_ok());
    assert!(read(&vec![b' '; (4 << 20) + 1]).unwrap_err().to_string().contains("4 MB"));
    for document in [&b"PK\x03\x04\0\0"[..], b"{\\rtf1 Scenario("] {
        assert!(read(document).unwrap_err().to_string().contains("plain text"));
    }
    check_mistake(FORD, ("15}", &"[".repeat(100_000)), "[", "at most 20 deep");
    assert!(refusal("// Nothing yet.").to_string().contains("it is empty"));
}

#[test]
fn numbers_that_mean_nothing_are_refused() {
    for wild in ["NaN", "inf", "-inf", "1e300", "-30"] {
        let with = |pattern: &str| pattern.replace('?', wild);
        check_mistake(FORD, ("(48, 30)", &with("(48, ?)")), "(48", "each side must be from 12 to 600");
        check_mistake(FORD, ("width: 3", &with("width: ?")), wild, "not a usable width");
        check_mistake(FORD, ("(5, 3)", &with("(5, ?)")), "Oval", "not a usable width");
        check_mistake(FORD, ("(4, 3)", &with("(?, 3)")), "(", "not a usable width");
        check_mistake(FORD, ("(26, 15)", &with("(26, ?)")), "(26", "off the table");
        check_mistake(FORD, ("(31, 15)", &with("(?, 15)")), "(", "off the table");
        check_mistake(FORD, ("(10, 30)", &with("(10, ?)")), "Rect", "off the table");
        check_mistake(FORD, ("zone: [", &with("zone: [Within(?, \"Farm\"), ")), "Within", "not a distance");
        check_mistake(FORD, ("15}", &with("?}")), "\"weapons", "must be");
    }
    check_mistake(FORD, ("made_of: Tile", "degrees: NaN"), "NaN", "not a number of degrees");
    check_mistake(FORD, ("figures: 14", "facing: Degrees(inf)"), "Degrees", "not a number of degrees");
    check_mistake(FORD, ("(5, 3)", "(5, 3), degrees: NaN"), "Oval", "not a number of degrees");
}

#[test]
fn shapes_and_units_with_nothing_in_them_are_refused() {
    let oval = "Oval(at: (38, 24), radii: (5, 3))";
    for corners in ["[(1, 1), (5, 5), (5, 1), (1, 5)]", "[(1, 1), (2, 2), (3, 3)]", "[(1, 1)]", "[]"] {
        check_mistake(FORD, (oval, &format!("Outline({corners})")), "Outline", "crosses itself or encloses nothing");
        check_mistake(FORD, ("zone: [", &format!("zone: [Outline({corners}), ")), "Outline", "crosses itself");
    }
    check_mistake(FORD, ("(24, 0), (26, 15), (23, 30)", "(24, 0)"), "[", "no length");
    check_mistake(FORD, ("figures: 14", "figures: 0"), "0", "from 1 to 100");
    check_mistake(MISSION, ("\"mounted-leader\"", "\"mounted-leader\", leaders: []"), "[]", "at least one figure");
    check_mistake(RANCHO, ("figures: 4", "figures: 0"), "0", "from 1 to 100");
    check_mistake(CROSSROADS, ("figures: 3", "figures: 0"), "0", "from 1 to 100");
    check_mistake(FORD, ("\"Militia\"", "\" \""), "\" \"", "is empty");
}

#[test]
fn a_house_rule_that_would_stall_or_swamp_a_game_is_refused() {
    let rules: [&[(&str, &str)]; 4] = [
        &[
            ("movement.foot.line", "0"),
            ("movement.slope_cost", "0"),
            ("movement.keep_off", "600"),
            ("weapons.rifle.dice", "255"),
            ("weapons.rifle.bands", "[]"),
            ("troops.foot.figures", "0"),
            ("troops.tank.drive", "None"),
            ("bases.foot.width", "0.1"),
            ("classes.green.rises_to", "\"guard\""),
            ("fire.arc", "Wide"),
            ("melee.killed", "-1"),
        ],
        &[
            ("movement.foot.each", "0"),
            ("movement.rough", "\"0\""),
            ("movement.ladder_points", "0"),
            ("command.men_a_corporal", "0"),
            ("fire.ranks_a_roll", "0"),
            ("fire.multipliers", "{}"),
            ("fire.beyond_bands", "\"1000\""),
            ("fire.bands", "[48, 12, 100]"),
            ("wall_section", "0.1"),
        ],
        &[
            ("movement.line", "-6"),
            ("movement.formation_change", "2"),
            ("units.foot.men", "0"),
            ("fire.dice_a_stand", "255"),
            ("us.classes", "{}"),
            ("mexican.factors", "{}"),
            ("us.beaten_at_percent", "0"),
        ],
        &[
            ("movement.distance", "0"),
            ("movement.bad_going_cost", "0.5"),
            ("victory.still_turns", "0"),
            ("assessment", "[]"),
            ("assessment.0.big", "[1, 0]"),
            ("pools.morale", "4000000000"),
            ("usual_efficiency", "0"),
        ],
    ];
    for (text, rules) in ONE_OF_EACH.into_iter().zip(rules) {
        let bare: String =
            text.lines().filter(|line| !line.contains("house_rules")).flat_map(|line| [line, "\n"]).collect();
        for (path, value) in rules {
            let rule = format!("house_rules: {{\"{path}\": {value}}}, victory:");
            let at_fault: String = format!("\"{path}").chars().take(30).collect();
            check_mistake(&bare, ("victory:", &rule), &at_fault, path);
        }
    }
}
