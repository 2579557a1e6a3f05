//! The eight rows of the fire table, pistols, and who fires from a square.

use super::*;
use crate::fire::{at_range, check_row};
use crate::table::*;

const CANISTER: [u8; 4] = [7, 5, 4, 3];
const SHELL: [u8; 4] = [6, 4, 3, 2];

fn gun(troops: &str) -> TestUnit {
    unit(WEST, troops, (0, 0)).class(FRENCH)
}

#[test]
fn rifles_and_carbines_hit_by_nation() {
    for (class, weapon, row) in [
        (FRENCH, "rifle", [7, 5, 4, 3]),
        (FRENCH, "carbine", [6, 4, 3, 2]),
        (REGULAR, "rifle", [6, 4, 3, 2]),
        (REGULAR, "carbine", [5, 3, 3, 1]),
        (IRREGULAR, "rifle", [6, 4, 3, 2]),
        (IRREGULAR, "carbine", [5, 3, 3, 1]),
        (IRREGULAR, "french-rifle", [7, 5, 4, 3]),
    ] {
        check_row(foot(WEST, 5, (0, 0)).class(class).with("weapon", weapon), 15.0, 4, row);
    }
}

#[test]
fn horse_fire_their_nations_carbines_with_half_the_dice() {
    for (class, troops, row) in [(FRENCH, "horse", [6, 4, 3, 2]), (REGULAR, "lancers", [5, 3, 3, 1])] {
        check_row(unit(WEST, troops, (0, 0)).men(5).class(class), 15.0, 2, row);
    }
}

#[test]
fn an_officer_has_two_pistol_shots() {
    for class in CLASSES {
        check_row(foot(WEST, 1, (0, 0)).class(class), 6.0, 2, [7, 5, 4, 3]);
    }
}

#[test]
fn guns_fire_canister_and_shell_and_smoothbores_use_the_mountain_gun_rows() {
    for (troops, near, far) in [("artillery", 22.0, 40.0), ("mountain-gun", 15.0, 22.0), ("smoothbore", 15.0, 22.0)] {
        check_row(gun(troops), near, 12, CANISTER);
        check_row(gun(troops), far, 12, SHELL);
    }
}

#[test]
fn every_range_is_inclusive() {
    let men = |class, weapon| foot(WEST, 3, (0, 0)).class(class).with("weapon", weapon);
    for (firer, nose, range) in [
        (men(FRENCH, "rifle"), 0.375, 24.0),
        (men(FRENCH, "carbine"), 0.375, 18.0),
        (men(REGULAR, "rifle"), 0.375, 24.0),
        (men(REGULAR, "carbine"), 0.375, 18.0),
        (foot(WEST, 1, (0, 0)).class(FRENCH), 0.375, 8.0),
        (gun("artillery"), 1.0, 48.0),
        (gun("mountain-gun"), 1.0, 36.0),
        (gun("smoothbore"), 1.0, 36.0),
    ] {
        assert!(at_range(Frame::PLAIN, &firer, nose, range).allows(fire(WEST, EAST)), "at {range}");
        assert!(!at_range(Frame::PLAIN, &firer, nose, range + 0.05).allows(fire(WEST, EAST)), "past {range}");
    }
    for (troops, canister) in [("artillery", 24.0), ("mountain-gun", 18.0), ("smoothbore", 18.0)] {
        at_range(Frame::PLAIN, &gun(troops), 1.0, canister).check_volley(fire(WEST, EAST), 12, 7);
        at_range(Frame::PLAIN, &gun(troops), 1.0, canister + 0.05).check_volley(fire(WEST, EAST), 12, 6);
    }
}

#[test]
fn at_twenty_inches_rifles_and_ordinary_canister_reach_and_a_smoothbore_must_use_shell() {
    let at_twenty = |firer: TestUnit, nose| at_range(Frame::PLAIN, &firer, nose, 20.0);
    for class in CLASSES {
        let men = || foot(WEST, 3, (0, 0)).class(class);
        assert!(at_twenty(men(), 0.375).allows(fire(WEST, EAST)));
        assert!(!at_twenty(men().with("weapon", "carbine"), 0.375).allows(fire(WEST, EAST)));
    }
    at_twenty(gun("artillery"), 1.0).check_volley(fire(WEST, EAST), 12, 7);
    at_twenty(gun("smoothbore"), 1.0).check_volley(fire(WEST, EAST), 12, 6);
}

#[test]
fn any_wall_or_trench_is_class_four_and_adds_nothing_to_the_roll() {
    let facing_off = || plan([foot(WEST, 5, (-10, 0)).class(FRENCH), foot(EAST, 8, (0.6, 0))]);
    let walls = ["Short", "Tall", "Works", "Rampart"].map(|kind| facing_off().wall(kind, &[(0, -4), (0, 4)]));
    for plan in walls.into_iter().chain([facing_off().riverbed()]) {
        plan.firing().check_volley(fire(WEST, EAST), 4, 3);
    }
}

#[test]
fn a_gun_fires_at_gunners_as_class_two_and_they_share_their_guns_cover() {
    let duel = || plan([gun("artillery"), unit(EAST, "smoothbore", (20, 0)).class(REGULAR)]);
    duel().firing().check_volley(fire(WEST, EAST), 12, 5);
    // The wall is within an inch of the muzzle, and further from every gunner.
    duel().wall("Works", &[(18, -4), (18, 4)]).firing().check_volley(fire(WEST, EAST), 12, 3);
}

#[test]
fn a_square_fires_all_round_each_man_through_his_own_face() {
    // Sixteen men stand four by four, round a point 1.2″ behind the front.
    let square = || foot(WEST, 16, (1.2, 0)).class(FRENCH).formed("square");
    let dice_at = |bearing: f64| {
        let preview = plan([square(), foot(EAST, 4, polar(15.0, bearing))]).firing().preview(&fire(WEST, EAST));
        preview.unwrap().distribution.unwrap().chances.len() - 1
    };
    // Everyone has a face, and the officer's pistol is out of range.
    assert_eq!([0.0, 90.0, 180.0, 270.0].map(dice_at).iter().sum::<usize>(), 15);
    assert!([45.0, 135.0, 225.0, 315.0].map(dice_at).iter().all(|dice| *dice > 0));
}

#[test]
fn the_mexican_carbines_two_threes_do_not_lift_a_target_out_of_class_three() {
    // Only the rear rank is in the rough, and half of a unit is enough.
    let carbines = foot(WEST, 3, (0, 0)).class(REGULAR).with("weapon", "carbine");
    let plan = plan([carbines, foot(EAST, 8, (6, 0)).formed("skirmish")]).patch("Rough", (6.5, -9), (15, 9));
    let hits = plan.firing().preview(&fire(WEST, EAST)).unwrap().distribution.unwrap();
    // Two carbines hit on 3, and two pistol shots on 4.
    assert_chance(hits.mean(), 2 * 3 + 2 * 4, 20);
}
