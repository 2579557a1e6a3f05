//! Two armies of foot that face each other along one front, on a bare table.

use adelante_engine::Scenario;

/// From one unit's middle to the next along the front, and from one line to the line behind it.
const PITCH: f64 = 6.0;
const LINE_DEPTH: f64 = 5.0;
const NO_MANS_LAND: f64 = 30.0;
/// The room behind the last line.
const REAR: f64 = 14.0;
/// As many as the widest table has room for. A larger army stands in several lines.
const MAX_ABREAST: usize = 100;
const MIN_UNITS_TO_A_BRIGADE: usize = 5;
/// Under `mexican-war` each brigade needs a card of its side's colour.
const MAX_BRIGADES: usize = 25;

/// `units` counts both armies.
pub fn scenario(rules: &str, units: usize) -> Scenario {
    let army = units / 2;
    let brigade_size = army.div_ceil(MAX_BRIGADES).max(MIN_UNITS_TO_A_BRIGADE);
    let abreast = army.min(MAX_ABREAST);
    let middle = NO_MANS_LAND / 2.0 + army.div_ceil(abreast) as f64 * LINE_DEPTH + REAR;
    let side = |name: &str, home: &str, nation: &str, rearward: f64| {
        let mut units = String::new();
        for number in 0..army {
            let x = ((number % abreast) as f64 + 0.5) * PITCH;
            let y = middle + rearward * (NO_MANS_LAND / 2.0 + (number / abreast) as f64 * LINE_DEPTH);
            let keys = unit_keys(rules, &format!("{name} brigade {}", number / brigade_size));
            units += &format!(r#"(name: "{name} {number}", at: ({x}, {y}), {keys}),"#);
        }
        let brigades = (0..army.div_ceil(brigade_size)).map(|it| format!(r#"(name: "{name} brigade {it}"),"#));
        let commands = format!("commands: [{}],", brigades.collect::<String>());
        let keys = match rules {
            "mexican-war" => format!(r#"special: ["{nation}"], {commands}"#),
            "brigade" => commands,
            _ => String::new(),
        };
        format!(r#"(name: "{name}", home: {home}, {keys} units: [{units}])"#)
    };
    let sides = [side("Blue", "South", "us", -1.0), side("Red", "North", "mexican", 1.0)].join(", ");
    let table = format!("({}, {})", abreast as f64 * PITCH, middle * 2.0);
    let house_rules =
        if rules == "mexican-war" { format!(r#""units.most_in_a_brigade": {brigade_size}"#) } else { String::new() };
    let text = format!(
        r#"Scenario(rules: "{rules}", turns: 20, table: {table}, house_rules: {{{house_rules}}}, sides: [{sides}])"#
    );
    Scenario::parse(&text).unwrap_or_else(|error| panic!("{error}"))
}

fn unit_keys(rules: &str, brigade: &str) -> String {
    match rules {
        "mexican-war" => format!(r#"troops: "infantry", figures: 9, command: "{brigade}""#),
        "brigade" => format!(r#"troops: "infantry", figures: 3, command: "{brigade}""#),
        _ => r#"troops: "foot", figures: 8"#.into(),
    }
}
