//! The thirteen damage cards.

use adelante_geometry::Heading;

use crate::table::{Rank::*, *};

/// A car that faces west, shot at in the front for one card, the side for two or the rear for three.
fn car_under_fire(cards: usize) -> Plan {
    let bearing = [180.0, 90.0, 0.0][cards - 1];
    plan([unit(WEST, "field-gun", polar(15.0, bearing)).facing(bearing + 180.0), unit(EAST, "armoured-car", (0, 0))])
}

fn hit(cards: &[Rank]) -> Table {
    let mut table = car_under_fire(cards.len()).start();
    table.damage(WEST, EAST, cards);
    table
}

/// Checks what the car can do in each of the following turns: "move", "fire", "both" or "neither".
#[track_caller]
fn check(mut table: Table, turns: &[&str]) {
    let mut next_turn = || {
        table.next_turn();
        let moves = table.offers(EAST, Action::Move);
        table.fire_phase();
        [["neither", "fire"], ["move", "both"]][usize::from(moves)][usize::from(table.offers(EAST, Action::Fire))]
    };
    assert_eq!(turns.iter().map(|_| next_turn()).collect::<Vec<_>>(), turns);
}

fn faces(table: &Table, heading: Heading) -> bool {
    table.unit(EAST).pose().unwrap().facing.is_within(0.0, heading)
}

#[test]
fn an_ace_destroys_the_vehicle_and_its_crew() {
    let table = hit(&[Ace]);
    assert!(table.is(EAST, Marker::Wrecked) && table.men(EAST) == 0 && table.blasts().is_empty());
    check(table, &["neither"]);
}

#[test]
fn a_king_stops_its_fire_for_a_turn() {
    check(hit(&[King]), &["move", "both"]);
}

#[test]
fn a_queen_stops_it_moving_for_a_turn() {
    check(hit(&[Queen]), &["fire", "both"]);
}

#[test]
fn a_jack_stops_its_fire_for_good() {
    check(hit(&[Jack]), &["move"; 8]);
}

#[test]
fn a_ten_stops_it_moving_for_good() {
    check(hit(&[Ten]), &["fire"; 8]);
}

#[test]
fn a_nine_swings_it_right_and_an_eight_left_and_it_halts_for_a_turn() {
    for (card, heading) in [(Nine, Heading::NORTH), (Eight, Heading::SOUTH)] {
        let table = hit(&[card]);
        assert!(faces(&table, heading));
        table.assert_at(EAST, (0, 0));
        check(table, &["fire", "both"]);
    }
}

#[test]
fn a_seven_lets_it_drive_only_straight_ahead_for_good() {
    let mut table = hit(&[Seven]);
    for x in [-2, -4, -6] {
        table.next_turn();
        assert!(!table.allows(go(EAST, (5, 0))));
        table.roll(&[2]).give(go(EAST, (x, 3)));
        table.assert_at(EAST, (x, 0));
        assert!(faces(&table, Heading::WEST));
    }
}

#[test]
fn a_six_sends_it_backwards_for_two_turns_at_its_off_road_rate() {
    let mut table = car_under_fire(1).road().start();
    table.damage(WEST, EAST, &[Six]);
    for (x, obeys) in [(8, false), (16, false), (16, true)] {
        table.end_turn();
        table.assert_at(EAST, (x, 0));
        assert!(faces(&table, Heading::WEST));
        assert_eq!(table.offers(EAST, Action::Move), obeys);
    }
}

#[test]
fn reversing_stops_short_of_an_obstacle() {
    let behind = [
        car_under_fire(1).house((7, 0)),
        car_under_fire(1).wall("Short", &[(5, -9), (5, 9)]),
        car_under_fire(1).patch("Dune", (5, -9), (20, 9)),
        car_under_fire(1).and(foot(WEST_2, 10, (6, 0))),
    ];
    for plan in behind {
        let mut table = plan.start();
        table.damage(WEST, EAST, &[Six]);
        table.next_turn();
        table.next_turn();
        assert!((1.0..=5.0).contains(&table.at(EAST).x) && table.at(EAST).y.abs() < 0.01, "{}", table.at(EAST));
    }
}

#[test]
fn reversing_stops_at_every_edge_and_corner() {
    for bearing in (0..8).map(|eighth| f64::from(eighth) * 45.0) {
        let out = polar(1.0, bearing).round();
        let units = [
            unit(WEST, "field-gun", out * 30.0).facing(bearing),
            unit(EAST, "armoured-car", out * 45.0).facing(bearing + 180.0),
        ];
        let mut table = plan(units).start();
        table.damage(WEST, EAST, &[Six]);
        table.next_turn();
        table.next_turn();
        assert!(table.at(EAST).abs().max_element() > 48.0, "{}", table.at(EAST));
    }
}

#[test]
fn reversing_is_never_an_escape() {
    let truck = unit(EAST, "truck", (46, 0)).with("escapes_by", "Road");
    let mut table = plan([unit(WEST, "field-gun", (30, 0)), truck]).road().start();
    table.damage(WEST, EAST, &[Six, King]);
    table.next_turn();
    table.next_turn();
    assert!(table.at(EAST).x > 48.0);
}

