//! Small positions with one sensible answer, which the computer must find.

use adelante_engine::{Keyed, Presence, Viewer};
use adelante_sword::{Action, Marker};
use adelante_testing::{Level, Puzzle, read};

use crate::table::RULES;

const WEST_PLAYS: [Level; 2] = [Level::Normal, Level::Idle];

/// The west must take a village at the far end of a long table. It runs a check on each of a few seeds.
fn solve(turns: u32, terrain: &str, armies: [&str; 2], levels: [Level; 2], check: impl Fn(&Puzzle) -> bool) {
    solve_under("", turns, terrain, armies, levels, check);
}

fn solve_under(
    house_rules: &str,
    turns: u32,
    terrain: &str,
    [west, east]: [&str; 2],
    levels: [Level; 2],
    check: impl Fn(&Puzzle) -> bool,
) {
    let scenario = format!(
        r##"Scenario(format: 1, title: "Puzzle", rules: "sword", turns: {turns}, table: (80, 40),
            terrain: [Village(name: "Goal", shape: Rect(from: (60, 4), to: (72, 16))), {terrain}],
            sides: [(id: "west", name: "West", colour: "#2f5f9f", home: West, units: [{west}]),
                    (id: "east", name: "East", colour: "#b03f30", home: East, units: [{east}])],
            victory: (attacker: "west", hold: ["Goal"]), house_rules: {{{house_rules}}})"##
    );
    for seed in 0..3 {
        let mut puzzle = Puzzle::new(&*RULES, &scenario, levels, seed);
        puzzle.play_until(|_| false);
        assert!(check(&puzzle), "seed {seed}:\n{}", log(&puzzle));
    }
}

fn log(puzzle: &Puzzle) -> String {
    puzzle.battle.events(Viewer::Umpire).map(|event| format!("{}\n", event.text)).collect()
}

#[test]
fn the_car_finds_the_sound_bridge_though_a_weak_one_is_nearer() {
    let terrain = r#"Riverbed(width: 3, through: [(40, 0), (40, 40)]),
        Road(width: 2.5, through: [(10, 10), (66, 10)]),
        Road(width: 2.5, through: [(20, 10), (30, 30), (50, 30), (62, 10)]),
        WeakBridge(at: (40, 10), size: (6, 3)), Bridge(at: (40, 30), size: (6, 3))"#;
    let car = r#"(name: "Car", troops: "armoured-car", at: (12, 10), facing: East)"#;
    let far_off = r#"(name: "Stragglers", troops: "truck", at: (78, 38))"#;
    solve(10, terrain, [car, far_off], WEST_PLAYS, |puzzle| {
        let has_crossed = puzzle.unit("Car").pose().is_some_and(|pose| pose.at.x > 43.0);
        let mut rolls = puzzle.battle.events(Viewer::Umpire).flat_map(|event| &event.rolls);
        has_crossed && rolls.all(|roll| roll.label != "Weak bridge")
    });
}

#[test]
fn a_gun_with_a_good_target_stays_and_fires() {
    let gun = r#"(name: "Gun", troops: "artillery", class: "french", at: (30, 10), facing: East)"#;
    let guard = r#"(name: "Guard", troops: "foot", class: "french", figures: 30, at: (62, 10))"#;
    solve(2, "", [gun, guard], WEST_PLAYS, |puzzle| {
        puzzle.has_done("Gun", Action::Fire) && !puzzle.has_done("Gun", Action::Move)
    });
}

#[test]
fn foot_forms_square_against_horse_but_a_beginner_forgets() {
    let foot = r#"(name: "Line", troops: "foot", class: "french", figures: 12, at: (30, 10))"#;
    let lancers = r#"(name: "Lancers", troops: "lancers", class: "mexican-regular", at: (49, 10))"#;
    let is_in_square = |puzzle: &Puzzle| puzzle.unit("Line").has(&Marker::Square.key());
    solve(1, "", [foot, lancers], WEST_PLAYS, is_in_square);
    solve(1, "", [foot, lancers], [Level::Easy, Level::Idle], |puzzle| !is_in_square(puzzle));
}

#[test]
fn a_gun_shells_the_house_that_hides_the_enemy() {
    let gun = r#"(name: "Gun", troops: "field-gun", at: (30, 10), facing: East)"#;
    let guard = r#"(name: "Guard", troops: "foot", figures: 16, at: (63, 10))"#;
    let house = "House(at: (63, 10), size: (4, 4))";
    solve(1, house, [gun, guard], WEST_PLAYS, |puzzle| puzzle.has_done("Gun", Action::Bombard));
}

#[test]
fn a_gun_fires_at_the_garrison_instead_when_a_house_rule_makes_walls_hard_to_hit() {
    let gun = r#"(name: "Gun", troops: "field-gun", at: (30, 10), facing: East)"#;
    let guard = r#"(name: "Guard", troops: "foot", figures: 16, at: (63, 10))"#;
    let house = "House(at: (63, 10), size: (4, 4))";
    let in_plain_sight = r#""fire.spotting_range": 48"#;
    solve_under(in_plain_sight, 1, house, [gun, guard], WEST_PLAYS, |puzzle| puzzle.has_done("Gun", Action::Bombard));
    let stout_walls = format!(r#"{in_plain_sight}, "armour.structure.under": 2"#);
    solve_under(&stout_walls, 1, house, [gun, guard], WEST_PLAYS, |puzzle| puzzle.has_done("Gun", Action::Fire));
}

#[test]
fn a_howitzer_is_towed_into_range_and_dropped_short_of_the_rifles() {
    let road = "Road(width: 2.5, through: [(0, 10), (58, 10)])";
    let train = r#"(name: "Car", troops: "armoured-car", tows: "Howitzer", at: (8, 10), facing: East),
        (name: "Howitzer", troops: "howitzer")"#;
    let guard = r#"(name: "Guard", troops: "foot", figures: 30, at: (62, 10))"#;
    solve(4, road, [train, guard], WEST_PLAYS, |puzzle| {
        // Rifles carry 24″ and the howitzer 36″.
        let is_well_sited = puzzle.unit("Howitzer").pose().is_some_and(|pose| (26.0..37.0).contains(&pose.at.x));
        puzzle.has_done("Car", Action::Unlimber) && is_well_sited
    });
}

#[test]
fn a_defender_under_fire_in_the_open_gets_into_the_house_beside_it() {
    let gun = r#"(name: "Gun", troops: "machine-gun", at: (30, 10), facing: East)"#;
    let guard = r#"(name: "Guard", troops: "foot", figures: 16, at: (62, 10))"#;
    let house = "House(at: (67, 10), size: (4, 4))";
    solve(2, house, [gun, guard], [Level::Idle, Level::Normal], |puzzle| puzzle.unit("Guard").inside.is_some());
}

#[test]
fn the_defender_of_agua_nada_builds_its_walls_and_runs_the_truck() {
    for seed in 0..3 {
        let mut puzzle = Puzzle::new(&*RULES, &read("scenarios/agua-nada.ron"), [Level::Idle, Level::Normal], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 4);
        // Each of four units starts with two walls, and at most two of them are traded.
        assert!(puzzle.battle.view(Viewer::Umpire).ground.walls.len() >= 4, "seed {seed}");
        assert_eq!(puzzle.unit("Brass truck").presence, Presence::Left, "seed {seed}");
        assert!(!log(&puzzle).contains("was called"), "seed {seed}: nobody came near a mine");
    }
}
