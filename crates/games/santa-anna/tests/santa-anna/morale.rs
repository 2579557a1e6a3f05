//! Disorder, wavering, breaks and routs; buying them off; and irregulars.

use Marker::{Broken, Disordered, Routed, Wavering};

use crate::table::*;

/// The east unit, after one volley from 20″.
fn after(target: TestUnit, hits: usize) -> Table {
    let mut table = plan([marksmen(WEST, (-20, 0)), target]).start();
    table.shoot(WEST, EAST, hits);
    table
}

#[track_caller]
fn check(target: TestUnit, hits: usize, state: Option<Marker>) {
    let table = after(target, hits);
    assert_eq!(table.state(EAST), state, "{}", table.log());
}

/// Twenty figures with a rating of 4.
fn company(class: &str) -> TestUnit {
    foot(EAST, 19, (0, 0)).class(class)
}

#[test]
fn a_turns_casualties_are_measured_against_the_leaders_rating() {
    for (leaders, [disorder, waver, breaks]) in
        [(["CD2(+1)", "CD1(+0)"], [3, 5, 8]), (["CD2(+1)", "CD1(+1)"], [3, 6, 10])]
    {
        for hits in 0..=breaks + 1 {
            let states = [(breaks, Broken), (waver, Wavering), (disorder, Disordered)];
            let state = states.into_iter().find(|(least, _)| hits >= *least).map(|(_, state)| state);
            check(company("desperate").led(&leaders), hits, state);
        }
    }
}

#[test]
fn where_the_leaders_stand_does_not_alter_the_rating() {
    for post in [Action::LeadFromFront, Action::LeadFromRear] {
        for (hits, state) in [(2, None), (3, Some(Disordered)), (5, Some(Wavering))] {
            let mut table = plan([marksmen(WEST, (-20, 0)), company("elite")]).commanding();
            table.tell(EAST, post);
            table.command();
            table.shoot(WEST, EAST, hits);
            assert_eq!(table.state(EAST), state);
        }
    }
}

#[test]
fn a_rating_of_one_never_wavers_and_a_leaderless_break_is_a_rout() {
    check(company("elite").red(1), 1, Some(Disordered));
    check(company("elite").red(1), 2, Some(Broken));
    check(company("desperate").led(&[]), 0, None);
    check(company("desperate").led(&[]), 1, Some(Disordered));
    check(company("desperate").led(&[]), 2, Some(Routed));
}

#[test]
fn a_break_is_a_rout_once_total_losses_pass_the_class_level() {
    for (class, least) in [("poor", 4), ("average", 7), ("elite", 14), ("desperate", 19)] {
        check(company(class).red(1), least - 1, Some(Broken));
        check(company(class).red(1), least, Some(Routed));
    }
    check(company("poor"), 7, Some(Wavering));
}

#[test]
fn casualties_add_up_within_a_turn_and_only_the_total_carries_over() {
    for (waits, state) in [(false, Some(Disordered)), (true, None)] {
        let mut table = after(company("poor"), 2);
        table.tell(WEST, Action::Reload);
        if waits {
            table.next_turn();
        }
        table.shoot(WEST, EAST, 1);
        assert_eq!(table.state(EAST), state);
    }
    let mut table = after(company("average").red(3), 1);
    table.tell(WEST, Action::Reload);
    table.next_turn();
    table.shoot(WEST, EAST, 6);
    assert_eq!(table.state(EAST), Some(Routed));
}

#[test]
fn a_leader_lost_in_the_volley_lowers_the_rating_before_the_test() {
    let mut table = plan([marksmen(WEST, (-20, 0)), company("elite").led(&["CD0(+1)", "CD0(+5)"])]).start();
    table.shoot_then(WEST, EAST, 2, &[LEADER]);
    assert_eq!(table.state(EAST), Some(Broken));
}

