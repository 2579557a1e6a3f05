//! Which side of a wall is inside, who mans it, and what it stops.

use adelante_engine::SideId;

use crate::game::*;

/// A fort 6″ deep, so that muskets reach across it.
const FORT: &str = "Wall(kind: Rampart, through: [(20, 20), (40, 20), (40, 26), (20, 26), (20, 20)])";
/// The same with a gateway of 4″ in its east side and, for its west side, a house.
const GATED_FORT: &str = "Wall(kind: Rampart, through: [(20, 20), (40, 20), (40, 21)]),
    Wall(kind: Rampart, through: [(40, 25), (40, 26), (20, 26)]), House(at: (18.5, 23), size: (3, 7))";
const LONG_WALL: &str = "Wall(kind: Tall, through: [(10, 20), (50, 20)])";

#[test]
fn men_at_the_outer_foot_of_a_rampart_do_not_shoot_the_far_walls_defenders_in_the_back() {
    for rules in Rules::ALL {
        for fort in [FORT, GATED_FORT] {
            let stormers = rules.foot("Stormers", "at: (30, 19.4), facing: North");
            let game = rules.game(fort, &[stormers], &[rules.foot("Garrison", "at: (30, 25.4), facing: North")]);
            assert!(!game.can_hit("Stormers", "Garrison"), "{rules:?}");
        }
    }
}

#[test]
fn the_garrison_that_mans_a_length_sees_across_it_and_alone_has_its_cover() {
    for rules in Rules::ALL {
        for fort in [FORT, GATED_FORT] {
            let start = || {
                let stormers = rules.foot("Stormers", "at: (30, 18.7), facing: North");
                rules.game(fort, &[stormers], &[rules.foot("Garrison", "at: (30, 20.6), facing: South")])
            };
            for (firer, target, has_cover) in [("Stormers", "Garrison", true), ("Garrison", "Stormers", false)] {
                let mut game = start();
                let shot = game.attack(firer, "fire", target);
                let lines = game.preview(&shot).unwrap().to_lowercase();
                let names_cover = lines.contains("rampart") || lines.contains("full cover");
                assert_eq!(names_cover, has_cover, "{rules:?}, at {target}:\n{lines}");
            }
        }
    }
}

#[test]
fn a_tall_wall_with_nobody_at_it_stops_sight_and_fire() {
    for rules in Rules::ALL {
        let blue = [rules.foot("Blue foot", "at: (30, 17), facing: North")];
        let behind = rules.game(LONG_WALL, &blue, &[rules.foot("Red foot", "at: (30, 23), facing: South")]);
        assert!(!behind.can_hit("Blue foot", "Red foot") && !behind.can_hit("Red foot", "Blue foot"), "{rules:?}");

        let at_loopholes = rules.game(LONG_WALL, &blue, &[rules.foot("Red foot", "at: (30, 20.6), facing: South")]);
        assert!(at_loopholes.can_hit("Blue foot", "Red foot") && at_loopholes.can_hit("Red foot", "Blue foot"));
    }
}

#[test]
fn horse_mans_nothing() {
    for rules in Rules::ALL {
        let horse = rules.horse("Riders", "at: (30, 21), facing: South");
        let game = rules.game(LONG_WALL, &[rules.foot("Foot", "at: (30, 16), facing: North")], &[horse]);
        assert!(!game.can_hit("Foot", "Riders"), "{rules:?}");
    }
}

#[test]
fn a_free_standing_length_is_manned_by_whoever_came_first_until_he_leaves() {
    let rules = Rules::Sword;
    let blue = [rules.foot("Latecomers", "at: (30, 17), facing: North")];
    let red = [
        rules.foot("First", "at: (30, 20.6), facing: South"),
        rules.foot("Reserve", "at: (40, 32), facing: Degrees(230)"),
    ];
    let mut game = rules.game(LONG_WALL, &blue, &red);
    game.roll(&[], 3).move_to("Latecomers", (35.6, 19.4), Some(Heading::NORTH));
    assert!(game.gap("Latecomers", "First") < 3.0);
    assert!(!game.can_hit("Reserve", "Latecomers"), "they are only at the wall's foot");

    game.move_to("First", (22.0, 27.0), Some(Heading::SOUTH));
    assert!(game.can_hit("Reserve", "Latecomers"), "they have the loopholes now");
}

#[test]
fn a_column_that_turns_away_from_a_wall_leaves_no_rider_beyond_it() {
    let mut game = Game::of(include_str!("inputs/column-at-wall.ron"));
    game.roll(&[], 3).move_to("Hussars", (13.0, 10.0), None);
    assert!(game.places("Hussars").iter().all(|at| at.y < 15.0), "{:?}", game.places("Hussars"));
}

