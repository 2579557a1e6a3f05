//! Guns, and the vehicles that move them.

use crate::table::*;

const GUN: &str = WEST_2;

fn in_tow() -> Table {
    let truck = unit(WEST, "truck", (0, 0)).with("tows", GUN);
    plan([truck, unplaced(GUN, "field-gun"), unit(EAST, "field-gun", (-3, 20)).facing(270)]).road().start()
}

fn side_by_side() -> Table {
    plan([unit(WEST, "truck", (0, 0)), unit(GUN, "field-gun", (-3, 0)).facing(180), foot(EAST, 6, (-20, 0))])
        .road()
        .start()
}

#[test]
fn a_gun_without_a_vehicle_pivots_and_fires_but_never_moves() {
    for troops in ["field-gun", "howitzer"] {
        let mut table = plan([unit(WEST, troops, (0, 0)), foot(EAST, 20, (0, 15)).facing(270)]).start();
        assert!(!table.offers(WEST, Action::Move));
        table.give(order(WEST, Action::Pivot).towards((0, 15)));
        table.assert_at(WEST, (0, 0));
        table.fire_phase();
        table.check_volley(fire(WEST, EAST), 12, 7);
    }
}

#[test]
fn limbering_takes_the_whole_turn() {
    let mut table = side_by_side();
    table.give(order(WEST, Action::Limber));
    assert!(!table.offers(WEST, Action::Move) && !table.offers(GUN, Action::Pivot));
    table.fire_phase();
    assert!(!table.allows(fire(GUN, EAST)));
    table.end_turn();
    table.give(go(WEST, (30, 0)));
    table.assert_at(WEST, (12, 0));
    assert!(table.gap(WEST, GUN) < 0.5 && table.at(GUN).x < 12.0, "the gun follows");
}

#[test]
fn a_vehicle_limbers_a_gun_within_two_inches() {
    for (gap, is_near) in [(1.99, true), (2.0, true), (2.01, false)] {
        let mut table = plan([unit(WEST, "truck", (0, 0)), unit(GUN, "field-gun", (-2.5 - gap, 0))]).start();
        assert_eq!(table.allows(order(WEST, Action::Limber)), is_near, "{gap}");
    }
}

#[test]
fn unlimbering_takes_the_whole_turn() {
    let mut table = in_tow();
    table.give(order(WEST, Action::Unlimber));
    assert_eq!(table.bases(GUN).len(), 5, "the gun and its four men");
    assert!(!table.offers(WEST, Action::Move));
    table.fire_phase();
    assert!(!table.allows(fire(GUN, EAST)));
    table.end_turn();
    table.fire_phase();
    assert!(table.allows(fire(GUN, EAST)));
}

#[test]
fn a_vehicle_that_has_moved_cannot_unlimber_in_that_turn() {
    let mut table = in_tow();
    table.give(go(WEST, (3, 0)));
    assert!(!table.allows(order(WEST, Action::Unlimber)));
}

#[test]
fn a_gun_in_tow_does_not_fire_and_its_crew_rides() {
    let mut table = in_tow();
    table.fire_phase();
    assert!(!table.offers(GUN, Action::Fire));
    assert_eq!((table.men(GUN), table.bases(GUN).len()), (4, 1));
}

#[test]
fn passengers_die_with_the_crew_and_the_gun_is_left_standing() {
    for card in [Rank::Ace, Rank::Five] {
        let mut table = in_tow();
        let gun = table.at(GUN);
        table.damage(EAST, WEST, &[card, Rank::King]);
        assert_eq!([table.men(WEST), table.men(GUN)], [0, 0]);
        assert!(table.is(GUN, Marker::Crewless) && !table.is(GUN, Marker::Limbered));
        table.assert_at(GUN, gun);
    }
}
