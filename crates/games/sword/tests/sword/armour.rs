//! Guns against vehicles and other guns.

use crate::table::*;

/// A target in the middle of the table, facing east, and a firer on a bearing from it.
fn from(frame: Frame, firer: &str, bearing: f64, target: &str) -> Plan {
    let firer = unit(WEST, firer, polar(15.0, bearing)).facing(bearing + 180.0);
    plan_in(frame, [firer, unit(EAST, target, (0, 0)).facing(0)])
}

fn gun_at(bearing: f64, target: &str) -> Plan {
    from(Frame::PLAIN, "field-gun", bearing, target)
}

#[track_caller]
fn check(plan: Plan, highest: u8) {
    check_d10(|| plan.firing(), fire(WEST, EAST), highest);
}

#[test]
fn front_side_and_rear_armour_are_hit_under_three_five_and_six() {
    // A shot at a corner strikes the thicker face.
    let bearings = [(0.0, 2), (44.8, 2), (45.0, 2), (45.2, 4), (134.8, 4), (135.0, 4), (135.2, 5), (180.0, 5)];
    for frame in Frame::all() {
        for (bearing, highest) in bearings {
            check(from(frame, "field-gun", bearing, "armoured-car"), highest);
        }
    }
}

#[test]
fn an_unarmoured_vehicle_is_hit_under_eight_with_one_roll_for_a_whole_unit() {
    for firer in ["foot", "horse", "machine-gun", "armoured-car"] {
        for bearing in [0.0, 180.0] {
            check(from(Frame::PLAIN, firer, bearing, "truck"), 7);
        }
    }
}

#[test]
fn a_hit_draws_more_cards_the_thinner_the_armour() {
    for (bearing, target, cards) in
        [(0.0, "truck", 2), (0.0, "armoured-car", 1), (90.0, "armoured-car", 2), (180.0, "armoured-car", 3)]
    {
        let mut table = gun_at(bearing, target).firing();
        table.roll(&[1]).give(fire(WEST, EAST));
        assert_eq!(table.told(Rule::Damage)[0].cards.len(), cards);
    }
}

#[test]
fn a_heavier_attacker_takes_two_off_the_roll() {
    check(gun_at(0.0, "truck"), 9);
    check(from(Frame::PLAIN, "howitzer", 0.0, "truck"), 9);
    check(gun_at(90.0, "armoured-car").house_rule("weapons.gun.weight", r#""Heavy""#), 6);
}

#[test]
fn a_lighter_attacker_adds_two() {
    check(from(Frame::PLAIN, "machine-gun", 90.0, "armoured-car"), 2);
    check(from(Frame::PLAIN, "machine-gun", 180.0, "armoured-car"), 3);
}

#[test]
fn small_arms_cannot_hurt_an_armoured_car() {
    assert!(!from(Frame::PLAIN, "foot", 180.0, "armoured-car").firing().allows(fire(WEST, EAST)));
}

#[test]
fn cover_adds_two() {
    check(gun_at(90.0, "armoured-car").wall("Short", &[(-3.0, 1.2), (3.0, 1.2)]), 2);
    check(
        gun_at(0.0, "field-gun").wall("Works", &[(0.3, 0.95), (0.3, 4.0)]).wall("Works", &[(0.3, -0.95), (0.3, -4.0)]),
        3,
    );
}

#[test]
fn each_party_that_moved_adds_one() {
    for (firer_moves, target_moves, highest) in [(false, false, 4), (true, false, 3), (false, true, 3), (true, true, 2)]
    {
        let table = || {
            let mut table = from(Frame::PLAIN, "tank", 90.0, "armoured-car").start();
            if firer_moves {
                table.give(go(WEST, (0, 14)));
            }
            if target_moves {
                table.roll(&[2]).give(go(EAST, (1, 0)));
            }
            table.fire_phase();
            table
        };
        check_d10(table, fire(WEST, EAST), highest);
    }
}

#[test]
fn a_natural_one_hits_front_armour_in_cover_after_both_have_moved() {
    let table = || {
        let mut table = from(Frame::PLAIN, "tank", 0.0, "armoured-car").wall("Short", &[(3, -4), (3, 4)]).start();
        table.give(go(WEST, (14, 0)));
        table.roll(&[2]).give(go(EAST, (1, 0)));
        table.fire_phase();
        table
    };
    check_d10(table, fire(WEST, EAST), 1);
}

#[test]
fn coming_onto_the_table_counts_as_moving() {
    let table = || {
        let mut table = plan([unplaced(WEST, "armoured-car"), unit(EAST, "field-gun", (-35, 15)).facing(270)])
            .entered_by_a_pass()
            .start();
        table.give(go(WEST, (-35, 0)));
        table.fire_phase();
        table
    };
    check_d10(table, fire(EAST, WEST), 3);
}

#[test]
fn a_gun_is_hit_under_six_and_three_more_easily_from_side_or_rear() {
    for frame in Frame::all() {
        for (bearing, highest) in [(0.0, 5), (45.0, 5), (45.2, 8), (90.0, 8), (180.0, 8)] {
            check(from(frame, "field-gun", bearing, "howitzer"), highest);
        }
    }
}

#[test]
fn a_natural_ten_can_hit() {
    check(gun_at(90.0, "howitzer").house_rule("weapons.gun.weight", r#""Heavy""#), 10);
}

#[test]
fn a_hit_on_a_gun_kills_each_gunner_on_a_six_and_spares_the_piece() {
    for (faces, left) in [([5, 6, 1, 5], 3), ([6; 4], 0)] {
        let mut table = gun_at(0.0, "howitzer").firing();
        table.roll(&[5]).roll(&faces).give(fire(WEST, EAST));
        assert_eq!(table.men(EAST), left);
        assert!(!table.is(EAST, Marker::Wrecked) && table.unit(EAST).pose().is_some());
    }
}

#[test]
fn a_gunner_shot_at_from_the_flank_dies_two_times_in_fifteen() {
    let dies = |(d10, d6): (u8, u8)| {
        let mut table = plan([unit(WEST, "field-gun", (0, 15)).facing(270), unit(EAST, "howitzer", (0, 0))]).firing();
        table.roll(&[d10]).rest(d6).give(fire(WEST, EAST));
        table.men(EAST) == 0
    };
    let deaths = (1..=10).flat_map(|d10| (1..=6).map(move |d6| (d10, d6))).filter(|rolls| dies(*rolls)).count();
    assert_chance(deaths as f64 / 60.0, 2, 15);
}
