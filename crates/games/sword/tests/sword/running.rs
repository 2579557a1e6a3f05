//! Forced moves. The table itself checks after every order that all bases are on it and none overlap.

use adelante_engine::Presence;

use crate::table::*;

/// A west unit of twelve is shot to under half strength and breaks. It runs as the next turn begins.
fn broken(plan: Plan, run: &[u8]) -> Table {
    let mut table = plan.and(unit(EAST, "machine-gun", (10, 0))).start();
    table.shoot(EAST, WEST, &[Rank::Five; 7]);
    table.roll(&[6, 6]).roll(run).end_turn();
    table
}

fn twelve() -> Plan {
    plan([foot(WEST, 12, (0, 0))])
}

/// West foot near an edge or a corner are charged from inland, run for it, and fail to rally.
fn driven_to_the_edge(bearing: f64) -> Table {
    let out = polar(1.0, bearing).round();
    let units = [foot(WEST, 12, out * 44.0).facing(bearing + 180.0), foot(EAST, 5, out * 38.0).facing(bearing)];
    let mut table = plan(units).start();
    table.rest(6).give(charge(EAST, WEST));
    table.roll(&[1]).rest(6).end_turn();
    table
}

#[test]
fn routed_foot_run_three_dice_for_home_and_horse_four() {
    broken(twelve(), &[2, 3, 4]).assert_at(WEST, (-9, 0));
    broken(plan([unit(WEST, "horse", (0, 0))]), &[2, 3, 4, 5]).assert_at(WEST, (-14, 0));
}

#[test]
fn a_routed_unit_takes_no_orders_and_runs_on_until_it_rallies() {
    let mut table = broken(twelve(), &[1, 1, 1]);
    assert!(!table.offers(WEST, Action::Move));
    table.fire_phase();
    assert!(!table.offers(WEST, Action::Fire));
    table.roll(&[6, 2, 2, 2]).end_turn();
    table.assert_at(WEST, (-9, 0));
    table.roll(&[1]).end_turn();
    table.assert_at(WEST, (-9, 0));
    assert!(table.offers(WEST, Action::Move));
}

#[test]
fn runners_halt_at_any_edge_or_corner_and_are_lost_if_still_running_a_turn_later() {
    for bearing in (0..8).map(|eighth| f64::from(eighth) * 45.0) {
        let mut table = driven_to_the_edge(bearing);
        assert_eq!(table.men(WEST), 12);
        assert!(table.at(WEST).abs().max_element() > 48.0, "on bearing {bearing}:{}", table.log());
        table.rest(6).end_turn();
        assert_eq!((table.unit(WEST).presence, table.men(WEST)), (Presence::Lost, 0), "on bearing {bearing}");
    }
}

#[test]
fn runners_who_rally_at_the_edge_stay_in_the_battle() {
    let mut table = driven_to_the_edge(180.0);
    table.roll(&[1]).end_turn();
    table.end_turn();
    assert!(table.men(WEST) == 12 && table.offers(WEST, Action::Move));
}

#[test]
fn runners_pass_through_friends_and_end_just_beyond_them() {
    let table = broken(twelve().and(foot(WEST_2, 20, (-9, 0))), &[3, 3, 3]);
    assert!((-14.0..-9.8).contains(&table.at(WEST).x), "{}", table.at(WEST));
}

#[test]
fn runners_swerve_from_impassable_ground() {
    let units = [foot(WEST, 12, (0, 0)), foot(EAST, 5, (8, 0))];
    let plans =
        [plan(units.clone()).patch("Mountains", (-30, -35), (-3, 35)), plan(units).patch("Pond", (-30, -35), (-3, 35))];
    for plan in plans {
        let mut table = plan.start();
        table.rest(6).give(charge(EAST, WEST));
        table.roll(&[1, 6, 3, 3, 3, 1]).end_turn();
        assert!(table.places(WEST).iter().all(|at| at.x >= -3.0), "{:?}", table.places(WEST));
        assert_inches(table.path().length(), 9);
    }
}

#[test]
fn runners_make_for_the_road_that_they_came_by() {
    let mut table = broken(plan([foot(WEST, 12, (0, 5))]).entered_by_a_pass(), &[6, 6, 6]);
    for _ in 0..2 {
        table.rest(6).end_turn();
    }
    assert!(table.at(WEST).x < -48.0 && table.at(WEST).y.abs() < 1.25, "{}:{}", table.at(WEST), table.log());
}

#[test]
fn a_routed_unit_that_is_ringed_in_stays_put_and_one_in_a_pen_climbs_out() {
    let ponds = [
        ((-9.0, -9.0), (-0.6, 9.0)),
        ((1.0, -9.0), (5.0, 9.0)),
        ((-9.0, 1.4), (5.0, 9.0)),
        ((-9.0, -9.0), (5.0, -1.4)),
    ];
    let mut marooned = plan([foot(WEST, 8, (0.4, 0))]);
    for (from, to) in ponds {
        marooned = marooned.patch("Pond", from, to);
    }
    let table = broken(marooned, &[6, 6, 6]);
    assert!(table.is(WEST, Marker::Routed) && table.did(WEST, "trapped"), "{}", table.log());

    let table =
        broken(twelve().wall("Tall", &[(0.6, -4.0), (0.6, 4.0), (-4.0, 4.0), (-4.0, -4.0), (0.6, -4.0)]), &[6, 6, 6]);
    assert!(table.places(WEST).iter().all(|at| at.x < -4.0), "{}", table.log());
}

#[test]
fn a_routed_garrison_leaves_its_house() {
    let table = broken(twelve().house((0, 0)), &[3, 3, 3]);
    assert!(table.unit(WEST).inside.is_none() && table.at(WEST).x < -9.0);
}

#[test]
fn gunners_who_break_abandon_their_gun() {
    let mut table = plan([unit(WEST, "field-gun", (0, 0)), unit(EAST, "machine-gun", (15, 0))]).start();
    table.shoot(EAST, WEST, &[Rank::Five; 3]);
    table.roll(&[6, 6]).end_turn();
    assert!(table.is(WEST, Marker::Crewless));
    table.assert_at(WEST, (0, 0));
}
