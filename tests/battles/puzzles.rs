//! Faults that a computer general is prone to, each as a position with one sensible answer.

use std::collections::BTreeSet;
use std::sync::Arc;

use adelante_ai::{Doctrine, Level};
use adelante_engine::{Battle, Happening, Keyed, Scenario, SideId, Subject, UnitView, Viewer};
use adelante_geometry::Point;
use adelante_platform::open_scenario;
use adelante_testing::Puzzle;

use crate::{in_repository, library, players, start};

const SEEDS: std::ops::Range<u64> = 0..4;
const FIRST_PLAYS: [Level; 2] = [Level::Normal, Level::Idle];
const SECOND_PLAYS: [Level; 2] = [Level::Idle, Level::Normal];

/// Each rule set, with its name for foot and what each side must add.
const GAMES: [(&str, &str, [&str; 2]); 4] = [
    ("sword", "foot", ["", ""]),
    ("santa-anna", "foot", ["", ""]),
    ("mexican-war", "infantry", [r#"special: ["us"],"#, r#"special: ["mexican"],"#]),
    (
        "brigade",
        "infantry",
        [r#"commands: [(name: "Blues", rating: 40)],"#, r#"commands: [(name: "Reds", rating: 40)],"#],
    ),
];

fn puzzle(scenario: Arc<Scenario>, levels: [Level; 2], seed: u64) -> Puzzle {
    let battle = library().start(scenario, seed).unwrap();
    Puzzle { players: players(&battle, levels, seed), battle }
}

fn built_in(id: &str, levels: [Level; 2], seed: u64) -> Puzzle {
    let battle = start(&library(), id, seed);
    Puzzle { players: players(&battle, levels, seed), battle }
}

/// Blue comes from the west, for a town at the east of a table 90″ by 48″.
fn position(rules: &str, turns: u32, terrain: &str, [blue, red]: [&str; 2]) -> Arc<Scenario> {
    let (_, _, [for_blue, for_red]) = GAMES.into_iter().find(|(id, ..)| *id == rules).unwrap();
    // So small a Mexican army would be beaten by its first loss.
    let house_rules = if rules == "mexican-war" { r#""mexican.beaten_at_percent": 75"# } else { "" };
    let text = format!(
        r#"Scenario(rules: "{rules}", turns: {turns}, table: (90, 48), house_rules: {{{house_rules}}},
            terrain: [Village(name: "Town", shape: Rect(from: (68, 18), to: (80, 30))), {terrain}],
            sides: [(name: "Blue", home: West, {for_blue} units: [{blue}]), (name: "Red", home: East, {for_red} units: [{red}])],
            victory: (attacker: "Blue", hold: ["Town"]))"#
    );
    Arc::new(library().parse(&text).unwrap_or_else(|error| panic!("{rules}: {error}")))
}

fn foot(rules: &str, name: &str, (x, y): (u32, u32)) -> String {
    let (_, troops, _) = GAMES.into_iter().find(|(id, ..)| *id == rules).unwrap();
    let brigade = if x < 45 || name.starts_with("Blue") { "Blues" } else { "Reds" };
    let command = if rules == "brigade" { format!("command: {brigade:?}") } else { String::new() };
    format!(r#"(name: "{name}", troops: "{troops}", at: ({x}, {y}), {command}),"#)
}

fn log(battle: &Battle) -> String {
    let steps = battle.history().iter();
    let lines =
        steps.flat_map(|step| step.reason.iter().map(|it| &it.text).chain(step.events.iter().map(|it| &it.text)));
    lines.map(|line| format!("{line}\n")).collect()
}

fn winner(mut puzzle: Puzzle) -> (Option<SideId>, String) {
    puzzle.play_until(|_| false);
    (puzzle.battle.outcome().unwrap().winner, log(&puzzle.battle))
}

fn at(unit: &UnitView) -> Point {
    unit.pose().unwrap().at
}

#[test]
fn it_finds_a_bridge_off_its_line_goes_back_round_a_lake_and_drives_a_truck_out_of_the_way() {
    for name in ["bridge-aside", "lake", "truck-in-column"] {
        let scenario = open_scenario(&library(), &in_repository(&format!("tests/puzzles/{name}.ron"))).unwrap();
        for seed in SEEDS {
            let (winner, log) = winner(puzzle(scenario.clone(), FIRST_PLAYS, seed));
            assert_eq!(winner, Some(SideId::First), "{name}, seed {seed}:\n{log}");
        }
    }
}

#[test]
fn it_goes_round_to_a_gate_in_the_far_side_of_a_tall_wall() {
    let fort = "Wall(kind: Tall, through: [(83, 27), (83, 33), (65, 33), (65, 15), (83, 15), (83, 21)])";
    for (rules, ..) in GAMES {
        let armies = [foot(rules, "Blue 1", (52, 24)), foot(rules, "Picket", (86, 4))];
        let scenario = position(rules, 20, fort, [&armies[0], &armies[1]]);
        let (winner, log) = winner(puzzle(scenario, FIRST_PLAYS, 0));
        assert_eq!(winner, Some(SideId::First), "{rules}:\n{log}");
    }
}

#[test]
fn troops_who_are_shelled_from_out_of_their_range_do_not_stand_and_take_it() {
    let gun = r#"(name: "Gun", troops: "field-gun", at: (30, 24), facing: East),"#;
    let attack = gun.to_owned() + &foot("sword", "Blue 1", (6, 24));
    let guard = foot("sword", "Guard", (62, 24)) + &foot("sword", "Garrison", (78, 24));
    for seed in SEEDS {
        let scenario = position("sword", 12, "", [&attack, &guard]);
        let mut puzzle = puzzle(scenario, [Level::Normal; 2], seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 3);
        let has_moved = puzzle.unit("Guard").pose().is_none_or(|pose| pose.at.distance(Point::new(62.0, 24.0)) > 4.0);
        assert!(has_moved, "seed {seed}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn a_defender_stays_behind_his_wall_before_three_times_his_number() {
    let wall = "Wall(kind: Short, through: [(68.5, 17), (68.5, 31)])";
    for (rules, ..) in GAMES {
        let host = [16, 24, 32].map(|y| foot(rules, &format!("Blue {y}"), (40, y))).concat();
        let mut puzzle = puzzle(position(rules, 6, wall, [&host, &foot(rules, "Guard", (70, 24))]), SECOND_PLAYS, 1);
        puzzle.play_until(|_| false);
        assert!(at(&puzzle.unit("Guard")).x > 68.0, "{rules}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn with_one_turn_left_a_defender_beside_his_empty_town_goes_into_it() {
    for seed in SEEDS {
        let armies = [foot("brigade", "Blue 1", (60, 24)), foot("brigade", "Guard", (74, 33))];
        let mut puzzle = puzzle(position("brigade", 3, "", [&armies[0], &armies[1]]), SECOND_PLAYS, seed);
        puzzle.play_until(|_| false);
        let guard = at(&puzzle.unit("Guard"));
        assert!((18.0..30.0).contains(&guard.y) && guard.x > 68.0, "seed {seed}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn a_line_keeps_its_order_and_its_front_as_it_advances() {
    let names = ["Blue 1", "Blue 2", "Blue 3", "Blue 4"];
    for (rules, ..) in GAMES {
        let line: String = names.iter().zip([12, 20, 28, 36]).map(|(name, y)| foot(rules, name, (6, y))).collect();
        let scenario = position(rules, 14, "", [&line, &foot(rules, "Guard", (76, 24))]);
        let mut puzzle = puzzle(scenario, FIRST_PLAYS, 2);
        puzzle.play_until(|puzzle| names.iter().any(|name| at(&puzzle.unit(name)).x > 30.0));
        let turn = puzzle.battle.turn();
        puzzle.play_until(|puzzle| puzzle.battle.turn() > turn);
        let poses = names.map(|name| puzzle.unit(name).pose().unwrap());
        for pair in poses.windows(2) {
            let is_in_line = pair[0].facing.is_within(30.0, pair[1].facing) && pair[0].at.y < pair[1].at.y;
            assert!(is_in_line, "{rules}: {poses:?}\n{}", log(&puzzle.battle));
        }
    }
}

#[test]
fn a_remnant_is_not_sent_in_ahead_of_the_attack() {
    let remnant = r#"(name: "Remnant", troops: "foot", figures: 3, at: (30, 24)),"#;
    let army = remnant.to_owned() + &foot("sword", "Blue 1", (8, 16)) + &foot("sword", "Blue 2", (8, 32));
    for seed in SEEDS {
        let mut puzzle =
            puzzle(position("sword", 14, "", [&army, &foot("sword", "Guard", (70, 24))]), FIRST_PLAYS, seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 2);
        // The guard's rifles carry 24″.
        assert!(at(&puzzle.unit("Remnant")).x < 46.0, "seed {seed}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn no_unit_shuffles_about_under_rules_that_let_it_move_many_times_a_turn() {
    for seed in SEEDS {
        let mut puzzle = built_in("san-jacinto", [Level::Normal; 2], seed);
        puzzle.play_until(|_| false);
        let moves = puzzle.battle.history().iter().filter_map(|step| {
            let (_, order) = step.order.as_ref()?;
            (order.action == adelante_santa_anna::Action::Move.key()).then_some((step.turn, order.subject))
        });
        let moves: Vec<(u32, Subject)> = moves.collect();
        let most = moves.iter().map(|one| moves.iter().filter(|other| *other == one).count()).max();
        assert!(most <= Some(4), "seed {seed}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn a_defence_is_set_up_near_what_it_must_keep_and_differently_from_game_to_game() {
    let mut layouts = BTreeSet::new();
    for seed in 0..6 {
        let mut puzzle = built_in("agua-nada", SECOND_PLAYS, seed);
        puzzle.play_until(|puzzle| puzzle.battle.turn() > 0);
        let view = puzzle.battle.view(Viewer::Umpire);
        let foot = view.scene.units.iter().filter(|unit| unit.side == SideId::Second && unit.strength >= 10);
        let posts: Vec<Point> = foot.map(at).collect();
        let places =
            || view.scene.objectives.iter().filter_map(|it| it.place).map(|place| &view.ground.feature(place).outline);
        assert!(posts.iter().all(|post| places().any(|place| place.distance_to_point(*post) < 13.0)), "seed {seed}");
        layouts.insert(format!("{posts:.0?}"));
    }
    assert!(layouts.len() > 3);
}

#[test]
fn the_columns_at_the_alamo_go_over_the_walls_by_ladder() {
    for seed in SEEDS {
        let mut puzzle = built_in("alamo", [Level::Normal; 2], seed);
        puzzle.play_until(|_| false);
        let mut reasons = puzzle.battle.history().iter().filter_map(|step| step.reason.as_ref());
        let is_storming = |text: &str| text.contains("by ladder") || text.contains("goes over the wall");
        assert!(reasons.any(|reason| is_storming(&reason.text)), "seed {seed}:\n{}", log(&puzzle.battle));
    }
}

#[test]
fn it_offers_to_resign_a_hopeless_attack_and_not_a_promising_one() {
    for (rules, ..) in GAMES {
        let host = |x, name: &str| [8, 16, 24, 32, 40].map(|y| foot(rules, &format!("{name} {y}"), (x, y))).concat();
        let has_offered = |blue: &str, red: &str, turns| {
            let mut puzzle = puzzle(position(rules, turns, "", [blue, red]), FIRST_PLAYS, 0);
            while let Some(seat) = puzzle.battle.seat() {
                let player = &mut puzzle.players[seat.side().index()];
                let order = player.choose(&seat);
                if seat.side() == SideId::First && player.offers_to_resign(&seat) {
                    return true;
                }
                puzzle.battle.submit(order).unwrap();
            }
            false
        };
        // One unit has 64″ to go in three turns, against five.
        assert!(has_offered(&foot(rules, "Blue 1", (4, 24)), &host(74, "Red"), 3), "{rules}");
        assert!(!has_offered(&host(40, "Blue"), &foot(rules, "Guard", (74, 24)), 12), "{rules}");
    }
}

#[test]
fn the_two_sides_chances_add_up_and_the_stronger_army_has_the_better() {
    for (rules, ..) in GAMES {
        let chances = |attackers: &[u32], reserves: &[u32]| {
            let host: String = attackers.iter().map(|y| foot(rules, &format!("Blue {y}"), (40, *y))).collect();
            let reserves: String = reserves.iter().map(|y| foot(rules, &format!("Reserve {y}"), (84, *y))).collect();
            let guards = foot(rules, "Guard", (74, 24)) + &reserves;
            let battle = library().start(position(rules, 12, "", [&host, &guards]), 0).unwrap();
            let world = battle.world(Viewer::Umpire);
            SideId::BOTH.map(|side| Doctrine::of(world).unwrap().chance_of_winning(world, side))
        };
        let [weak, defence] = chances(&[24], &[8, 16, 24, 32]);
        let [strong, _] = chances(&[8, 16, 24, 32, 40], &[24]);
        assert!((weak + defence - 1.0).abs() < 1e-9 && weak < 0.3 && strong > 0.6, "{rules}: {weak} and {strong}");
    }
}

#[test]
fn most_of_an_attacking_army_gets_into_the_fight_at_the_alamo() {
    let mut idlers = 0;
    let mut units = 0;
    for seed in SEEDS {
        let mut puzzle = built_in("alamo", [Level::Normal; 2], seed);
        let view = puzzle.battle.view(Viewer::Umpire);
        let mut columns = BTreeSet::from_iter(view.scene.units.iter().filter(|it| it.strength >= 15).map(|it| it.id));
        units += columns.len();
        puzzle.play_until(|_| false);
        for event in puzzle.battle.events(Viewer::Umpire) {
            match event.happening {
                Happening::Fired { unit, .. } => columns.retain(|column| *column != unit),
                Happening::Clashed { units } => columns.retain(|column| !units.contains(column)),
                _ => {}
            }
        }
        idlers += columns.len();
    }
    assert!(idlers * 5 < units, "{idlers} of {units}");
}

#[test]
fn a_garrison_mans_the_wall_that_the_enemy_is_coming_to_and_stays_inside_it() {
    let fort = "Wall(kind: Rampart, through: [(80, 26), (80, 30), (68, 30), (68, 18), (80, 18), (80, 22)])";
    let host = foot("sword", "Blue 1", (74, 46));
    let garrison = foot("sword", "Guard 1", (71, 24)) + &foot("sword", "Guard 2", (77, 24));
    for seed in SEEDS {
        let mut puzzle = puzzle(position("sword", 4, fort, [&host, &garrison]), SECOND_PLAYS, seed);
        puzzle.play_until(|_| false);
        let posts = ["Guard 1", "Guard 2"].map(|name| at(&puzzle.unit(name)));
        let is_inside = |at: &Point| (68.0..80.0).contains(&at.x) && (18.0..30.0).contains(&at.y);
        assert!(posts.iter().all(is_inside) && posts.iter().any(|at| at.y > 28.0), "{}", log(&puzzle.battle));
    }
}

#[test]
fn nobody_turns_on_the_spot_to_secure_a_place() {
    for seed in SEEDS {
        let mut puzzle = built_in("agua-nada", [Level::Normal; 2], seed);
        puzzle.play_until(|_| false);
        for step in puzzle.battle.history() {
            let is_securing = step.reason.as_ref().is_some_and(|reason| reason.text.contains("goes to secure"));
            let stays = step.events.iter().any(|event| event.text.contains("re-formed on the spot"));
            assert!(!(is_securing && stays), "seed {seed}: {:?}", step.reason);
        }
    }
}