#[test]
fn a_six_does_not_turn_round_the_move_already_made() {
    let table = || {
        let mut table = car_under_fire(1).and(unit(WEST_2, "field-gun", (-15, 4))).start();
        table.roll(&[2]).give(go(EAST, (-3, 0)));
        table.damage(WEST, EAST, &[Six]);
        table
    };
    check_d10(table, order(WEST_2, Action::FireAtMove).on(EAST).at((-1, 0)), 1);
}

#[test]
fn a_five_kills_the_crew_and_leaves_the_vehicle_sound() {
    let table = hit(&[Five]);
    assert!(table.is(EAST, Marker::Crewless) && !table.is(EAST, Marker::Disarmed));
    check(table, &["neither"]);
}

#[test]
fn a_four_blows_it_up_and_men_within_six_inches_die_on_five_or_six() {
    for (troops, gap, face, left) in
        [("foot", 6.0, 5, 0), ("foot", 6.0, 4, 1), ("foot", 6.01, 6, 1), ("horse", 2.0, 6, 0)]
    {
        let mut table = car_under_fire(1).and(unit(WEST_2, troops, (0, 0.75 + gap + 0.375)).men(1)).firing();
        table.roll(&[1]).rest(face).draw(&clubs(&[Four])).give(fire(WEST, EAST));
        assert!(table.is(EAST, Marker::Wrecked));
        assert_eq!(table.men(WEST_2), left, "{troops} at {gap}″ rolling {face}");
    }
}

#[test]
fn a_vehicle_within_six_inches_of_the_explosion_draws_one_card() {
    for (gap, cards) in [(6.0, &[Four, Ten][..]), (6.01, &[Four])] {
        let mut table = car_under_fire(1).and(unit(EAST_2, "truck", (0, 1.5 + gap))).start();
        table.damage(WEST, EAST, cards);
        assert_eq!(table.told(Rule::Damage).iter().map(|event| event.cards.len()).sum::<usize>(), cards.len());
        assert_eq!(table.is(EAST_2, Marker::Immobile), cards.len() == 2);
    }
}

#[test]
fn in_a_chain_of_explosions_each_vehicle_blows_up_once() {
    let mut table = car_under_fire(1).and(unit(EAST_2, "truck", (0, 3))).and(unit(EAST_3, "truck", (0, -3))).start();
    table.damage(WEST, EAST, &[Four, Four, Four]);
    assert_eq!(table.blasts().len(), 3);
    assert!([EAST, EAST_2, EAST_3].iter().all(|vehicle| table.is(vehicle, Marker::Wrecked)));
}

#[test]
fn a_three_stuns_it_for_a_die_of_turns() {
    for turns in [1, 6] {
        let mut table = car_under_fire(1).firing();
        table.roll(&[1, turns]).draw(&clubs(&[Three])).give(fire(WEST, EAST));
        check(table, &[vec!["neither"; turns.into()], vec!["both"]].concat());
    }
}

#[test]
fn a_two_costs_it_both_gun_and_crew() {
    let table = hit(&[Two]);
    assert!(table.is(EAST, Marker::Crewless) && table.is(EAST, Marker::Disarmed));
    assert_eq!(table.men(WEST), 4, "the firer's breech is sound");
}

#[test]
fn every_card_takes_effect_so_a_wreck_still_explodes() {
    assert_eq!(hit(&[Ace, Four]).blasts().len(), 1);
    check(hit(&[King, Queen]), &["neither", "both"]);
}

#[test]
fn opposite_swings_cancel_but_still_halt_it() {
    let table = hit(&[Eight, Nine]);
    assert!(faces(&table, Heading::WEST));
    check(table, &["fire", "both"]);
}

#[test]
fn of_two_timers_the_longer_stands() {
    let mut table = car_under_fire(2).firing();
    table.roll(&[1, 3, 1]).draw(&clubs(&[Three, Three])).give(fire(WEST, EAST));
    check(table, &["neither", "neither", "neither", "both"]);
}

#[test]
fn a_stunned_or_immobile_vehicle_does_not_reverse_and_a_forward_only_one_does() {
    for (card, x) in [(Three, 0), (Ten, 0), (Seven, 8)] {
        let mut table = car_under_fire(2).firing();
        table.roll(&[1]).rest(6).draw(&clubs(&[Six, card])).give(fire(WEST, EAST));
        table.next_turn();
        table.assert_at(EAST, (x, 0));
    }
}

#[test]
fn on_an_unarmed_truck_a_king_and_a_jack_do_nothing_and_a_two_kills_the_crew() {
    for (cards, men) in [([King, Jack], 2), ([King, Two], 0)] {
        let mut table = plan([unit(WEST, "field-gun", (-15, 0)), unit(EAST, "truck", (0, 0))]).start();
        table.damage(WEST, EAST, &cards);
        assert_eq!((table.men(EAST), table.unit(EAST).markers.len()), (men, usize::from(men == 0)));
    }
}
