//! Morale levels, tests, morale points and retreats.

use adelante_engine::SideId::{First, Second};

use crate::table::*;

/// The east regiment has taken 2D, and its side is asked about its test.
fn stung(plan: Plan) -> Table {
    let mut table = plan.start(&[HIGH]);
    table.roll(&[TWO_DS]).give(fire(WEST, EAST)).give(done());
    table
}

/// The east regiment has failed its test, and the assessment has yet to come.
fn failed(plan: Plan) -> Table {
    let mut table = stung(plan.and(foot(WEST_3, (-40, 40))).and(foot("East 3", (-35, 40))));
    table.roll(&[100]).give(done());
    table
}

#[test]
fn morale_is_50_more_than_efficiency_or_in_the_earlier_version_twice_it() {
    for (level, usual, earlier) in [(45, 95, 90), (40, 90, 80), (30, 80, 60), (1, 51, 2)] {
        let plan = duel(8.0).levels(40, level);
        assert_eq!(plan.start(&[]).morale("East"), usual);
        assert_eq!(plan.house_rule("earlier.morale", "true").start(&[]).morale("East"), earlier);
    }
}

#[test]
fn a_test_passes_on_the_morale_level_and_fails_above_it() {
    for (roll, stands) in [(90, true), (91, false)] {
        let mut table = stung(duel(8.0));
        assert_eq!(table.chance(test(EAST, 0)), 0.9);
        table.roll(&[roll]).give(done());
        assert_near(table.at(EAST).x, if stands { 8.75 } else { 18.75 });
    }
}

#[test]
fn two_little_ds_in_one_phase_cause_one_test_at_its_end_and_one_in_each_of_two_phases_none() {
    let pair = || duel(8.0).and(foot(WEST_2, (0, 7)));
    let mut table = pair().start(&[HIGH, HIGH]);
    table.roll(&[GRAZE, GRAZE]).give(fire(WEST, EAST)).give(fire(WEST_2, EAST));
    assert!(table.history_under(Rule::Morale).is_empty());
    assert_eq!(table.next_half_bound().history_under(Rule::Morale).len(), 1);

    let mut table = pair().start(&[HIGH]);
    table.roll(&[GRAZE]).give(fire(WEST, EAST)).give(done()).roll(&[GRAZE]).give(fire(WEST, EAST));
    assert!(table.next_half_bound().history_under(Rule::Morale).is_empty());
}

#[test]
fn failing_costs_one_more_d_and_no_new_test() {
    let table = failed(duel(8.0));
    assert_eq!((table.losses("East"), table.history_under(Rule::Morale).len()), ([3, 0], 1));
}

#[test]
fn fifteen_points_lift_one_test_from_70_to_85_and_leave_35() {
    let mut table =
        duel(8.0).and(foot(WEST_2, (0, 20))).and(foot(EAST_2, (8.75, 20))).levels(40, 20).start(&[HIGH, HIGH]);
    table.give(fire(WEST, EAST)).give(fire(WEST_2, EAST_2)).give(done());
    assert_eq!(table.chance(test(EAST, 15)), 0.85);
    table.roll(&[85]).give(test(EAST, 15));
    assert_eq!((table.chance(test(EAST_2, 0)), table.pools(Second), table.pools(First)), (0.7, [50, 35, 50], [50; 3]));
    table.roll(&[71]).give(done());
    table.assert_told("East 1 stood, with 15 morale points.");
    assert_eq!(table.history_of("failed-morale")[0].actor, Some(table.unit(EAST_2).id));
}

#[test]
fn points_stop_at_100_which_needs_no_roll() {
    let mut table = stung(duel(8.0));
    assert!(!table.allows(test(EAST, 11)));
    table.roll(&[100]).give(test(EAST, 10));
    assert!(table.history_under(Rule::Morale)[0].rolls.is_empty());
    assert_near(table.at(EAST).x, 8.75);
}

#[test]
fn nobody_is_asked_about_a_test_that_points_cannot_help() {
    assert!(stung(duel(8.0)).asks(Second, Action::Test));
    for plan in [duel(8.0).levels(40, 50), duel(8.0).house_rule("pools.morale", "0")] {
        let table = stung(plan);
        assert_eq!((table.phase(), table.history_under(Rule::Morale).len()), ("Exhaustion fire", 1));
    }
    assert!(!stung(duel(8.0).house_rule("pools.morale", "3")).allows(test(EAST, 4)));
}

