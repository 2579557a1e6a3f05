//! A mangled scenario is refused with a reason, or else it plays to an end.

use std::sync::{Arc, LazyLock};

use adelante_ai::Level;
use adelante_engine::scenario::Part;
use adelante_engine::{Save, SavedPlayer, Scenario, SideId, Viewer};
use adelante_platform::open_scenario;
use serde_json::Value;

use crate::mangling::check_changes;
use crate::{LIBRARY, SMALL_BATTLES};

/// A battle with more orders than this for each unit and turn is going round in circles.
const MAX_ORDERS: usize = 200;
/// More turns would only take longer.
const TURNS: u32 = 3;

pub static ORIGINALS: LazyLock<[Scenario; 6]> =
    LazyLock::new(|| SMALL_BATTLES.map(|text| shortened(LIBRARY.parse(text).unwrap())));

fn shortened(mut scenario: Scenario) -> Scenario {
    scenario.turns = scenario.turns.min(TURNS);
    for unit in scenario.sides.iter_mut().flat_map(|side| &mut side.units) {
        unit.arrives = unit.arrives.map(|turn| turn.min(TURNS));
    }
    scenario
}

/// The random player and the usual opponent fight it out, and no moment of its save is taken for damaged.
fn check_plays(scenario: Scenario, seed: u64) {
    // Shown only if the test fails.
    println!("seed {seed}:\n{}", scenario.to_ron());
    let scenario = Arc::new(shortened(scenario));
    let mut battle = LIBRARY.start(scenario.clone(), seed).unwrap();
    let level = |side: SideId| [Level::Random, Level::Normal][(side.index() + seed as usize) % 2];
    let mut players = SideId::BOTH.map(|side| level(side).player(&battle, side, seed));
    while let Some(seat) = battle.seat() {
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(order).unwrap();
        assert!(battle.history().len() < MAX_ORDERS * scenario.units().count() * (1 + scenario.turns as usize));
    }
    assert_ne!(battle.outcome().unwrap().grade, "Abandoned");
    let players = players.map(|player| SavedPlayer { who: "normal".into(), memory: player.memory() });
    let bytes = Save { players, record: battle.record().clone() }.to_bytes().unwrap();
    let mut replay = LIBRARY.replay(Save::from_bytes(&bytes[..]).unwrap().record).unwrap();
    for step in (0..battle.history().len()).step_by(battle.history().len().div_ceil(6)) {
        replay.view(step, Viewer::Umpire).unwrap();
    }
}

fn check_file(bytes: &[u8], seed: u64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    match open_scenario(&LIBRARY, file.path()) {
        // Many changes fall in a comment or a name.
        Ok(scenario) if seed.is_multiple_of(4) => check_plays(Scenario::clone(&scenario), seed / 4),
        Ok(_) => {}
        Err(error) => {
            let report = error.report();
            assert!(report.len() > 20 && !report.contains(|it: char| it.is_control() && it != '\n'), "{report}");
        }
    }
}

#[test]
fn with_its_bytes_changed() {
    check_changes(300, &SMALL_BATTLES, 3, |text, changes, seed| {
        let mut bytes = text.as_bytes().to_vec();
        changes.iter().for_each(|change| change.bytes(&mut bytes));
        check_file(&bytes, seed);
    });
}

#[test]
fn with_its_tokens_changed() {
    check_changes(300, &SMALL_BATTLES, 2, |text, changes, seed| {
        check_file(changes.iter().fold((*text).to_owned(), |text, change| change.tokens(&text)).as_bytes(), seed);
    });
}

/// Each change that leaves no problem is kept, so that a battle ends up far from where it began.
#[test]
fn with_its_values_changed() {
    check_changes(40, &*ORIGINALS, 40, |original, changes, seed| {
        let mut kept = original.clone();
        let mut wild = original.clone();
        let changed = |scenario: &Scenario, change: &crate::mangling::Change| {
            let mut values = serde_json::to_value(scenario).unwrap();
            change.value(&mut values);
            serde_json::from_value::<Scenario>(values).ok()
        };
        for change in changes {
            kept = changed(&kept, change).filter(|scenario| LIBRARY.problems(scenario).is_empty()).unwrap_or(kept);
            wild = changed(&wild, change).unwrap_or(wild);
        }
        // As the editor may hold it, with every mistake left in.
        assert!(LIBRARY.problems(&wild).iter().all(|problem| !problem.text.is_empty()));
        check_plays(kept, seed);
    });
}

#[test]
fn with_wild_house_rules() {
    check_changes(40, &*ORIGINALS, 60, |original, changes, seed| {
        let mut scenario = original.clone();
        let rules = LIBRARY.rule_set(&original.rules).unwrap();
        let printed = rules.charts(original).unwrap();
        for change in changes {
            let mut charts: Value = printed.clone();
            let pointer = change.value(&mut charts);
            let path = pointer.trim_start_matches('/').replace('/', ".");
            scenario.house_rules.insert(path, charts.pointer(&pointer).unwrap().clone());
        }
        // As a user would, take out the rules that are refused until none is.
        loop {
            let problems = LIBRARY.problems(&scenario);
            let blamed = |path: &String| problems.iter().any(|it| it.place.part == Part::HouseRule(path.clone()));
            let before = scenario.house_rules.len();
            scenario.house_rules.retain(|path, _| !blamed(path));
            if problems.is_empty() {
                return check_plays(scenario, seed);
            } else if scenario.house_rules.len() == before {
                // The rules are sound, and the armies no longer suit them.
                scenario.house_rules.pop_first().unwrap();
            }
        }
    });
}

#[test]
fn a_garrison_whose_house_hangs_far_over_the_edge_is_saved_and_opened() {
    let text = r#"Scenario(rules: "sword", table: (30, 24), terrain: [House(at: (25, 20), size: (100, 3))], sides: [
        (name: "Blue", units: [(name: "Raiders", troops: "foot", figures: 6, at: (5, 5))]),
        (name: "Red", units: [(name: "Garrison", troops: "foot", at: (25, 20))]),
    ])"#;
    check_plays(Scenario::parse(text).unwrap(), 0);
}
