//! Where the beaten go, and what becomes of those who cannot.

use adelante_engine::{Presence, SideId};

use crate::game::*;

/// Blue charges from the south, closes on a 1, and Red fails to stand on a 6. Red then runs 3D6 of 4.
fn break_before_a_charge(game: &mut Game) {
    let charge = game.attack("Chargers", "charge", "Runners");
    // The melee follows at once if nobody has a shot, so all its dice are fixed now: 3D6 and the stragglers come first.
    game.roll(&[4, 4, 4, 4, 1, 6], 4).give(charge);
    while !game.log().contains("would not stand") {
        game.pass();
    }
}

/// Blue fires, with dice that hit, until Red has been driven back.
fn shoot_until_it_goes(game: &mut Game, faces: &[u8], rest: u8) {
    let start = game.unit("Runners").pose();
    let shot = game.attack("Chargers", "fire", "Runners");
    game.roll(faces, rest).give(shot);
    while game.unit("Runners").pose() == start {
        game.pass();
    }
}

#[test]
fn a_flight_keeps_clear_of_every_steady_enemy_and_not_only_of_its_cause() {
    for rules in Rules::ALL {
        // Straight back leads between two of Blue's units. To either flank the table is empty.
        let y = match rules {
            Rules::SantaAnna => 26,
            Rules::Sword => 25,
            Rules::MexicanWar => 20,
            Rules::Brigade => 24,
        };
        let blue = [
            rules.foot("Chargers", "at: (30, 7), facing: North"),
            rules.foot("Left", &format!("at: (23.5, {y}), facing: North")),
            rules.foot("Right", &format!("at: (36.5, {y}), facing: North")),
        ];
        let mut game = rules.game("", &blue, &[rules.foot("Runners", "at: (30, 12), facing: South")]);
        match rules {
            Rules::Sword => break_before_a_charge(&mut game),
            // One six against none wins the melee, and the loser runs 12″.
            Rules::SantaAnna => {
                let charge = game.attack("Chargers", "charge", "Runners");
                game.roll(&[6], 3).give(charge);
                while game.gap("Chargers", "Runners") < 2.0 {
                    game.pass();
                }
            }
            Rules::MexicanWar => shoot_until_it_goes(&mut game, &[6, 1, 1, 1, 6], 1),
            Rules::Brigade => shoot_until_it_goes(&mut game, &[1], 100),
        }
        let nearest = game.gap("Runners", "Left").min(game.gap("Runners", "Right"));
        assert!(nearest > 4.0, "{rules:?}: it ended {nearest}″ from them{}", game.log());
    }
}

#[test]
fn a_unit_struck_from_behind_does_not_run_straight_for_the_enemys_edge() {
    let rules = Rules::Sword;
    let blue = [rules.foot("Chargers", "at: (30, 26), facing: South")];
    let mut game = rules.game("", &blue, &[rules.foot("Runners", "at: (30, 20), facing: North")]);
    break_before_a_charge(&mut game);
    let run = game.unit("Runners").pose().unwrap().at - Point::new(30.0, 20.0);
    assert!(run.x.abs() > run.y.abs(), "{run}{}", game.log());
}

#[test]
fn a_router_with_its_back_to_the_edge_leaves_the_field() {
    let rules = Rules::Sword;
    let blue = [rules.foot("Chargers", "at: (30, 33), facing: North")];
    let mut game = rules.game("", &blue, &[rules.foot("Runners", "at: (30, 39.6), facing: North")]);
    break_before_a_charge(&mut game);
    assert_eq!(game.unit("Runners").presence, Presence::Lost, "{}", game.log());
    assert!(!game.log().contains("ran 0″"));
}

/// A blind alley among ponds, just over 3″ wide, which opens to the south.
const ALLEY: &str =
    "Pond(shape: Rect(from: (16, 10), to: (28.4, 30))), Pond(shape: Rect(from: (31.6, 10), to: (44, 30))),
    Pond(shape: Rect(from: (16, 21), to: (44, 30)))";

#[test]
fn a_beaten_unit_that_cannot_run_surrenders() {
    for rules in [Rules::Sword, Rules::MexicanWar] {
        let few = |name: &str, place: &str| match rules {
            Rules::Sword => format!(r#"(name: "{name}", troops: "foot", figures: 4, {place})"#),
            _ => format!(r#"(name: "{name}", troops: "infantry", figures: 6, {place})"#),
        };
        let blue = [few("Chargers", "at: (30, 15), facing: North")];
        let mut game = rules.game(ALLEY, &blue, &[few("Runners", "at: (30, 20.5), facing: South")]);
        if rules == Rules::Sword {
            break_before_a_charge(&mut game);
        } else {
            let charge = game.attack("Chargers", "charge", "Runners");
            game.roll(&[1, 6], 1).give(charge);
        }
        assert_eq!(game.unit("Runners").men(), 0, "{rules:?}{}", game.log());
        assert!(game.log().contains("surrendered"), "{rules:?}{}", game.log());
    }
}

#[test]
fn stormers_with_ladders_go_back_over_the_wall_that_they_climbed() {
    let fort = "Wall(kind: Rampart, through: [(24, 24), (36, 24), (36, 36), (24, 36), (24, 24)])";
    for (traits, escapes) in [(r#"["ladders"]"#, true), ("[]", false)] {
        let stormers = format!(
            r#"(name: "Stormers", troops: "foot", figures: 14, class: "poor", traits: {traits}, at: (30, 27))"#
        );
        let garrison = r#"(name: "Garrison", troops: "foot", figures: 16, at: (30, 33), facing: South)"#;
        let mut game = Rules::SantaAnna.game(fort, &[stormers], &[garrison.into()]);
        let volley = game.attack("Garrison", "fire", "Stormers");
        // Eight hits are twice the rating of 4, and far more than poor troops' 15%.
        game.roll(&[6; 8], 3).give(volley);
        let places = game.places("Stormers");
        assert_eq!(!places.is_empty(), escapes, "{}", game.log());
        assert!(places.iter().all(|at| at.y < 24.0));
    }
}

#[test]
fn a_leader_on_his_own_neither_holds_a_place_nor_denies_it() {
    let rules = Rules::SantaAnna;
    let camp = r#"Village(name: "Camp", shape: Rect(from: (24, 16), to: (36, 24)))"#;
    let victory = r#"victory: (attacker: "Blue", hold: ["Camp"])"#;
    let leader = |y: u32| format!(r#"(name: "General", troops: "leader", at: (30, {y}))"#);

    let mut denied = rules.game_with(camp, &[rules.foot("Foot", "at: (30, 20)")], &[leader(26)], victory);
    denied.pass_until_turn(2);
    assert_eq!(denied.battle.outcome().and_then(|outcome| outcome.winner), Some(SideId::First));

    let mut taken = rules.game_with(camp, &[leader(20)], &[rules.foot("Foot", "at: (30, 38)")], victory);
    taken.pass_until_turn(2);
    assert_eq!(taken.battle.outcome(), None);
}
