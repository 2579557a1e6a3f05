//! Indirect fire.

use crate::table::*;

fn howitzer() -> TestUnit {
    unit(WEST, "howitzer", (-20, 0))
}

fn lob(at: impl Spot) -> TestOrder {
    order(WEST, Action::FireIndirect).at(at)
}

#[test]
fn a_one_is_exact_odd_faces_fall_long_and_even_ones_short() {
    for frame in Frame::all() {
        for (face, error) in (1..=6).zip([0, -2, 3, -4, 5, -6]) {
            let mut table = plan_in(frame, [howitzer()]).firing();
            table.roll(&[face]).give(lob((0, 0)));
            assert_inches(table.blasts()[0].distance((error, 0).point()), 0);
        }
    }
}

#[test]
fn only_the_howitzer_fires_indirectly() {
    for troops in ["field-gun", "machine-gun", "armoured-car"] {
        assert!(!plan([unit(WEST, troops, (-20, 0))]).firing().allows(lob((0, 0))));
    }
}

#[test]
fn somebody_must_see_the_spot() {
    let blind = plan([howitzer(), foot(EAST, 5, (0, 0))]).patch("Dune", (-12, -4), (-8, 4)).reserves(0);
    assert!(!blind.firing().allows(lob((0, 0))));
    assert!(blind.and(foot(WEST_2, 1, (0, 30))).firing().allows(lob((0, 0))));
}

#[test]
fn the_nearest_friend_who_sees_the_spot_is_named_as_the_observer() {
    for (place, observer) in [((0, 10), WEST_2), ((0, 30), WEST)] {
        let preview = plan([howitzer(), foot(WEST_2, 1, place)]).firing().preview(&lob((0, 0))).unwrap();
        assert_eq!(preview.lines.iter().find(|line| line.label == "Observer").unwrap().value, observer);
    }
}

#[test]
fn the_range_is_from_twelve_to_thirty_six_inches() {
    let mut table = plan([howitzer()]).firing();
    for (range, is_allowed) in [(11.99, false), (12.0, true), (36.0, true), (36.01, false)] {
        assert_eq!(table.allows(lob((range - 19.0, 0))), is_allowed, "{range}");
    }
}

#[test]
fn the_shell_bursts_at_once_like_a_small_mine_and_hurts_both_sides() {
    for name in [EAST, WEST_2] {
        for (gap, face, left) in [(1.5, 1, 0), (1.51, 4, 1), (1.51, 5, 0), (4.5, 5, 0), (4.51, 6, 1)] {
            let mut table = plan([howitzer(), foot(name, 1, (0, gap + 0.375))]).firing();
            table.roll(&[1]).rest(face).give(lob((0, 0)));
            assert_eq!(table.men(name), left, "{name} at {gap}″ rolling {face}");
        }
    }
}

#[test]
fn a_shell_on_a_house_is_one_hit() {
    let mut table = plan([howitzer(), foot(EAST, 6, (0, 0))]).house((0, 0)).firing();
    table.roll(&[1, 1, 2, 3, 4, 5, 6]).give(lob((0, 0)));
    let view = table.view();
    let house = view.ground.named("House").unwrap();
    assert_eq!((house.hits, house.ruined, table.men(EAST)), (1, false, 3));
}

#[test]
fn a_shell_that_falls_off_the_table_is_lost() {
    let mut table = plan([unit(WEST, "howitzer", (30, 0)), foot(EAST, 5, (49, 0))]).firing();
    table.roll(&[3]).give(lob((48, 0)));
    assert!(table.blasts().is_empty());
    assert_eq!(table.men(EAST), 5);
}
