//! The assessment, top-ups, and brigades that leave the field.

use adelante_engine::SideId::{First, Second};
use adelante_engine::{Presence, Value};

use crate::table::*;

/// Two regiments with no exhaustion fire to hold up the assessment.
fn distant_duel() -> Plan {
    duel(12.0).house_rule("fire.exhaustion_range", "10")
}

/// One shot does the east brigade so much harm. It passes any test.
fn assessed(plan: Plan, [big, little]: [u32; 2], roll: u8) -> Table {
    let plan = plan.house_rule("fire.losses.under_half", &format!("{{\"big\": {big}, \"little\": {little}}}"));
    let mut table = plan.house_rule("pools.morale", "0").start(&[HIGH]);
    // The test, then four defensive dice.
    table.give(fire(WEST, EAST)).roll(&[1, 1, 1, 1, 1, roll]).give(done());
    table
}

#[test]
fn six_big_ds_and_the_worst_roll_take_40_to_28_and_morale_to_78() {
    let table = assessed(distant_duel(), [6, 0], 10);
    assert_eq!((table.level("East"), table.morale("East"), table.losses("East")), (28, 78, [0, 0]));
}

#[test]
fn each_row_of_the_table_rounds_each_part_down() {
    for (rolls, cost) in [(1..=5, 5 + 1), (6..=9, 5 + 3), (10..=10, 10 + 7)] {
        for roll in rolls {
            assert_eq!(assessed(distant_duel(), [5, 7], roll).level("East"), 40 - cost, "{roll}");
        }
    }
}

#[test]
fn a_lucky_roll_discards_most_little_ds_but_no_big_d() {
    assert_eq!([1, 6, 10].map(|roll| assessed(distant_duel(), [0, 8], roll).level("East")), [38, 36, 32]);
    assert_eq!([1, 6, 10].map(|roll| assessed(distant_duel(), [6, 0], roll).level("East")), [34, 34, 28]);
}

#[test]
fn both_sides_are_assessed_in_one_half_bound() {
    let mut table = distant_duel().start(&[HIGH]);
    table
        .give(fire(WEST, EAST))
        .give(done())
        .roll(&[1, HIGH])
        .give(done())
        .give(fire(EAST, WEST))
        .roll(&[1, 10, 6])
        .give(done());
    assert_eq!((table.level("West"), table.level("East")), (36, 38));
}

#[test]
fn at_nothing_a_brigade_leaves_with_its_battery_and_cannot_be_revived() {
    let plan = || distant_duel().and(guns(EAST_GUNS, (60, 30)));
    assert!(assessed(plan().levels(40, 13), [6, 0], 10).unit(EAST).pose().is_some());
    for level in [12, 5] {
        let mut table = assessed(plan().levels(40, level), [6, 0], 10);
        assert!([EAST, EAST_GUNS].iter().all(|unit| table.unit(unit).presence == Presence::Lost));
        assert!(table.give(done()).asks(First, Action::Move));
        assert_eq!(table.level("East"), 0);
    }
}

#[test]
fn a_brigade_at_38_of_45_takes_at_most_7_points_and_leaves_43() {
    let mut table = assessed(distant_duel().levels(40, 45), [7, 0], 6);
    table.until(Second, Action::TopUp);
    assert!(table.level("East") == 38 && !table.allows(top_up(8)));
    table.give(top_up(7));
    assert_eq!((table.level("East"), table.pools(Second)), (45, [43, 0, 50]));
    assert!(table.asks(First, Action::Move));
}

#[test]
fn a_top_up_comes_before_the_roll_and_its_preview_gives_the_risk() {
    let mut table = assessed(distant_duel().levels(40, 10), [6, 0], 6);
    table.give(done()).roll(&[HIGH]).give(done()).give(fire(WEST, EAST)).until(Second, Action::TopUp);
    let level = table.level("East");
    let mut risk = |order| table.preview(&order).unwrap().risks[0].chance;
    assert_eq!((level, risk(done()), risk(top_up(3))), (4, 1.0, 0.1));
    assert_eq!(table.roll(&[9]).give(top_up(3)).level("East"), 1);
}

#[test]
fn a_top_up_goes_to_one_brigade_or_to_each_weakest_first_until_the_pool_is_dry() {
    let worn = || {
        let plan = distant_duel().and(foot(WEST_2, (83, -95))).levels(40, 30).house_rule("pools.efficiency", "5");
        let mut table = plan.house_rule("pools.morale", "0").start(&[HIGH, HIGH]);
        table.give(fire(WEST, EAST)).give(fire(WEST_2, "East reserve"));
        table.roll(&[&[1; 10][..], &[10, 10]].concat()).give(done()).until(Second, Action::TopUp);
        table
    };
    let levels = |table: &Table| [table.level("East"), table.level("East reserve"), table.pools(Second)[0]];
    assert_eq!(levels(&worn()), [26, 36, 5]);
    let mut table = worn();
    assert_eq!(levels(table.give(top_up(4))), [30, 37, 0]);
    assert!(table.give(done()).asks(Second, Action::Move));

    let mut table = worn();
    let mut to_reserve = top_up(2);
    to_reserve.values.push(Value::Option("3".to_owned().into()));
    assert_eq!(levels(table.give(to_reserve)), [26, 38, 3]);
    assert!(table.asks(Second, Action::TopUp));
}

#[test]
fn an_army_with_no_brigade_left_loses_and_exhaustion_can_take_both_at_once() {
    for (east, winner) in [(40, Some(Second)), (2, None)] {
        let plan =
            duel(8.0).and(foot(WEST_2, (0, 7))).without_reserves().levels(1, east).house_rule("pools.morale", "0");
        let mut table = plan.start(&[]);
        table.give(done()).give(fire(WEST, EAST)).roll(&[GRAZE, 1, 10, 10]).give(fire(WEST_2, EAST));
        assert_eq!(table.battle.outcome().unwrap().winner, winner);
    }
}
