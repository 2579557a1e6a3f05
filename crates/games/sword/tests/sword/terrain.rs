//! Slopes, riverbeds, mountains and walls underfoot.

use adelante_engine::Presence;

use crate::table::*;

fn column(at: impl Spot) -> Plan {
    plan([foot(WEST, 6, at).formed("column")])
}

#[track_caller]
fn check(plan: Plan, faces: &[u8], end: f64) {
    let mut table = plan.start();
    table.roll(faces).give(go(WEST, (25, 0)));
    table.assert_at(WEST, (end, 0));
}

#[test]
fn dunes_and_hills_are_crossed_at_half_speed() {
    for kind in ["Dune", "Hill"] {
        check(column((0, 0)).patch(kind, (-35, -35), (35, 35)), &[3, 4, 5], 6.0);
        check(column((0, 0)).patch(kind, (4, -35), (35, 35)), &[3, 4, 5], 8.0);
        let horse = unit(WEST, "horse", (0, 0)).formed("column");
        check(plan([horse]).patch(kind, (-35, -35), (35, 35)), &[3, 4, 5, 6], 9.0);
    }
}

#[test]
fn crossing_a_riverbed_takes_a_whole_move_whatever_is_rolled() {
    for faces in [[1, 1, 1], [6, 6, 6]] {
        check(column((-1.5, 0)).riverbed(), &faces, 1.5);
    }
}

#[test]
fn half_a_move_crosses_half_a_riverbed() {
    check(column((-7.5, 0)).riverbed(), &[4, 4, 4], 0.0);
}

#[test]
fn mountains_are_crossed_only_by_their_road() {
    let mut table = plan([unplaced(WEST, "foot").men(12)]).entered_by_a_pass().start();
    assert!(!table.allows(go(WEST, (-44, 5))));
    table.rest(6).give(go(WEST, (-35, 8)).formed(Formation::Column));
    assert!(table.path().stations(0.1).all(|pose| pose.at.x >= -38.001 || pose.at.y.abs() <= 1.251));
    assert!(table.at(WEST).x > -38.0);
}

#[test]
fn a_riverbed_is_no_way_into_mountains_or_a_pond() {
    for kind in ["Mountains", "Pond"] {
        let closed = plan([foot(WEST, 1, (-6, 0))]).patch(kind, (0, -10), (20, 10));
        let mut table = closed.band("Riverbed", 3.0, &[(-10, 0), (10, 0)]).start();
        assert!(table.allows(go(WEST, (-2, 0))) && !table.allows(go(WEST, (3, 0))), "{kind}");
    }
}

#[test]
fn troops_in_the_mountains_neither_shoot_nor_are_shot() {
    for (x, is_in_the_fight) in [(-40, false), (-36, true)] {
        let mut table = plan([foot(WEST, 3, (x, 0)), foot(EAST, 3, (-25, 0))]).entered_by_a_pass().firing();
        assert_eq!([table.allows(fire(WEST, EAST)), table.allows(fire(EAST, WEST))], [is_in_the_fight; 2]);
    }
}

#[test]
fn a_unit_waiting_off_the_table_is_safe() {
    let mut table = plan([unplaced(WEST, "foot"), foot(EAST, 10, (-36, 0))]).entered_by_a_pass().start();
    assert!(matches!(table.unit(WEST).presence, Presence::Waiting(_)));
    assert!(!table.allows(charge(EAST, WEST)));
    table.fire_phase();
    assert!(!table.allows(fire(EAST, WEST)));
}

#[test]
fn a_route_goes_round_a_house_or_a_tall_wall_and_pays_for_it() {
    for plan in [column((0, 0)).house((6, 0)), column((0, 0)).wall("Tall", &[(6, -2), (6, 2)])] {
        let mut table = plan.start();
        table.roll(&[4, 4, 4]).give(go(WEST, (20, 0)));
        assert_inches(table.path().length(), 12);
        assert!(table.path().stations(0.1).all(|pose| (pose.at.x - 6.0).abs() > 0.2 || pose.at.y.abs() > 2.0));
    }
}

#[test]
fn a_route_goes_round_a_pond() {
    let mut table = column((0, 0)).patch("Pond", (4, -2), (7, 2)).start();
    table.roll(&[4, 4, 4]).give(go(WEST, (20, 0)));
    assert_inches(table.path().length(), 12);
    assert!(table.path().stations(0.1).all(|pose| !(4.0..7.0).contains(&pose.at.x) || pose.at.y.abs() >= 2.0));
}

#[test]
fn crossing_a_low_wall_counts_as_bad_terrain() {
    for kind in ["Short", "Works"] {
        check(column((0, 0)).wall(kind, &[(2, -35), (2, 35)]), &[4, 5, 6], 9.0);
    }
}

#[test]
fn foot_spend_their_move_climbing_a_tall_wall() {
    let mut table = plan([foot(WEST, 10, (-0.6, 0))]).wall("Tall", &[(0, -6), (0, 6)]).start();
    table.give(order(WEST, Action::Climb));
    assert!(table.places(WEST).iter().all(|at| (0.0..2.5).contains(&at.x)), "{:?}", table.places(WEST));
    assert!(!table.offers(WEST, Action::Move));
}

#[test]
fn horse_cannot_climb_and_nobody_climbs_a_defended_wall() {
    let wall = |units| plan(units).wall("Tall", &[(0, -6), (0, 6)]).start();
    assert!(!wall(vec![unit(WEST, "horse", (-1, 0))]).allows(order(WEST, Action::Climb)));
    assert!(!wall(vec![foot(WEST, 4, (-0.6, -2)), foot(EAST, 4, (0.6, 3))]).allows(order(WEST, Action::Climb)));
}
