//! Small positions with one sensible answer, which the computer must find.

use adelante_engine::{Keyed, SideId, Subject, Value, Viewer};
use adelante_santa_anna::{Action, Formation, Marker};
use adelante_testing::{Level, Puzzle};

use crate::table::RULES;

const SEEDS: std::ops::Range<u64> = 0..4;

/// Red attacks from the west, for a farm that Blue holds in the east.
fn position(terrain: &str, red: &str, blue: &str, levels: [Level; 2], seed: u64) -> Puzzle {
    position_with("", terrain, red, blue, levels, seed)
}

fn position_with(house_rules: &str, terrain: &str, red: &str, blue: &str, levels: [Level; 2], seed: u64) -> Puzzle {
    let scenario = format!(
        r##"Scenario(
            format: 1, title: "Puzzle", rules: "santa-anna", briefing: "A puzzle.", turns: 8, table: (90, 40),
            terrain: [Village(name: "The farm", shape: Rect(from: (66, 14), to: (78, 26))), {terrain}],
            sides: [
                (id: "red", name: "Red", colour: "#b03f30", briefing: "Attack.", home: West, units: [{red}]),
                (id: "blue", name: "Blue", colour: "#2f5f9f", briefing: "Defend.", home: East, units: [{blue}]),
            ],
            victory: (attacker: "red", hold: ["The farm"]),
            house_rules: {{{house_rules}}},
        )"##
    );
    Puzzle::new(&*RULES, &scenario, levels, seed)
}

const GUARD: &str = r#"(name: "Guard", troops: "foot", figures: 20, at: (67, 20))"#;

fn has(puzzle: &Puzzle, name: &str, marker: Marker) -> bool {
    puzzle.unit(name).has(&marker.key())
}

/// How many orders of one kind a unit has been given.
fn count(puzzle: &Puzzle, name: &str, action: Action) -> usize {
    let subject = Subject::Unit(puzzle.unit(name).id);
    let orders = puzzle.battle.history().iter().filter_map(|step| step.order.as_ref());
    orders.filter(|(_, order)| order.subject == subject && order.action == action.key()).count()
}

#[test]
fn a_wavering_unit_is_rallied() {
    // A 12-pounder's first round averages four hits, and they waver at five.
    let gun = r#"(name: "Gun", troops: "gun", weapon: "12lb", at: (30, 20), leaders: [("Gunner", "CD0(+1)")])"#;
    let guard = r#"(name: "Guard", troops: "foot", class: "elite", figures: 40, at: (67, 20))"#;
    let is_wavering = |puzzle: &Puzzle| has(puzzle, "Guard", Marker::Wavering) && !has(puzzle, "Guard", Marker::Broken);
    let mut shaken = 0;
    for seed in 0..16 {
        let mut puzzle = position("", gun, guard, [Level::Rush, Level::Idle], seed);
        puzzle.play_until(|puzzle| is_wavering(puzzle) || puzzle.battle.turn() > 1);
        if is_wavering(&puzzle) {
            shaken += 1;
            puzzle.players = [
                Level::Idle.player(&puzzle.battle, SideId::First, seed),
                Level::Normal.player(&puzzle.battle, SideId::Second, seed),
            ];
            puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
            assert!(!has(&puzzle, "Guard", Marker::Wavering), "seed {seed}");
        }
    }
    assert!(shaken > 0, "the gun never made them waver");
}

