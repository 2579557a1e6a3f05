//! Line of sight, and spotting.

use crate::table::*;

fn facing_off() -> Plan {
    plan([foot(WEST, 3, (-10, 0)), foot(EAST, 3, (10, 0))])
}

/// Sight is mutual, so both sides are asked.
#[track_caller]
fn check(plan: Plan, is_clear: bool) {
    let mut table = plan.firing();
    assert_eq!([table.allows(fire(WEST, EAST)), table.allows(fire(EAST, WEST))], [is_clear; 2]);
}

#[test]
fn hills_dunes_woods_and_buildings_block_sight() {
    for kind in ["Hill", "Dune", "Wood", "Tower"] {
        check(facing_off().patch(kind, (-2, -3), (2, 3)), false);
    }
    check(facing_off().house((0, 0)), false);
}

#[test]
fn rough_ground_water_and_walls_do_not_block_sight() {
    check(facing_off().patch("Pond", (-2, -3), (2, 3)), true);
    check(facing_off().patch("Rough", (-2, -3), (2, 3)), true);
    check(facing_off().riverbed(), true);
    check(facing_off().wall("Short", &[(0, -3), (0, 3)]), true);
}

#[test]
fn a_figure_on_a_hill_sees_and_is_seen_over_what_stands_lower() {
    let hill = || facing_off().patch("Hill", (7, -3), (13, 3));
    check(hill().house((0, 0)), true);
    check(hill().patch("Dune", (-2, -3), (2, 3)), true);
    check(hill().and(foot(WEST_2, 20, (0, 0))), true);
    check(hill().patch("Hill", (-2, -3), (2, 3)), false);
}

#[test]
fn formed_troops_block_sight_and_nobody_fires_through_friends() {
    check(facing_off().and(foot(EAST_2, 20, (0, 0))), false);
    // One skirmisher in the way of a pistol shot: the enemy fires past him, and his own side does not.
    let mut table =
        plan([foot(WEST, 1, (-3, 0)), foot(EAST, 1, (3, 0)), foot(EAST_2, 1, (0, 0)).formed("skirmish")]).firing();
    assert_eq!([table.allows(fire(WEST, EAST)), table.allows(fire(EAST, WEST))], [true, false]);
}

#[test]
fn a_shot_is_offered_as_soon_as_the_man_in_its_way_falls() {
    let screen = foot(EAST_2, 1, (0, 0));
    let friend = foot(WEST_2, 5, (0, 6)).facing(270.0);
    let mut table = plan([foot(WEST, 1, (-3, 0)), friend, foot(EAST, 1, (3, 0)), screen]).firing();
    assert!(!table.allows(fire(WEST, EAST)));
    table.shoot(WEST_2, EAST_2, &[Rank::Ace]);
    assert_eq!(table.men(EAST_2), 0);
    assert!(table.offers(WEST, Action::Fire));
}

#[test]
fn men_within_two_inches_of_a_woods_edge_see_out_and_are_seen() {
    for (depth, is_clear) in [(1.99, true), (2.0, true), (2.01, false)] {
        check(plan([foot(WEST, 1, (-5, 0)), foot(EAST, 1, (depth, 0))]).patch("Wood", (0, -9), (9, 9)), is_clear);
    }
}

/// One man behind a tall wall, and riflemen so far from him.
fn lurking(gap: f64) -> Plan {
    plan([foot(WEST, 3, (-gap, 0)), foot(EAST, 1, (0.75, 0)).formed("column")]).wall("Tall", &[(0, -4), (0, 4)])
}

#[test]
fn a_still_and_hidden_unit_is_spotted_at_twelve_inches() {
    for (gap, is_spotted) in [(11.99, true), (12.0, true), (12.01, false)] {
        assert_eq!(lurking(gap).firing().allows(fire(WEST, EAST)), is_spotted, "{gap}");
    }
}

#[test]
fn any_friend_may_do_the_spotting() {
    assert!(lurking(20.0).and(foot(WEST_2, 1, (-5, 8))).firing().allows(fire(WEST, EAST)));
}

#[test]
fn firing_or_moving_gives_a_hidden_unit_away() {
    let in_a_house = |at| plan([foot(WEST, 5, at), foot(EAST, 5, (20, 0))]).house((0, 0));
    assert!(!in_a_house((0, 0)).firing().allows(fire(EAST, WEST)));

    let mut table = in_a_house((0, 0)).start();
    table.shoot(WEST, EAST, &[]);
    assert!(table.allows(fire(EAST, WEST)));

    let mut table = in_a_house((-4, 0)).start();
    table.rest(6).give(go(WEST, (0, 0)));
    table.fire_phase();
    assert!(table.allows(fire(EAST, WEST)));
}

#[test]
fn a_unit_hides_only_if_nine_tenths_of_it_is_concealed() {
    // Of ten skirmishers, the wood's southern edge leaves out one man or two.
    for (edge, is_spotted) in [(-3.0, false), (-2.4, true)] {
        let units = [foot(WEST, 3, (-20, 0)), foot(EAST, 10, (0, 0)).formed("skirmish")];
        let mut table = plan(units).patch("Wood", (-1, edge), (5, 9)).firing();
        assert_eq!(table.allows(fire(WEST, EAST)), is_spotted);
    }
}
