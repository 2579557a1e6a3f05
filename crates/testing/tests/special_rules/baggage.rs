//! Wagons: how far they go, and whose they are.

use crate::prelude::*;

fn drive(to: impl Spot) -> TestOrder {
    order(WEST_WAGON, SpecialAction::MoveBaggage).towards(to)
}

#[test]
fn a_wagon_goes_six_inches_or_eight_by_road_once_a_turn() {
    in_every_game(|game| {
        for (y, distance) in [(10, 6), (24, 8)] {
            let mut fight = Fight::new(&game.lone((6, 40)).pike().and(wagon(WEST_WAGON, (10, y))));
            fight.give(drive((40, y)));
            assert_inches(fight.at(WEST_WAGON).x, 10 + distance);
            fight.give(drive((40, y)));
            assert_eq!(fight.events("moved").len(), 2);
            assert!(fight.battle.turn() >= 2);
        }
    });
}

#[test]
fn one_that_is_bound_to_the_roads_follows_a_bend_and_never_leaves_them() {
    in_every_game(|game| {
        let bound = wagon(WEST_WAGON, (6, 24)).with_ron("traits", r#"["road-bound"]"#);
        let plan = game.lone((6, 40)).and(bound).band("Road", 3.0, &[(0, 24), (20, 24)]);
        let mut fight = Fight::new(&plan.band("Road", 3.0, &[(20, 24), (20, 0)]));
        for _ in 0..4 {
            fight.give(drive((16, 6)));
            let at = fight.at(WEST_WAGON);
            assert!((at.y - 24.0).abs() <= 1.5 || (at.x - 20.0).abs() <= 1.5, "{at}");
        }
        assert!(fight.at(WEST_WAGON).y < 8.0, "{}", fight.log());
    });
}

#[test]
fn it_goes_to_an_enemy_who_reaches_it_unless_it_is_guarded() {
    in_every_game(|game| {
        let alone = game.lone((10, 10)).and(wagon(EAST_WAGON, (14, 10)).facing(90));
        let guarded = alone.clone().and(game.foot(EAST_2, (15.8, 10)));
        for (plan, owner) in [(alone, WEST_SIDE), (guarded, EAST_SIDE)] {
            let mut fight = Fight::new(&plan);
            fight.give(go(WEST, (14, 10)));
            assert!(fight.at(WEST).x > 12.0, "{}", fight.log());
            fight.pass_to_turn(fight.battle.turn() + 1);
            assert_eq!(fight.unit(EAST_WAGON).side, owner, "{}", fight.log());
        }
    });
}

#[test]
fn its_captor_drives_it_and_its_owner_can_no_longer_deliver_it() {
    in_every_game(|game| {
        let plan = game.lone((6, 40)).and(wagon(WEST_WAGON, (10, 10))).and(game.foot(EAST_2, (14, 10)));
        let plan = plan.patch("Village", (4, 16), (16, 24)).goal(r#"Deliver(place: "Village", units: ["West wagon"])"#);
        let mut fight = Fight::new(&plan);
        fight.give(go(EAST_2, (10, 10)));
        fight.give(drive((10, 20)));
        fight.give(drive((10, 20)));
        assert_eq!(fight.unit(WEST_WAGON).side, EAST_SIDE);
        assert_eq!(fight.standings(), [GoalStanding::Open]);
    });
}

#[test]
fn battles_among_wagons_run_to_their_end_whatever_is_ordered() {
    in_every_game(|game| {
        let plan = game.plan([game.foot(WEST, (14, 20)), game.foot(EAST, (30, 20)), game.gun(EAST_2, (34, 30))]).pike();
        let mules = wagon(EAST_WAGON, (22, 18)).with_ron("traits", r#"["mules"]"#).men(3);
        let plan = plan.and(mules).and(wagon(WEST_WAGON, (18, 24)).men(2)).house((22, 12)).turns(5);
        let plan = plan.and(game.foot(WEST_2, (6, 10)).with_ron("hidden", true));
        let goals = r#"(to: Capture("East wagon")), (side: "East", to: Destroy("West wagon")), (to: Hold("House"))"#;
        for (seed, level) in (0..).zip([Level::Random, Level::Rush, Level::Hard, Level::Easy]) {
            let fight = Fight::between(
                &plan.clone().key("victory", format!("(goals: [{goals}])")),
                [Level::Random, level],
                seed,
            );
            assert!(fight.battle.outcome().is_some());
        }
    });
}

#[test]
fn no_wagon_crosses_a_barricade_however_many_turns_it_tries() {
    in_every_game(|game| {
        for traits in ["[]", r#"["road-bound"]"#] {
            let plan = game.lone((6, 40)).pike().wall("Barricade", &[(20, 0), (20, 48)]);
            let mut fight = Fight::new(&plan.and(wagon(WEST_WAGON, (12, 24)).with_ron("traits", traits)));
            fight.give(drive((18, 24)));
            for _ in 0..4 {
                let order = fight.ready(&drive((30, 24)));
                _ = fight.battle.submit(order);
                fight.pass_to_turn(fight.battle.turn() + 1);
            }
            assert!((14.0..20.0).contains(&fight.at(WEST_WAGON).x), "{}", fight.log());
        }
    });
}

#[test]
fn nothing_is_delivered_to_a_place_that_the_enemy_stands_in() {
    in_every_game(|game| {
        for (enemy_at, standing) in [((18, 21), GoalStanding::Open), ((30, 21), GoalStanding::Won)] {
            let plan = game.lone((6, 40)).and(wagon(WEST_WAGON, (6, 12))).and(game.foot(EAST_2, enemy_at));
            let plan = plan.patch("Hill", (3, 15), (23, 27)).goal(r#"Deliver(place: "Hill", units: ["West wagon"])"#);
            let mut fight = Fight::new(&plan);
            fight.give(drive((6, 18)));
            assert!(fight.standings() == [standing], "{}", fight.log());
        }
    });
}
