//! Units under half strength: when they test, and how often a unit may break.

use adelante_engine::Presence;

use crate::table::*;

const PASSES: [u8; 2] = [1, 1];
const FAILS: [u8; 2] = [6, 6];
const RALLIES: [u8; 1] = [1];
const SHORT_RUN: [u8; 3] = [1, 1, 1];

fn under_a_machine_gun() -> Plan {
    plan([foot(WEST, 12, (0, 0)), unit(EAST, "machine-gun", (10, 0))])
}

/// Five of twelve are left. They have broken, run and rallied, and it is turn 3.
fn rallied(plan: Plan) -> Table {
    let mut table = plan.start();
    table.shoot(EAST, WEST, &[Rank::Five; 7]);
    table.roll(&FAILS).roll(&SHORT_RUN).end_turn();
    table.roll(&RALLIES).rest(6).end_turn();
    table
}

fn times_broken(table: &Table, name: &str) -> Option<String> {
    let row = table.unit(name).sheet.into_iter().find(|row| row.label == "Times broken");
    row.map(|row| row.value)
}

#[test]
fn a_remnant_tests_once_for_each_turn_of_new_losses() {
    let mut table = under_a_machine_gun().start();
    for losses in [7, 1] {
        table.shoot(EAST, WEST, &vec![Rank::Five; losses]);
        table.roll(&PASSES).end_turn();
        assert_eq!(table.told(Rule::Morale).len(), 1);
        table.shoot(EAST, WEST, &[]);
        table.end_turn();
        assert!(table.told(Rule::Morale).is_empty(), "a volley that missed is no loss");
    }
}

#[test]
fn a_remnant_that_rallies_stands_until_it_loses_another_man() {
    let mut table = rallied(under_a_machine_gun());
    assert_eq!(table.told(Rule::Morale).len(), 1, "only the rally:{}", table.log());
    table.rest(6).end_turn();
    assert!(table.told(Rule::Morale).is_empty() && !table.is(WEST, Marker::Routed));
}

#[test]
fn the_armys_test_waits_a_turn_for_a_unit_that_has_just_rallied() {
    let mut table = under_a_machine_gun().reserves(1).start();
    table.shoot(EAST, WEST, &[Rank::Five; 7]);
    table.roll(&FAILS).rest(1).end_turn();
    table.roll(&RALLIES).rest(6).end_turn();
    assert_eq!(table.told(Rule::Morale).len(), 1, "only the rally:{}", table.log());
    table.roll(&PASSES).end_turn();
    assert_eq!(table.told(Rule::Morale)[0].rolls[0].label, "Major morale");
}

#[test]
fn a_remnant_that_breaks_again_leaves_the_field() {
    let mut table = rallied(under_a_machine_gun());
    assert_eq!(times_broken(&table, WEST).as_deref(), Some("1; one more ends it"));
    table.shoot(EAST, WEST, &[Rank::Five]);
    table.roll(&FAILS).end_turn();
    assert_eq!((table.unit(WEST).presence, table.men(WEST)), (Presence::Lost, 0));
}

#[test]
fn a_whole_unit_leaves_the_field_at_its_third_break() {
    let mut table = plan([foot(WEST, 12, (20, 0)), foot(EAST, 5, (26, 0))]).start();
    for men_left in [12, 12, 0] {
        table.rest(6).give(charge(EAST, WEST));
        // The charger closes and its target will not stand. Any run is short, and any rally succeeds.
        table.roll(&[1, 6]).rest(1).end_turn();
        assert_eq!(table.men(WEST), men_left, "{}", table.log());
    }
}

#[test]
fn a_remnant_of_a_last_stand_that_breaks_again_surrenders() {
    let mut table = plan([unit(WEST, "machine-gun", (-10, 0)), foot(EAST, 12, (0, 0))]).last_stand().start();
    table.shoot(WEST, EAST, &[Rank::Five; 7]);
    table.roll(&FAILS).end_turn();
    table.roll(&RALLIES).rest(6).end_turn();
    table.shoot(WEST, EAST, &[Rank::Five]);
    table.roll(&FAILS).end_turn();
    assert_eq!((table.men(EAST), table.told(Rule::Surrender).len()), (0, 1));
}

#[test]
fn a_unit_formed_anew_has_never_broken() {
    let mut table = rallied(under_a_machine_gun().supplied(12));
    assert!(times_broken(&table, WEST).is_some());
    table.shoot(EAST, WEST, &[Rank::Five]);
    table.roll(&FAILS).end_turn();
    assert_eq!((table.men(WEST), times_broken(&table, WEST)), (12, None));
}