#[test]
fn a_unit_falls_back_from_whoever_hurt_it_most_however_the_table_is_turned() {
    for frame in Frame::all() {
        let units = [foot(WEST, (-8, 0)), foot(WEST_2, (0, -12)).facing(90), foot(EAST, (0, 0))];
        let mut table = plan_in(frame, units).start(&[HIGH, HIGH]);
        table.roll(&[GRAZE, TWO_DS]).give(fire(WEST, EAST)).give(fire(WEST_2, EAST)).give(done());
        table.roll(&[100]).give(done());
        // On a table that is turned askew, its home is no longer square to the line of fire, and draws it a little.
        let slack = if frame.degrees % 90.0 == 0.0 { 0.01 } else { 5.2 };
        assert!(table.at(EAST).distance(Point::new(0.0, 10.0)) < slack, "{}", table.at(EAST));
    }
}

#[test]
fn a_battery_tests_and_falls_back_like_a_regiment_whatever_the_going() {
    let table = failed(plan([foot(WEST, (0, 0)), guns(EAST, (10, 0))]).patch("Rough", (13, -9), (30, 9)));
    assert_near(table.at(EAST).x, 20.0);
}

#[test]
fn a_retreat_passes_through_friends_and_swerves_round_the_enemy() {
    let through = failed(duel(8.0).and(foot(EAST_2, (18.75, 0))));
    assert!(through.at(EAST).x > 18.75 && through.at(EAST).y.abs() < 0.01, "{}", through.at(EAST));
    let round = failed(duel(8.0).and(foot(WEST_2, (15, 0))));
    assert!(
        round.at(EAST).y.abs() > 4.0 && round.at(EAST).distance(Point::new(8.75, 0.0)) > 9.99,
        "{}",
        round.at(EAST)
    );
}

#[test]
fn a_retreat_halts_at_every_edge_and_corner_and_nobody_leaves() {
    for degrees in (0..8).map(|eighth| f64::from(eighth) * 45.0) {
        // The corners that hold the reserves are the north-west and the south-east, so these keep a little way off.
        let out = if degrees % 90.0 == 0.0 {
            polar(EDGE - 5.0, degrees)
        } else {
            polar(1.0, degrees).signum() * Point::new(95.0, 85.0)
        };
        let frame = Frame { origin: Frame::PLAIN.origin + out, degrees, flip: 1.0 };
        let mut table = stung(plan_in(frame, [foot(WEST, (-8, 0)), foot(EAST, (0, 0))]));
        table.roll(&[100]).give(done());
        let unit = table.unit(EAST);
        let view = table.battle.view(adelante_engine::Viewer::Umpire);
        assert!(unit.figures.len() == 4 && unit.figures.iter().all(|stand| view.ground.holds(&stand.base)));
        assert!((3.0..8.0).contains(&table.at(EAST).x), "{degrees}: {}", table.at(EAST));
    }
}

#[test]
fn a_unit_with_nowhere_to_run_stays_and_takes_one_more_d() {
    let ponds = [((9.5, -30.0), (20.0, 30.0)), ((4.0, -30.0), (8.0, 30.0))];
    let ends = [((4.0, 0.9), (20.0, 30.0)), ((4.0, -30.0), (20.0, -0.9))];
    let mut marooned = plan([foot(WEST, (0, 0)), foot(EAST, (8.75, 0)).men(1)]);
    for (from, to) in ponds.into_iter().chain(ends) {
        marooned = marooned.patch("Pond", from, to);
    }
    let table = failed(marooned);
    assert_eq!(table.history_of("trapped").len(), 1);
    assert_eq!(table.losses("East"), [4, 0]);
    assert_near(table.at(EAST).x, 8.75);
}

#[test]
fn a_unit_with_its_back_to_the_edge_falls_back_along_it() {
    let table = failed(plan([foot(WEST, (EDGE - 9.0, 0)), foot(EAST, (EDGE - 0.5, 0))]));
    assert_near(table.at(EAST).y.abs(), 10.0);
}