#[test]
fn a_yellow_marker_costs_a_point_and_a_red_one_two_and_a_rout_leaves_disorder_for_good() {
    let cases = [
        ("elite", 3, &[(1, None)][..]),
        ("elite", 5, &[(1, Some(Disordered)), (2, None)]),
        ("elite", 8, &[(2, Some(Disordered)), (3, None)]),
        ("poor", 8, &[(2, Some(Broken)), (4, Some(Disordered))]),
    ];
    for (class, hits, steps) in cases {
        let mut table = after(company(class), hits);
        for &(spent, state) in steps {
            table.tell(EAST, Action::Steady);
            assert_eq!((5 - table.points(EAST), table.state(EAST)), (spent, state));
        }
        assert!(!table.is_in(EAST, Formation::Mob));
        table.next_turn();
        assert!(!table.allows(order(EAST, Action::Steady)));
    }
}

#[test]
fn one_point_does_nothing_against_a_red_marker() {
    let mut table = after(company("elite").red(1).formed("open"), 2);
    assert_eq!((table.state(EAST), table.points(EAST)), (Some(Broken), 1));
    assert!(!table.allows(order(EAST, Action::Steady)));
}

#[test]
fn a_steadied_unit_is_tested_again_only_on_a_new_hit() {
    for (hits, state) in [(0, None), (1, Some(Disordered))] {
        let mut table = after(company("elite"), 3);
        table.tell(EAST, Action::Steady);
        table.tell(WEST, Action::Reload);
        table.shoot(WEST, EAST, hits);
        assert_eq!(table.state(EAST), state);
    }
}

#[test]
fn wavering_and_broken_troops_may_retire_but_not_advance() {
    for (hits, may_advance) in [(3, true), (5, false), (8, false)] {
        let mut table = after(company("elite"), hits);
        let at = table.at(EAST);
        assert_eq!(table.allows(go(EAST, at - Point::X * 3.0)), may_advance);
        assert!(table.allows(go(EAST, at + Point::X * 3.0)));
    }
}

#[test]
fn a_rally_order_doubles_points_against_markers() {
    // A mob has no bonus, so its points are its red dice.
    for (class, red, hits, state) in
        [("elite", 1, 2, Some(Disordered)), ("elite", 2, 4, None), ("poor", 2, 4, Some(Disordered))]
    {
        let mut table = after(company(class).red(red), hits);
        table.end_turn();
        table.tell(EAST, Action::RallyOrder);
        table.command();
        assert_eq!(table.state(EAST), state, "{}", table.log());
    }
}

#[test]
fn a_unit_under_a_rally_order_neither_moves_nor_fires_that_turn() {
    let mut table = after(company("elite"), 3);
    table.end_turn();
    table.tell(EAST, Action::RallyOrder);
    table.command();
    for is_free in [false, true] {
        assert!(table.points(EAST) > 0);
        assert_eq!(
            [go(EAST, (3, 0)), fire(EAST, WEST), charge(EAST, WEST)].map(|order| table.allows(order)),
            [is_free; 3]
        );
        table.next_turn();
    }
}

#[test]
fn a_rally_order_gives_each_missing_man_one_chance_of_a_six() {
    let mut table = plan([marksmen(WEST, (-20, 0)), company("elite").red(9)]).start();
    table.shoot_then(WEST, EAST, 4, &[1, 6, 1, 6, 1, 1, 1, 3]);
    table.end_turn();
    table.tell(EAST, Action::RallyOrder);
    table.roll(&[6, 5]).command();
    assert_eq!((table.rolled, table.places(EAST).len()), (2, 17), "{}", table.log());
    table.end_turn();
    assert!(!table.allows(order(EAST, Action::RallyOrder)));
}

#[test]
fn irregulars_give_a_move_for_one_hit_scatter_for_two_and_take_no_more() {
    for (troops, each) in [("foot", 6), ("horse", 24)] {
        for (hits, lost, state) in [(0, 0, None), (1, 1, None), (2, 2, Some(Disordered)), (9, 2, Some(Disordered))] {
            let table = after(unit(EAST, troops, (0, 0)).men(9).being("irregular"), hits);
            assert_eq!((10 - table.figures(EAST), table.state(EAST)), (lost, state));
            assert_inches(table.went(EAST), each * lost as u32);
        }
    }
}

#[test]
fn irregulars_in_full_cover_stay_there() {
    let mut table =
        plan([marksmen(WEST, (-20, 0)), foot(EAST, 9, (0, 0)).being("irregular")]).wall_at("Works", -0.7).start();
    table.shoot(WEST, EAST, 5);
    assert_eq!((table.figures(EAST), table.went(EAST)), (8, 0.0));
}
