//! Capturing guns and vehicles, new crews, and the chase after an escape.

use adelante_engine::Presence;

use crate::table::*;

/// In turn 2, the east piece in the middle of the table has lost its crew to these cards.
fn crewless(troops: &str, cards: &[Rank], walker: TestUnit) -> Table {
    let mut table =
        plan([unit(WEST_2, "machine-gun", (0, 15)).facing(270), unit(EAST, troops, (0, 0)), walker]).start();
    if troops == "field-gun" {
        table.shoot(WEST_2, EAST, cards)
    } else {
        table.damage(WEST_2, EAST, cards)
    }
    table.next_turn();
    table
}

fn crewless_car(walker: TestUnit) -> Table {
    crewless("armoured-car", &[Rank::Five, Rank::King], walker)
}

#[test]
fn a_gun_with_no_crew_is_captured_by_touching_it() {
    for (gap, side) in [(0.0, SideId::First), (0.5, SideId::First), (0.51, SideId::Second)] {
        let mut table = crewless("field-gun", &[Rank::Five; 4], foot(WEST, 3, (-8, 0)).formed("column"));
        table.rest(6).give(go(WEST, (-1.375 - gap, 0)));
        assert_eq!(table.unit(EAST).side, side, "at {gap}″");
    }
}

#[test]
fn a_gun_with_one_man_left_and_a_wreck_are_not_captured() {
    for (troops, cards) in [("field-gun", &[Rank::Five; 3][..]), ("truck", &[Rank::Ace, Rank::King])] {
        let mut table = crewless(troops, cards, foot(WEST, 3, (-8, 0)));
        table.rest(6).give(go(WEST, (0, 0)));
        assert_eq!(table.unit(EAST).side, SideId::Second, "{troops}");
    }
}

#[test]
fn a_charge_that_beats_the_gunners_takes_the_gun() {
    let mut table = plan([foot(WEST, 12, (-8, 0)), unit(EAST, "field-gun", (0, 0))]).start();
    table.rest(6).give(charge(WEST, EAST));
    table.roll(&[1, 6]).end_turn();
    assert_eq!(table.unit(EAST).side, SideId::First);
}

#[test]
fn either_side_may_spend_a_turn_giving_a_vehicle_a_leader_and_two_men() {
    for name in [WEST, EAST_2] {
        let mut table = crewless_car(foot(name, 12, (-8, 0)).facing(0));
        assert!(!table.offers(name, Action::Recrew), "it must touch the vehicle");
        table.rest(6).give(go(name, (0, 0)));
        table.end_turn();
        table.give(order(name, Action::Recrew));
        assert_eq!((table.men(name), table.men(EAST), table.unit(EAST).side), (9, 3, table.unit(name).side));
        assert!(table.is(name, Marker::Leaderless) && !table.offers(EAST, Action::Move));
        table.end_turn();
        assert!(table.offers(EAST, Action::Move));
    }
}

#[test]
fn there_is_no_new_crew_without_a_leader_and_two_men_on_foot() {
    for walker in [foot(WEST, 2, (-8, 0)), unit(WEST, "horse", (-8, 0))] {
        let mut table = crewless_car(walker);
        table.rest(6).give(go(WEST, (0, 0)));
        table.end_turn();
        assert!(table.is(EAST, Marker::Captured) && !table.offers(WEST, Action::Recrew));
    }
    let mut table = crewless_car(foot(EAST_2, 12, (8, 0)));
    table.rest(6).give(go(EAST_2, (0, 0)));
    table.shoot(WEST_2, EAST_2, &[Rank::Ace]);
    table.end_turn();
    assert!(table.gap(EAST, EAST_2) <= 0.5 && !table.offers(EAST_2, Action::Recrew));
}

/// An east truck with a gun in tow is a move from its exit, and a west car is somewhere.
fn chase(car: impl Spot) -> Table {
    let truck = unit(EAST, "truck", (38, 0)).facing(0).with("escapes_by", "Road").with("tows", EAST_2);
    plan([unit(WEST, "armoured-car", car), truck, unplaced(EAST_2, "field-gun")]).road().start()
}

#[test]
fn the_truck_escapes_on_reaching_the_edge_by_its_road_and_takes_its_gun() {
    let mut table = chase((0, 0));
    table.give(order(EAST, Action::Leave));
    assert_eq!([EAST, EAST_2].map(|name| table.unit(name).presence), [Presence::Left; 2]);

    let mut table = chase((0, 0));
    table.rest(2).give(go(EAST, (50, 4)));
    assert!(table.unit(EAST).pose().is_some(), "elsewhere the edge is no exit");
}

#[test]
fn the_car_captures_the_truck_and_its_gun_by_leaving_anywhere_over_the_same_edge() {
    let mut table = chase((44, 25));
    assert!(!table.offers(WEST, Action::Leave), "there is nothing to chase yet");
    table.give(order(EAST, Action::Leave));
    for _ in 0..3 {
        table.end_turn();
    }
    table.roll(&[2]).give(go(WEST, (50, 25)));
    assert_eq!([EAST, EAST_2].map(|name| table.unit(name).side), [SideId::First; 2]);
    table.end_turn();
    assert!(table.unit(WEST).presence == Presence::Left && !table.offers(WEST, Action::Move));
}

#[test]
fn another_edge_does_not_catch_the_truck() {
    let mut table = chase((0, 45));
    table.give(order(EAST, Action::Leave));
    table.end_turn();
    table.roll(&[2]).give(go(WEST, (0, 50)));
    assert!(table.unit(WEST).pose().is_some() && table.unit(EAST).side == SideId::Second);
}
