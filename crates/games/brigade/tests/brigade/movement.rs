//! Moves and the going.

use crate::table::*;

fn alone(frame: Frame, unit: TestUnit) -> Plan {
    plan_in(frame, [unit, foot(EAST, (60, 0))])
}

#[test]
fn every_arm_moves_up_to_10_inches_in_any_direction() {
    for frame in Frame::all() {
        for (unit, bearing) in [(foot(WEST, (0, 0)), 0.0), (horse(WEST, (0, 0)), 100.0), (guns(WEST, (0, 0)), 180.0)] {
            for (asked, gone) in [(3.0, 3.0), (10.0, 10.0), (10.01, 10.0), (25.0, 10.0)] {
                let mut table = alone(frame, unit.clone()).start(&[]);
                assert_near(table.give(go(WEST, polar(asked, bearing))).at(WEST).distance(polar(gone, bearing)), 0.0);
            }
        }
    }
}

#[test]
fn bad_going_counts_double() {
    for kind in ["Wood", "Rough", "Hill"] {
        let mut table = alone(Frame::PLAIN, foot(WEST, (0, 0))).patch(kind, (4, -60), (30, 60)).start(&[]);
        assert_near(table.give(go(WEST, (12, 0))).at(WEST).x, 7.0);
    }
}

#[test]
fn a_move_passes_through_friends_and_keeps_an_inch_from_the_enemy() {
    let mut table = duel(8.0).and(foot(WEST_2, (4, 0))).start(&[]);
    let gap = 8.0 - table.give(go(WEST, (8.75, 0))).at(WEST).x;
    assert!((0.999..1.3).contains(&gap), "{gap}");
}

#[test]
fn nobody_enters_a_house_or_leaves_the_table() {
    let mut table = alone(Frame::PLAIN, foot(WEST, (0, 0))).house((8, 0)).start(&[]);
    assert!(table.refusal(go(WEST, (-EDGE - 1.0, 0))).contains("off the table"));
    assert!(table.give(go(WEST, (8, 0))).at(WEST).x < 6.5 && table.unit(WEST).inside.is_none());
}