#[test]
fn foot_forms_square_against_horse() {
    for seed in SEEDS {
        let horse = r#"(name: "Lancers", troops: "horse", figures: 14, at: (36, 20))"#;
        let mut puzzle = position("", horse, GUARD, [Level::Idle, Level::Normal], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
        assert!(puzzle.unit("Guard").summary.contains(Formation::Square.phrase()), "seed {seed}");
    }
}

#[test]
fn foot_stays_in_line_where_a_house_rule_makes_horse_harmless() {
    for seed in SEEDS {
        let horse = r#"(name: "Lancers", troops: "horse", figures: 14, at: (36, 20))"#;
        let harmless = r#""melee.multipliers.horse-on-foot": "1/4""#;
        let mut puzzle = position_with(harmless, "", horse, GUARD, [Level::Idle, Level::Normal], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
        assert!(puzzle.unit("Guard").summary.contains(Formation::Line.phrase()), "seed {seed}");
    }
}

#[test]
fn a_gun_with_a_good_target_stays_and_fires() {
    for seed in SEEDS {
        let gun = r#"(name: "Gun", troops: "gun", weapon: "6lb", at: (36, 20))"#;
        let mut puzzle = position("", gun, GUARD, [Level::Normal, Level::Idle], seed);
        puzzle.play_until(|puzzle| puzzle.has_done("Gun", Action::Fire) || puzzle.battle.turn() > 2);
        assert!(puzzle.has_done("Gun", Action::Fire), "seed {seed}");
        assert!(!puzzle.has_done("Gun", Action::Move) && !puzzle.has_done("Gun", Action::Limber), "seed {seed}");
    }
}

#[test]
fn a_limbered_gun_comes_into_action() {
    for seed in SEEDS {
        let gun = r#"(name: "Gun", troops: "gun", weapon: "6lb", traits: ["limbered"], at: (8, 20))"#;
        let mut puzzle = position("", gun, GUARD, [Level::Normal, Level::Idle], seed);
        puzzle.play_until(|puzzle| puzzle.has_done("Gun", Action::Fire) || puzzle.battle.turn() > 4);
        assert!(puzzle.has_done("Gun", Action::Fire), "seed {seed}");
    }
}

#[test]
fn muskets_take_aim_and_keep_their_first_volley_for_short_range() {
    for seed in SEEDS {
        let foot = r#"(name: "Foot", troops: "foot", figures: 20, at: (30, 20))"#;
        let mut puzzle = position("", foot, GUARD, [Level::Idle, Level::Normal], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
        assert!(has(&puzzle, "Guard", Marker::FirstVolley) && has(&puzzle, "Guard", Marker::Aimed), "seed {seed}");
    }
}

#[test]
fn ladders_go_over_a_wall_that_nobody_defends() {
    let fort = "Wall(kind: Rampart, through: [(60, 8), (84, 8), (84, 32), (60, 32), (60, 8)])";
    for seed in SEEDS {
        let foot = r#"(name: "Stormers", troops: "foot", figures: 20, traits: ["ladders"], at: (40, 20))"#;
        let sentries = r#"(name: "Sentries", troops: "foot", figures: 3, at: (8, 4))"#;
        let mut puzzle = position(fort, foot, sentries, [Level::Normal, Level::Idle], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 4);
        assert_eq!(count(&puzzle, "Stormers", Action::Scale), 1, "seed {seed}");
        assert_eq!(puzzle.battle.view(Viewer::Umpire).outcome.and_then(|it| it.winner), Some(SideId::First));
    }
}

#[test]
fn a_garrison_turns_on_an_enemy_behind_it() {
    for seed in SEEDS {
        let foot = r#"(name: "Foot", troops: "foot", figures: 20, at: (77, 20), facing: West)"#;
        let mut puzzle = position("", foot, GUARD, [Level::Idle, Level::Normal], seed);
        let has_struck =
            |puzzle: &Puzzle| [Action::Fire, Action::Charge].into_iter().any(|it| puzzle.has_done("Guard", it));
        puzzle.play_until(|puzzle| has_struck(puzzle) || puzzle.battle.turn() > 2);
        assert!(has_struck(&puzzle), "seed {seed}");
    }
}

#[test]
fn a_general_with_no_men_joins_some() {
    for seed in SEEDS {
        let red = r#"(name: "Foot", troops: "foot", figures: 20, at: (10, 20)), (name: "General", troops: "mounted-leader", at: (5, 28), leaders: [("General", "CD2(+2)")])"#;
        let mut puzzle = position("", red, GUARD, [Level::Normal, Level::Idle], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
        let foot = Value::Unit(puzzle.unit("Foot").id);
        let mut orders = puzzle.battle.history().iter().filter_map(|step| step.order.as_ref());
        assert!(
            orders.any(|(_, order)| order.action == Action::Join.key() && order.values.contains(&foot)),
            "seed {seed}"
        );
    }
}
