//! Against an enemy who does nothing, the computer scores each kind of goal.

use crate::prelude::*;

const SEEDS: std::ops::Range<u64> = 0..3;

/// A game's own ending may come first, if the enemy is beaten on the way.
#[track_caller]
fn assert_scores(plan: &Plan) {
    for seed in SEEDS {
        let fight = Fight::between(&plan.clone().turns(16), [Level::Normal, Level::Idle], seed);
        assert!(fight.standings().iter().all(|standing| standing.counts()), "seed {seed}:{}", fight.log());
        assert_eq!(fight.battle.outcome().unwrap().winner, Some(WEST_SIDE), "seed {seed}:{}", fight.log());
    }
}

/// Three units against one, which has a comrade far off.
fn at_odds(game: Game, quarry: TestUnit) -> Plan {
    let attackers = [game.foot(WEST, (10, 12)), game.foot(WEST_2, (10, 20)), game.foot(WEST_3, (10, 4))];
    game.plan(attackers).and(quarry).and(game.foot(EAST_2, FAR_CORNER))
}

#[test]
fn it_holds_a_hill() {
    in_every_game(|game| assert_scores(&game.lone((6, 10)).patch("Hill", (20, 4), (28, 12)).goal(r#"Hold("Hill")"#)));
}

#[test]
fn it_holds_a_house_beyond_a_ford() {
    in_every_game(|game| {
        let plan = game.lone((14, 6)).river().terrain("Ford", "at: (24, 14), width: 4").house((32, 6));
        assert_scores(&plan.goal(r#"Hold("House")"#));
    });
}

#[test]
fn it_marches_a_long_way_round_by_a_bridge() {
    in_every_game(|game| {
        let plan = game.lone((19, 6)).and(game.foot(WEST_2, (12, 6))).river().bridge("()");
        assert_scores(&plan.patch("Hill", (28, 2), (36, 10)).goal(r#"Hold("Hill")"#));
    });
}

#[test]
fn it_leaves_by_an_edge() {
    in_every_game(|game| {
        assert_scores(&game.lone((6, 18)).and(game.foot(WEST_2, (12, 18))).goal(r#"Exit(by: "south edge", count: 2)"#));
    });
}

#[test]
fn it_leaves_by_the_far_end_of_a_road() {
    in_every_game(|game| assert_scores(&game.lone((26, 16)).pike().goal(r#"Exit(by: "Road")"#)));
}

#[test]
fn it_drives_a_wagon_off_the_table() {
    in_every_game(|game| {
        let plan = game.lone((6, 10)).pike().and(wagon(WEST_WAGON, (20, 24)).with_ron("traits", r#"["road-bound"]"#));
        assert_scores(&plan.goal(r#"Exit(by: "Road", units: ["West wagon"])"#));
    });
}

#[test]
fn it_delivers_a_wagon_and_troops() {
    in_every_game(|game| {
        let plan = game.lone((6, 10)).and(wagon(WEST_WAGON, (6, 18))).patch("Village", (22, 6), (32, 16));
        assert_scores(&plan.goal(r#"Deliver(place: "Village", units: ["West wagon", "West 1"])"#));
    });
}

#[test]
fn it_burns_a_house() {
    in_every_game(|game| {
        let plan = game.lone((6, 10)).terrain("House", "at: (20, 10), size: (4, 4), task: ()");
        assert_scores(&plan.goal(r#"Destroy("House")"#));
    });
}

#[test]
fn it_blows_a_bridge_with_the_troops_that_can() {
    in_every_game(|game| {
        let plan = game.lone((14, 32)).and(game.foot(WEST_2, (8, 16))).river();
        assert_scores(&plan.bridge(r#"(turns: 2, succeeds_on: 2, by: ["West 2"])"#).goal(r#"Destroy("Bridge")"#));
    });
}

#[test]
fn it_pulls_down_a_wall() {
    in_every_game(|game| {
        let wall = r#"name: "Fence", kind: Short, through: [(20, 6), (20, 14)], task: ()"#;
        assert_scores(&game.lone((6, 10)).terrain("Wall", wall).goal(r#"Destroy("Fence")"#));
    });
}

#[test]
fn it_burns_a_house_before_it_leaves() {
    in_every_game(|game| {
        let plan = game.lone((6, 10)).terrain("House", "at: (16, 10), size: (4, 4), task: ()");
        let goals = r#"(side: "West", to: Exit(by: "west edge")), (side: "West", to: Destroy("House"))"#;
        assert_scores(&plan.key("victory", format!(r#"(goals: [{goals}], results: [(side: "West", points: 2)])"#)));
    });
}

#[test]
fn it_destroys_baggage() {
    in_every_game(|game| {
        assert_scores(&game.lone((6, 10)).and(wagon(EAST_WAGON, (22, 10))).goal(r#"Destroy("East wagon")"#));
    });
}

#[test]
fn it_captures_baggage() {
    in_every_game(|game| {
        assert_scores(&game.lone((6, 10)).and(wagon(EAST_WAGON, (22, 10))).goal(r#"Capture("East wagon")"#));
    });
}

#[test]
fn it_searches_the_houses_for_a_captive_and_brings_him_off() {
    in_every_game(|game| {
        let captive = unplaced("East chief", "baggage").with_ron("traits", r#"["captives"]"#);
        let plan = game.lone((6, 10)).and(captive.with_ron("at_one_of", "[(14, 6), (14, 16)]"));
        assert_scores(&plan.house((14, 6)).house((14, 16)).goal(r#"Exit(by: "west edge", units: ["East chief"])"#));
    });
}

#[test]
fn it_captures_a_gun() {
    in_every_game(|game| assert_scores(&at_odds(game, game.gun(EAST, (22, 12))).goal(r#"Capture("East 1")"#)));
}

#[test]
fn it_destroys_a_unit() {
    in_every_game(|game| assert_scores(&at_odds(game, game.foot(EAST, (22, 12))).goal(r#"Destroy("East 1")"#)));
}

#[test]
fn it_breaks_a_unit() {
    in_every_game(|game| assert_scores(&at_odds(game, game.foot(EAST, (22, 12))).goal(r#"Break("East 1")"#)));
}

#[test]
fn it_breaks_a_command() {
    in_every_game(|game| {
        let mut plan = at_odds(game, game.foot(EAST, (22, 12))).goal(r#"Break("Van")"#);
        plan.units[3] = plan.units[3].clone().with("command", "Van");
        assert_scores(&plan.side_key(EAST_SIDE, "commands", r#"[(name: "Van"), (name: "East brigade")]"#));
    });
}

#[test]
fn it_inflicts_losses() {
    in_every_game(|game| assert_scores(&at_odds(game, game.foot(EAST, (22, 12))).goal("Losses(percent: 20)")));
}

#[test]
fn it_scores_with_troops_who_start_hidden_asleep_or_off_the_table() {
    in_every_game(|game| {
        let hidden = game.foot(WEST, (6, 10)).with_ron("hidden", true);
        let asleep = game.foot(WEST, (6, 10)).with_ron("waits", "Until(3)");
        let late = game.unplaced_foot(WEST).arriving(2).with_ron("by", r#"["west edge"]"#);
        for unit in [hidden, asleep, late.clone(), late.with_ron("hidden", true)] {
            let plan = game.plan([unit, game.foot(EAST, FAR_CORNER)]).patch("Hill", (16, 4), (24, 12));
            assert_scores(&plan.goal(r#"Hold("Hill")"#));
        }
    });
}

#[test]
fn it_finds_a_hidden_unit_that_it_must_break() {
    in_every_game(|game| {
        let plan = at_odds(game, game.foot(EAST, (24, 12)).with_ron("hidden", true)).patch("Rough", (20, 6), (28, 18));
        assert_scores(&plan.goal(r#"Break("East 1")"#));
    });
}

#[test]
fn it_gets_a_wagon_past_its_escort_and_over_a_bridge() {
    in_every_game(|game| {
        let bound = wagon(WEST_WAGON, (8, 24)).with_ron("traits", r#"["road-bound"]"#);
        let plan = game.lone((14, 24)).and(game.foot(WEST_2, (8, 30))).and(bound).pike().river().bridge("()");
        assert_scores(&plan.house((38, 28)).goal(r#"Deliver(place: "House", units: ["West wagon"])"#));
    });
}

#[test]
fn it_brings_off_a_gun() {
    in_every_game(|game| {
        assert_scores(
            &game.lone((6, 20)).and(game.gun(WEST_2, (10, 8))).goal(r#"Exit(by: "south edge", units: ["West 2"])"#),
        );
    });
}

#[test]
fn it_burns_a_village_whose_garrison_it_must_first_turn_out() {
    in_every_game(|game| {
        let mut plan = at_odds(game, game.foot(EAST, (22, 12))).patch("Village", (18, 4), (32, 22));
        if matches!(game, Game::Brigade) {
            // The usual brigade may be spent, and the battle over, before the second house is alight.
            plan = plan.side_key(EAST_SIDE, "commands", r#"[(name: "East brigade", rating: 70)]"#);
        }
        let plan = plan.terrain("House", "at: (26, 8), size: (4, 4), task: ()");
        assert_scores(&plan.terrain("House", "at: (26, 17), size: (4, 4), task: ()").goal(r#"Destroy("Village")"#));
    });
}

#[test]
fn it_comes_out_of_a_house_to_burn_it() {
    in_every_game(|game| {
        if game != Game::Brigade {
            let plan = game.lone((12, 10)).terrain("House", "at: (12, 10), size: (4, 4), task: ()");
            assert_scores(&plan.goal(r#"Destroy("House")"#));
        }
    });
}

#[test]
fn it_delivers_a_train_of_wagons_to_a_place_that_the_road_runs_into_or_ends_beside() {
    in_every_game(|game| {
        let bound = |name, x| wagon(name, (x, 24)).with_ron("traits", r#"["road-bound"]"#);
        let plan = game.lone((6, 10)).and(bound(WEST_WAGON, 6)).and(bound("West cart", 11));
        let plan = plan.band("Road", 3.0, &[(0, 24), (30, 24)]);
        for west_edge in [24, 31] {
            let plan = plan.clone().patch("Village", (west_edge, 18), (40, 30));
            assert_scores(&plan.goal(r#"Deliver(place: "Village", units: ["West wagon", "West cart"])"#));
        }
    });
}

#[test]
fn it_drives_the_enemy_out_of_a_place_to_deliver_troops_there() {
    in_every_game(|game| {
        let plan = at_odds(game, game.foot(EAST, (26, 12))).patch("Hill", (22, 4), (32, 20));
        assert_scores(&plan.goal(r#"Deliver(place: "Hill", count: 1)"#));
    });
}

#[test]
fn it_goes_for_a_gun_that_has_been_abandoned() {
    let game = Game::MexicanWar;
    let plan = game.plan([game.gun(WEST, (6, 12)), game.foot(WEST_2, (4, 4)), game.foot(EAST_2, FAR_CORNER)]);
    let mut plan = plan.and(game.gun(EAST, (30, 12))).goal(r#"Capture("East 1")"#).turns(16);
    for (number, x) in (3..).zip([8, 16, 24, 32]) {
        plan = plan.and(game.foot(&format!("East {number}"), (x, 43)));
    }
    let mut fight = Fight::new(&plan.house_rule("us.guns_hit_on.guns_open", "2").house_rule("fire.shot_dice", "8"));
    fight.play_until([Level::Rush, Level::Idle], |fight| fight.turn_of("abandoned").is_some());
    assert_eq!(fight.standings(), [GoalStanding::Open], "{}", fight.log());
    fight.play_until([Level::Normal, Level::Idle], |_| false);
    assert_eq!(fight.standings(), [GoalStanding::Won], "{}", fight.log());
}
