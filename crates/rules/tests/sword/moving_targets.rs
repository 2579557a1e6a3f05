//! Fire at a point of the target's move.

use crate::table::*;

fn at_its_move(at: impl Spot) -> Deed {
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
fn the_target_has_the_cover_that_it_had_at_that_point() {
    let plan = runners().patch("Rough", (-9, -9), (9, 0));
    for (y, highest) in [(4, 6), (-3, 3)] {
        after_moving(&plan, (0, -3)).check_volley(at_its_move((0, y)), 4, highest);
    }
}

#[test]
fn the_target_is_at_the_range_that_it_had_at_that_point() {
    let plan = plan([unit(WEST, "machine-gun", (0, -6)).facing(90), foot(EAST, 3, (0, 8)).formed("column")]);
    for (y, highest) in [(9, 7), (20, 6)] {
        after_moving(&plan, (0, 24)).check_volley(at_its_move((0, y)), 9, highest);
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