#[test]
fn a_plain_move_puts_nobody_behind_the_enemys_manned_works() {
    let rules = Rules::Sword;
    let peasants = r#"(name: "Peasants", troops: "foot", figures: 20, formation: "skirmish", at: (20, 16))"#;
    let works = "Wall(kind: Works, through: [(24, 20), (30, 20)])";
    let mut game = rules.game(works, &[peasants.into()], &[rules.foot("Miners", "at: (27, 20.6), facing: South")]);
    game.roll(&[], 6).move_to("Peasants", (22.0, 20.0), Some(Heading::from_degrees(120.0)));
    let is_behind = |at: &Point| at.y > 20.0 && at.x > 24.0;
    assert!(!game.places("Peasants").iter().any(is_behind), "{:?}", game.places("Peasants"));
}

#[test]
fn no_regiment_comes_into_contact_through_a_wall_that_it_cannot_climb() {
    for charger in ["Foot", "Horse"] {
        let mut game = Game::of(include_str!("inputs/melee-through-wall.ron"));
        let charge = game.attack(charger, "charge", "Garrison");
        assert!(game.preview(&charge).is_err(), "{charger}");
    }
}

#[test]
fn nothing_is_held_or_contested_through_a_wall() {
    let mut game = Game::of(include_str!("inputs/objective-through-wall.ron"));
    game.pass_until_turn(5);
    assert_eq!(game.battle.outcome().unwrap().winner, Some(SideId::Second));

    for rules in [Rules::Sword, Rules::SantaAnna, Rules::MexicanWar] {
        let terrain = format!(r#"{FORT}, Village(name: "Yard", shape: Rect(from: (20, 20), to: (40, 26)))"#);
        let inside = [rules.foot("Stormers", "at: (30, 24)")];
        let outside = [rules.foot("Relief", "at: (30, 28), facing: South")];
        let mut game = rules.game_with(&terrain, &inside, &outside, r#"victory: (attacker: "Blue", hold: ["Yard"])"#);
        game.pass_until_turn(2);
        assert_eq!(game.battle.outcome().and_then(|outcome| outcome.winner), Some(SideId::First), "{rules:?}");
    }
}

#[test]
fn a_house_inside_a_fort_has_no_door_in_the_rampart() {
    let rules = Rules::Sword;
    let terrain = format!("{FORT}, House(at: (30, 21.5), size: (5, 3))");
    let mut game = rules.game(&terrain, &[rules.foot("Foot", "at: (30, 17)")], &[rules.foot("Far", "at: (5, 38)")]);
    let into_house = game.march("Foot", (30.0, 21.5), None);
    assert!(game.preview(&into_house).is_err());
}

#[test]
fn a_blocked_reinforcement_comes_on_outside_the_wall() {
    let mut game = Game::of(include_str!("inputs/arrival-over-wall.ron"));
    game.pass_until_turn(2);
    let places = game.places("Late horse");
    let is_in_yard = |at: &Point| (12.0..28.0).contains(&at.x) && (3.0..20.0).contains(&at.y);
    assert!(places.len() == 6 && !places.iter().any(is_in_yard), "{places:?}");
}

#[test]
fn units_with_no_place_are_spread_over_the_ground_that_leads_to_the_battle() {
    let game = Game::of(include_str!("inputs/corral.ron"));
    let is_in_corral = |at: &Point| (24.0..48.0).contains(&at.x) && (2.0..21.0).contains(&at.y);
    assert!(!game.places("Foot").iter().chain(&game.places("Horse")).any(is_in_corral));
    assert!(game.gap("Foot", "Horse") > 12.0, "two units share a zone 72″ wide");
}

#[test]
fn fire_through_a_gate_at_a_few_men_does_not_find_the_whole_garrison_in_the_open() {
    let fort = "Wall(kind: Rampart, through: [(29, 20), (20, 20), (20, 34), (40, 34), (40, 20), (31, 20)])";
    let rules = Rules::Sword;
    let mut game =
        rules.game(fort, &[rules.foot("Stormers", "at: (30, 10)")], &[rules.foot("Garrison", "at: (33, 24)")]);
    let shot = game.attack("Stormers", "fire", "Garrison");
    assert!(game.preview(&shot).unwrap().contains("mostly hidden by a wall"), "{:?}", game.preview(&shot));
}

#[test]
fn a_forts_wall_has_its_inside_at_a_corner_and_beside_a_walled_field() {
    let field = "Wall(kind: Short, through: [(20, 20), (20, 10), (40, 10), (40, 20)])";
    for (terrain, place) in [(FORT.to_owned(), "(42.9, 19.6)"), (format!("{FORT}, {field}"), "(30, 19.4)")] {
        let rules = Rules::Sword;
        let stormers = rules.foot("Stormers", &format!("at: {place}, facing: Degrees(120)"));
        let game = rules.game(&terrain, &[stormers], &[rules.foot("Garrison", "at: (30, 23.5)")]);
        assert!(!game.can_hit("Stormers", "Garrison"), "{terrain}");
    }
}

#[test]
fn the_walls_of_a_lane_enclose_nothing() {
    let rules = Rules::Sword;
    let lane = format!("{LONG_WALL}, Wall(kind: Tall, through: [(10, 24), (50, 24)])");
    let game =
        rules.game(&lane, &[rules.foot("Outside", "at: (30, 19.4)")], &[rules.foot("In the lane", "at: (30, 22)")]);
    assert!(game.can_hit("Outside", "In the lane"));
}

#[test]
fn a_fort_on_a_hill_is_still_a_fort() {
    for rules in Rules::ALL {
        let terrain = format!("Hill(shape: Rect(from: (16, 18), to: (44, 30))), {FORT}");
        let stormers = [rules.foot("Stormers", "at: (30, 17), facing: North")];
        let in_the_yard = rules.game(&terrain, &stormers, &[rules.foot("Garrison", "at: (30, 23), facing: South")]);
        assert!(!in_the_yard.can_hit("Stormers", "Garrison"), "{rules:?}");
        let at_the_wall = rules.game(&terrain, &stormers, &[rules.foot("Garrison", "at: (30, 20.6), facing: South")]);
        assert!(at_the_wall.can_hit("Stormers", "Garrison"), "{rules:?}");
    }
}

#[test]
fn two_lines_of_works_that_meet_at_a_sharp_angle_enclose_nothing() {
    let rules = Rules::Sword;
    let works = "Wall(kind: Works, through: [(24, 20), (36, 20), (24, 18), (24, 20)])";
    let miners = rules.foot("Miners", "at: (30, 20.6), facing: South");
    let mut game = rules.game(works, &[rules.foot("Foot", "at: (30, 8)")], &[miners]);
    let shot = game.attack("Foot", "fire", "Miners");
    assert!(game.preview(&shot).unwrap().contains("behind works"), "{:?}", game.preview(&shot));
}

#[test]
fn a_barricade_in_a_forts_gate_covers_the_whole_yard_and_a_fields_wall_does_not() {
    let rules = Rules::Sword;
    for (kind, is_covered) in [("Rampart", true), ("Short", false)] {
        let terrain = format!(
            "Wall(kind: {kind}, through: [(27, 20), (20, 20), (20, 30), (40, 30), (40, 20), (33, 20)]),
            Wall(kind: Barricade, through: [(27, 20), (33, 20)])"
        );
        let garrison = rules.foot("Garrison", "at: (30, 29.4), facing: North");
        let mut game = rules.game(&terrain, &[rules.foot("Stormers", "at: (30, 17)")], &[garrison]);
        let shot = game.attack("Stormers", "fire", "Garrison");
        assert_eq!(!game.preview(&shot).unwrap().contains("in the open"), is_covered, "{kind}");
    }
}

#[test]
fn nothing_that_stands_near_a_fort_gives_its_wall_to_those_outside() {
    let rules = Rules::Sword;
    let fort = "Wall(kind: Rampart, through: [(20, 25), (20, 20), (40, 20), (40, 34), (20, 34), (20, 30)])";
    let house_by_the_gate = "House(at: (17.5, 28.5), size: (3, 3))";
    let lane_to_the_edge =
        "Wall(kind: Tall, through: [(27, 18.5), (27, 0.5)]), Wall(kind: Tall, through: [(33, 18.5), (33, 0.5)])";
    let lane_inside =
        "Wall(kind: Tall, through: [(28.5, 24.5), (28.5, 25)]), Wall(kind: Tall, through: [(31.5, 24.5), (31.5, 25)])";
    for neighbour in [house_by_the_gate, lane_to_the_edge, lane_inside] {
        let stormers = r#"(name: "Stormers", troops: "foot", figures: 3, at: (30, 19.4))"#;
        let garrison = r#"(name: "Garrison", troops: "foot", figures: 2, at: (30, 23))"#;
        let game = rules.game(&format!("{fort}, {neighbour}"), &[stormers.into()], &[garrison.into()]);
        assert!(!game.can_hit("Stormers", "Garrison"), "{neighbour}");
    }
}
