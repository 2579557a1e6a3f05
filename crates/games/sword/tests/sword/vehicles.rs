//! Driving, breaking down and getting past wrecks.

use crate::table::*;

fn vehicle(troops: &str) -> Plan {
    plan([unit(WEST, troops, (0, 0))])
}

#[track_caller]
fn check(plan: Plan, dice: &[u8], inches: f64) {
    let mut table = plan.start();
    table.roll(dice).give(go(WEST, (25, 0)));
    table.assert_at(WEST, (inches, 0));
}

#[test]
fn the_steam_truck_and_the_armoured_car_go_twice_as_far_by_road() {
    for (troops, road, open) in [("truck", 12.0, 6.0), ("armoured-car", 16.0, 8.0)] {
        check(vehicle(troops).road(), &[], road);
        check(vehicle(troops), &[2], open);
    }
}

#[test]
fn other_wheeled_vehicles_slow_with_the_going_and_tracked_ones_do_not() {
    for (troops, road, open, rough) in [("motor-truck", 18.0, 12.0, 9.0), ("tank", 9.0, 9.0, 9.0)] {
        check(vehicle(troops).road(), &[], road);
        check(vehicle(troops), &[], open);
        check(vehicle(troops).patch("Rough", (-35, -35), (35, 35)), &[], rough);
    }
}

#[test]
fn each_stretch_of_a_drive_is_charged_at_its_own_rate() {
    // Three inches of road take a quarter of the move, which leaves 4½″.
    check(vehicle("truck").band("Road", 6.0, &[(0, -30), (0, 30)]), &[2], 7.5);
}

#[test]
fn thirty_six_inches_across_country_take_the_truck_six_turns_and_six_rolls() {
    let mut table = vehicle("truck").start();
    let mut unscathed = 1.0;
    for turn in 1..=6 {
        unscathed *= 1.0 - table.preview(&go(WEST, (36, 0))).unwrap().risks[0].chance;
        table.roll(&[turn + 1]).give(go(WEST, (36, 0)));
        table.assert_at(WEST, (turn * 6, 0));
        table.end_turn();
    }
    assert_chance(unscathed, 531_441, 1_000_000);
}

#[test]
fn a_one_off_the_road_stops_a_vehicle_for_good() {
    for troops in ["truck", "armoured-car"] {
        let mut table = vehicle(troops).road().start();
        table.roll(&[1]).give(go(WEST, (0, 20)));
        assert!(table.at(WEST).y < 1.3, "it stops where it left the road");
        for _ in 0..3 {
            table.end_turn();
            assert!(!table.offers(WEST, Action::Move));
        }
    }
}

#[test]
fn a_broken_down_car_still_shoots() {
    let mut table = vehicle("armoured-car").and(foot(EAST, 12, (15, 0))).start();
    table.roll(&[1]).give(go(WEST, (5, 0)));
    table.fire_phase();
    table.check_volley(fire(WEST, EAST), 6, 7);
}

#[test]
fn dunes_hills_mountains_and_riverbeds_are_closed_to_vehicles() {
    for troops in ["truck", "armoured-car"] {
        for kind in ["Dune", "Hill", "Mountains"] {
            let mut table = vehicle(troops).patch(kind, (3, -3), (7, 3)).start();
            assert!(!table.allows(go(WEST, (5, 0))), "{kind}");
            table.roll(&[2]).give(go(WEST, (12, 0)));
            assert!(table.path().stations(0.1).all(|pose| pose.at.x < 3.001 || pose.at.y.abs() > 2.999), "{kind}");
        }
        let mut table = plan([unit(WEST, troops, (-5, 0))]).riverbed().start();
        assert!(!table.allows(go(WEST, (0, 0))) && !table.allows(go(WEST, (5, 0))));
    }
}

#[test]
fn every_kind_of_wall_stops_a_vehicle() {
    for kind in ["Short", "Tall", "Works"] {
        let mut table = vehicle("truck").wall(kind, &[(-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4)]).start();
        assert!(!table.allows(go(WEST, (10, 0))), "{kind}");
    }
}

/// A wreck fills the mountain road, with a west unit behind it.
fn blocked_pass(behind: TestUnit) -> Table {
    let units = [behind, unit(WEST_2, "truck", (-37.9, 0)), unit(EAST, "field-gun", (-20, 0))];
    let mut table = plan(units).entered_by_a_pass().start();
    table.damage(EAST, WEST_2, &[Rank::Ace, Rank::King]);
    table.next_turn();
    table
}

#[test]
fn men_pass_a_wreck_at_half_speed() {
    let mut table = blocked_pass(foot(WEST, 3, (-42, 0)));
    table.roll(&[3, 3, 3, 3]).give(go(WEST, (-25, 0)).formed(Formation::Column));
    // The wreck is 3″ long, so it costs 6″ of the 12″ rolled.
    table.assert_at(WEST, (-33, 0));
}

#[test]
fn a_vehicle_spends_a_turn_clearing_a_wreck() {
    let mut table = blocked_pass(unit(WEST, "armoured-car", (-42, 0)));
    assert!(!table.allows(go(WEST, (-30, 0))));
    table.give(order(WEST, Action::ClearWreck));
    assert!(!table.offers(WEST, Action::Move));
    table.next_turn();
    table.give(go(WEST, (-30, 0)));
    table.assert_at(WEST, (-30, 0));
}
