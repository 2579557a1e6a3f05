//! Panic among the friends of a unit that gives way.

use crate::table::*;

const FRIEND: &str = "Mex friend";
/// A line of four stands is this wide.
const FRONT: f64 = 6.0;

/// Both Mexican units have a rating of 2, and stand in one line with this gap between them.
fn neighbours(gap: f64) -> Plan {
    plan([foot(US, (0, 0)), foot(MEX, (6, 0)).rolling(2), foot(FRIEND, (6, FRONT + gap)).rolling(2)])
}

fn was_tested(table: &Table) -> bool {
    table.happened("panicked") || table.happened("kept-calm")
}

#[test]
fn a_rout_makes_each_friend_within_eighteen_inches_test() {
    for (gap, is_within) in [(17.9, true), (18.1, false)] {
        // Four men of twelve are lost, which wears a unit of rating 2.
        let behind = foot(FRIEND, (6.0 + FOOT * 2.0 + gap, 0)).rolling(2);
        let mut table = plan([foot(US, (0, 0)), foot(MEX, (6, 0)).rolling(2), behind]).start();
        table.roll(&[6, 6, 6, 6, 5, 2]).shoot(fire(US, MEX));
        assert!(table.is_lost(MEX), "{}", table.log());
        assert_eq!(table.happened("kept-calm"), is_within, "{}", table.log());
    }
    let mut table = neighbours(10.0).start();
    table.roll(&[6, 6, 6, 6, 5, 3]).shoot(fire(US, MEX));
    assert!(table.happened("panicked") && table.rating(FRIEND) == 1, "{}", table.log());
}

#[test]
fn a_friend_who_is_falling_back_frightens_only_those_with_the_enemy_at_hand() {
    for (gap, has_enemy_at_hand) in [(2.0, true), (14.0, false)] {
        let mut table = neighbours(gap).start();
        table.roll(&[6, 1, 1, 1, 5, 3]).shoot(fire(US, MEX));
        assert_eq!(was_tested(&table), has_enemy_at_hand, "{}", table.log());
        // It does not try to rally in the same turn.
        assert_eq!(table.is(FRIEND, Marker::FallingBack), has_enemy_at_hand, "{}", table.log());
    }
}

#[test]
fn hidden_troops_are_not_given_away_by_a_test() {
    let hidden = foot(FRIEND, (6, 20)).with_ron("hidden", true);
    let mut table = plan([foot(US, (0, 0)), foot(MEX, (6, 0)).rolling(2), hidden]).start();
    table.roll(&[6, 6, 6, 6, 5]).shoot(fire(US, MEX));
    assert!(table.is_lost(MEX) && !was_tested(&table), "{}", table.log());
}

#[test]
fn a_scenario_can_do_without_it() {
    let mut table = neighbours(2.0).house_rule("morale.panic_within", "0").start();
    table.roll(&[6, 6, 6, 6, 5]).shoot(fire(US, MEX));
    assert!(table.is_lost(MEX) && !was_tested(&table), "{}", table.log());
}
