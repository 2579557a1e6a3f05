//! Walls, riverbeds and other cover against volleys.

use crate::table::*;

const WALL: &[(i32, i32)] = &[(0, -4), (0, 4)];

/// Four dice, which hit close order in the open on 7 and open order on 5.
fn veterans(at: impl Spot) -> TestUnit {
    foot(WEST, 5, at).class("veteran")
}

#[track_caller]
fn check(plan: Plan, dice: u32, highest: u8) {
    plan.firing().check_volley(fire(WEST, EAST), dice, highest);
}

fn manned(frame: Frame, kind: &str, firer: TestUnit) -> Plan {
    plan_in(frame, [firer, foot(EAST, 12, (0.6, 0))]).wall(kind, WALL)
}

#[test]
fn against_small_arms_short_walls_add_one_tall_walls_two_and_works_three() {
    for frame in Frame::all() {
        for (kind, highest) in [("Short", 4), ("Tall", 3), ("Works", 2)] {
            for weapon in ["rifle", "musket"] {
                check(manned(frame, kind, veterans((-10, 0)).with("weapon", weapon)), 4, highest);
            }
        }
    }
}

#[test]
fn against_machine_guns_both_walls_add_one_and_works_three() {
    for (kind, highest) in [("Short", 5), ("Tall", 5), ("Works", 3)] {
        check(manned(Frame::PLAIN, kind, unit(WEST, "machine-gun", (-10, 0))), 9, highest);
    }
}

#[test]
fn to_a_gun_men_behind_any_wall_are_the_hardest_class() {
    for kind in ["Short", "Tall", "Works"] {
        check(manned(Frame::PLAIN, kind, unit(WEST, "field-gun", (-10, 0))), 12, 3);
    }
}

#[test]
fn a_natural_one_hits_whatever_the_wall() {
    check(manned(Frame::PLAIN, "Works", foot(WEST, 5, (-10, 0)).class("green")), 4, 1);
}

#[test]
fn a_wall_covers_a_man_within_an_inch_behind_it() {
    for frame in Frame::all() {
        for (gap, highest) in [(0.99, 4), (1.0, 4), (1.01, 7)] {
            // From the wall's centre line: half its thickness, the gap, and half a base.
            let man = foot(EAST, 1, (0.15 + gap + 0.375, 0)).formed("column");
            check(plan_in(frame, [veterans((-10, 0)), man]).wall("Short", WALL), 4, highest);
        }
    }
}

#[test]
fn a_wall_is_no_cover_from_fire_that_does_not_cross_it() {
    for frame in Frame::all() {
        check(manned(frame, "Works", veterans((12, 0)).facing(180)), 4, 7);
        check(manned(frame, "Works", veterans((1, 15)).facing(270)), 4, 7);
    }
}

#[test]
fn a_wall_does_not_hinder_the_fire_of_the_men_behind_it() {
    for kind in ["Short", "Tall", "Works"] {
        check(plan([veterans((-0.6, 0)), foot(EAST, 12, (12, 0))]).wall(kind, WALL), 4, 7);
    }
}

#[test]
fn cover_goes_by_the_majority_and_a_tie_favours_the_target() {
    // The edge of the rough takes in three, two or one of four men.
    for (edge, highest) in [(-0.8, 4), (0.0, 4), (0.8, 7)] {
        check(plan([veterans((-12, 0)), foot(EAST, 4, (0, 0))]).patch("Rough", (-2, edge), (2, 9)), 4, highest);
    }
}

#[test]
fn gunners_in_the_open_count_as_open_order() {
    for troops in ["field-gun", "machine-gun"] {
        check(plan([veterans((-12, 0)), unit(EAST, troops, (0, 0))]), 4, 5);
    }
}

#[test]
fn a_riverbed_counts_as_works_unless_the_fire_is_within_thirty_degrees_of_its_line() {
    for frame in Frame::all() {
        for (angle, highest) in [(90.0, 2), (30.2, 2), (30.0, 7), (29.8, 7), (0.0, 7), (150.0, 7), (149.8, 2)] {
            let firer = veterans(polar(15.0, 90.0 + angle)).facing(270.0 + angle);
            check(plan_in(frame, [firer, foot(EAST, 1, (0, 0)).formed("column")]).riverbed(), 4, highest);
        }
    }
}

#[test]
fn men_on_a_bridge_get_no_cover_from_the_riverbed() {
    check(plan([veterans((-12, 0)), foot(EAST, 3, (0, 0))]).riverbed().block("Bridge", (0, 0), (6, 3)), 4, 7);
}

#[test]
fn pinned_foot_lie_prone_and_are_harder_to_hit() {
    let mut table = plan([veterans((-12, 0)), foot(WEST_2, 3, (0, 12)), foot(EAST, 5, (0, 5))]).start();
    table.rest(6).give(charge(EAST, WEST_2));
    table.rest(6).end_turn();
    assert!(table.unit(EAST).figures.iter().all(|figure| figure.is_prone));
    table.rest(1).give(go(WEST, (-11, 1)));
    table.fire_phase();
    table.check_volley(fire(WEST, EAST), 4, 4);
}

#[test]
fn a_shot_names_the_ground_that_gave_the_cover() {
    for (kind, words) in [("Rough", "in rough ground"), ("Crops", "in crops"), ("Camp", "among tents")] {
        let mut table = plan([veterans((-12, 0)), foot(EAST, 4, (0, 0))]).patch(kind, (-4, -9), (4, 9)).firing();
        let preview = format!("{:?}", table.preview(&fire(WEST, EAST)).unwrap());
        assert!(preview.contains(words), "{preview}");
    }
}
