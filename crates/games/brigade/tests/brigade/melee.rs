//! Charges, scores and results.

use adelante_engine::SideId::{First, Second};

use crate::table::*;

/// Passes up to the bids, bids nothing, and fights with the attacker's roll and then the defender's.
pub fn fight(table: &mut Table, rolls: [u8; 2]) -> &mut Table {
    table.until(First, Action::Bid).give(bid(0)).roll(&rolls).give(bid(0))
}

fn charged(plan: Plan) -> Table {
    let mut table = plan.start(&[]);
    table.give(charge(WEST, EAST));
    table
}

#[test]
fn a_charge_reaches_10_inches_and_takes_a_low_die() {
    for frame in Frame::all() {
        for (gap, is_legal) in [(9.99, true), (10.0, true), (10.01, false)] {
            let mut table = plan_in(frame, [foot(WEST, (0, 0)), foot(EAST, (gap + TOUCHING, 0))]).start(&[]);
            assert_eq!(table.allows(charge(WEST, EAST)), is_legal, "{frame:?} {gap}");
        }
    }
    assert!(!duel(5.0).start(&[HIGH, HIGH]).allows(charge(WEST, EAST)));
    assert!(duel(8.0).patch("Rough", (2, -60), (7, 60)).start(&[]).refusal(charge(WEST, EAST)).contains("13″"));
    let table = charged(duel(8.0));
    assert_near(table.at(WEST).distance(Point::new(8.0, 0.0)), 0.0);
    assert_eq!(table.brigade("West").dice.len(), 1);
}

#[test]
fn efficiency_33_a_roll_of_61_and_10_points_beat_efficiency_40_and_a_roll_of_52() {
    let mut table = charged(duel(8.0).levels(33, 40));
    table.until(First, Action::Bid).give(bid(10)).roll(&[61, 52]).give(bid(0));
    table.assert_melee("West 1", [104, 92]);
    assert_eq!((table.pools(First), table.pools(Second)), ([50, 50, 40], [50; 3]));
}

#[test]
fn the_loser_takes_2d_and_retires_10_inches_and_the_winner_takes_1d() {
    let mut won = charged(duel(8.0));
    fight(&mut won, [51, 50]).assert_told("West brushed off 1d");
    won.assert_told("East lost 2 for 2D");
    assert_near(won.at(EAST).x, 18.75);
    assert_near(won.at(WEST).x, 8.0);

    let mut lost = charged(duel(8.0));
    fight(&mut lost, [50, 51]).assert_told("West lost 2 for 2D");
    assert_near(lost.at(WEST).x, -2.0);
    assert!(lost.history_under(Rule::Morale).is_empty());
}

#[test]
fn in_a_tie_the_attacker_retires_and_each_takes_1d() {
    let mut table = charged(duel(8.0));
    fight(&mut table, [50, 50]).assert_told("West brushed off 1d");
    table.assert_told("East brushed off 1d");
    assert_near(table.at(WEST).x, -2.0);
    assert_near(table.at(EAST).x, 8.75);
}

#[test]
fn a_charge_from_more_than_45_degrees_off_the_front_adds_20() {
    for frame in Frame::all() {
        for (bearing, score) in [(0.0, 100), (44.0, 100), (46.0, 120), (-90.0, 120), (180.0, 120)] {
            let units = [foot(WEST, polar(9.0, bearing)).facing(bearing + 180.0), foot(EAST, (0, 0)).facing(0)];
            fight(&mut charged(plan_in(frame, units)), [60, 10]).assert_melee(WEST, [score, 50]);
        }
    }
}

#[test]
fn a_battery_cannot_charge_and_fights_at_20_less() {
    assert!(!plan([guns(WEST, (0, 0)), foot(EAST, (6, 0))]).start(&[]).allows(charge(WEST, EAST)));
    fight(&mut charged(plan([horse(WEST, (0, 0)), guns(EAST, (8, 0))])), [50, 50]).assert_melee(WEST, [90, 70]);
}

#[test]
fn the_preview_gives_the_exact_chance_of_the_higher_score() {
    // Of 10,000 pairs of rolls 100 tie. A lead of 5 leaves the other side 95 × 96 / 2 ways to tie or win.
    assert_eq!(duel(8.0).start(&[]).chance(charge(WEST, EAST)), 0.495);
    assert_near(duel(8.0).levels(45, 40).start(&[]).chance(charge(WEST, EAST)), 1.0 - 0.456);
}

#[test]
fn defensive_fire_stops_a_charger_only_if_it_fails_a_test() {
    for (shot, test, fights) in [(GRAZE, None, true), (TWO_DS, Some(90), true), (TWO_DS, Some(91), false)] {
        let mut table = charged(duel(8.0));
        table.roll(&[HIGH]).give(done()).roll(&[shot]).give(fire(EAST, WEST));
        assert_eq!(table.asks(First, Action::Test), test.is_some());
        test.into_iter().for_each(|roll| _ = table.roll(&[roll]).give(done()));
        assert_eq!(table.asks(First, Action::Bid), fights);
    }
}

#[test]
fn units_in_contact_fire_only_at_each_other_and_only_in_defensive_fire() {
    let mut table =
        duel(8.0).and(foot(WEST_2, (0, 8))).and(foot(EAST_2, (12, 8)).facing(210)).start(&[LOW, HIGH, HIGH]);
    assert!(table.allows(fire(WEST_2, EAST)));
    table.give(charge(WEST, EAST));
    assert!(!table.allows(fire(WEST, EAST)) && table.refusal(fire(WEST_2, EAST)).contains("melee"));
    table.roll(&[HIGH; 4]).give(done());
    assert!(table.allows(fire(EAST, WEST)) && table.allows(fire(EAST_2, WEST_2)));
    assert!(!table.allows(fire(EAST, WEST_2)) && !table.allows(fire(EAST_2, WEST)));
    assert!(!table.give(done()).allows(fire(WEST, EAST)));
}

#[test]
fn chargers_fight_in_turn_until_their_target_falls_back() {
    for (first_roll, melees) in [(1, 2), (100, 1)] {
        let mut table = charged(duel(8.0).and(foot(WEST_2, (12, 10)).facing(270)));
        fight(table.give(charge(WEST_2, EAST)), [first_roll, 50]);
        table.next_half_bound();
        assert_eq!(table.history_under(Rule::Melee).iter().filter(|event| !event.rolls.is_empty()).count(), melees);
    }
}

#[test]
fn there_is_no_melee_with_a_target_that_fire_has_driven_off() {
    let mut table = duel(8.0).and(foot(WEST_2, (0, 7))).start(&[LOW, HIGH]);
    table.give(fire(WEST_2, EAST)).give(charge(WEST, EAST)).give(done()).roll(&[100]).next_half_bound();
    assert!(table.history_under(Rule::Melee).is_empty() && !table.is(WEST, Marker::Charging));
}
