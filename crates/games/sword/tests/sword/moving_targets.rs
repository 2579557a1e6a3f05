//! Fire at a point of the target's move.

use crate::table::*;

fn at_its_move(at: impl Spot) -> TestOrder {
    order(WEST, Action::FireAtMove).on(EAST).at(at)
}

/// The east unit has gone from (0, 8) towards `to`.
fn after_moving(plan: &Plan, to: impl Spot) -> Table {
    let mut table = plan.start();
    table.rest(6).give(go(EAST, to));
    table.fire_phase();
    table
}

fn runners() -> Plan {
    plan([foot(WEST, 5, (-18, 0)), foot(EAST, 3, (0, 8)).formed("column").facing(270)])
}

#[test]
fn a_unit_that_ends_out_of_sight_may_be_shot_where_it_passed() {
    let plan = runners().patch("Dune", (-6, -12), (-2, -3));
    let mut table = after_moving(&plan, (0, -8));
    assert!(!table.allows(at_its_move((0, -8))));
    assert!(table.allows(fire(WEST, EAST)), "a plain order finds the point for itself");
    table.check_volley(at_its_move((0, 2)), 4, 6);
    assert_eq!(table.men(EAST), 1);
    assert!(!table.offers(WEST, Action::Fire), "it was the unit's one shot");
}

#[test]
fn last_turns_move_cannot_be_shot_at() {
    let mut table = after_moving(&runners().patch("Dune", (-6, -12), (-2, -3)), (0, -8));
    table.end_turn();
    table.fire_phase();
    assert!(!table.allows(at_its_move((0, 2))) && !table.allows(fire(WEST, EAST)));
}

#[test]
fn the_point_must_be_on_the_targets_path() {
    assert!(!after_moving(&runners(), (0, 0)).allows(at_its_move((-10, 0))));
    assert!(!runners().firing().allows(at_its_move((0, 8))));
}

#[test]
fn men_who_can_be_shot_where_they_stand_are_shot_there() {
    let mut table = after_moving(&runners().patch("Rough", (-9, -9), (9, 0)), (0, -3));
    assert!(!table.offers(WEST, Action::FireAtMove) && !table.allows(at_its_move((0, 4))));
    table.check_volley(fire(WEST, EAST), 4, 3);
}

#[test]
fn men_caught_in_passing_keep_the_cover_that_they_have_reached() {
    let plan = runners().patch("Dune", (-6, -12), (-2, -0.5)).patch("Rough", (-1.9, -12), (5, -2));
    for test_order in [at_its_move((0, 3)), fire(WEST, EAST)] {
        after_moving(&plan, (0, -4)).check_volley(test_order, 4, 3);
    }
}

#[test]
fn men_caught_in_passing_have_the_cover_and_range_of_that_point() {
    let gun = unit(WEST, "machine-gun", (0, -6)).facing(90);
    let plan = plan([gun, foot(EAST, 3, (0, 8)).formed("column")]).patch("Rough", (-9, 15), (9, 17.5));
    let plan = plan.house_rule("weapons.machine-gun.bands.1.range", "24");
    for (y, highest) in [(9, 7), (13, 6), (17, 4)] {
        let mut table = after_moving(&plan, (0, 24));
        table.check_volley(at_its_move((0, y)), 9, highest);
    }
}

#[test]
fn a_vehicle_shows_the_armour_that_it_showed_at_that_point() {
    let car = unit(EAST, "armoured-car", (0, 8)).facing(270);
    // The tank's turret bears on the whole path. Each score is one worse for the car's having moved.
    let plan = plan([unit(WEST, "tank", (-5, 0)), car]).band("Road", 2.5, &[(0, 20), (0, -20)]);
    for (y, highest) in [(7, 1), (0, 3), (-7, 4)] {
        check_d10(|| after_moving(&plan, (0, -8)), at_its_move((0, y)), highest);
    }
}
