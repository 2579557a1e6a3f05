//! What the computer is meant to do with forts, guns, squares and horses under the `sword` rules.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Scenario, SideId, Viewer};

use crate::{library, players, start};

fn fought(mut battle: Battle, levels: [Level; 2], seed: u64) -> Battle {
    let mut players = players(&battle, levels, seed);
    battle.play_out(&mut players).unwrap();
    battle
}

/// The log of a small battle between the computer, coming from the west, and an idle enemy.
fn puzzle(turns: u32, terrain: &str, west: &str, east: &str) -> (Battle, String) {
    let text = format!(
        r##"Scenario(format: 1, title: "Puzzle", rules: "sword", turns: {turns}, table: (80, 30),
            terrain: [Village(name: "Goal", shape: Rect(from: (60, 9), to: (72, 21))), {terrain}],
            sides: [(id: "west", name: "West", colour: "#2f5f9f", home: West, units: [{west}]),
                    (id: "east", name: "East", colour: "#b03f30", home: East, units: [{east}])],
            victory: (attacker: "west", hold: ["Goal"]))"##
    );
    let battle = library().start(Arc::new(Scenario::parse(&text).unwrap()), 0).unwrap();
    let battle = fought(battle, [Level::Normal, Level::Idle], 0);
    let log = battle.events(Viewer::Umpire).map(|event| format!("{}\n", event.text)).collect();
    (battle, log)
}

#[test]
fn foot_in_the_open_forms_square_before_lancers() {
    let foot = r#"(name: "Line", troops: "foot", class: "french", figures: 12, at: (30, 15))"#;
    let (_, log) =
        puzzle(1, "", foot, r#"(name: "Lancers", troops: "lancers", class: "mexican-regular", at: (49, 15))"#);
    assert!(log.contains("Line formed square"), "{log}");
}

#[test]
fn a_gun_out_of_range_is_brought_up_and_fired() {
    let gun = r#"(name: "Gun", troops: "mountain-gun", class: "french", at: (5, 15))"#;
    let (_, log) = puzzle(8, "", gun, r#"(name: "Guard", troops: "foot", class: "mexican-regular", at: (64, 15))"#);
    assert!(log.contains("Gun moved") && log.contains("Gun fired at Guard"), "{log}");
}

#[test]
fn horse_dismounts_and_takes_a_fort_that_has_no_gate() {
    let walls = "Wall(kind: Rampart, through: [(60, 9), (60, 21), (72, 21), (72, 9), (60, 9)])";
    let horse = r#"(name: "Horse", troops: "horse", class: "french", figures: 24, at: (30, 15))"#;
    let guard = r#"(name: "Guard", troops: "foot", class: "mexican-irregular", figures: 8, at: (60.6, 15))"#;
    let (battle, log) = puzzle(14, walls, horse, guard);
    assert!(log.contains("Horse dismounted") && battle.outcome().unwrap().winner == Some(SideId::First), "{log}");
}

#[test]
fn the_attacker_beats_an_idle_defender_at_camerone_and_puebla() {
    let library = library();
    for (id, seed) in [("camerone", 0), ("camerone", 1), ("puebla", 0), ("puebla", 1)] {
        let battle = fought(start(&library, id, seed), [Level::Normal, Level::Idle], seed);
        assert_eq!(battle.outcome().unwrap().winner, Some(SideId::First), "{id}, seed {seed}");
    }
}
