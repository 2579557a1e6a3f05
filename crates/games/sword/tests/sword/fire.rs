//! Volleys: who fires, how far, and what a hit does.

use crate::table::*;

/// Checks a weapon's row against target classes I to IV.
pub fn check_row(firer: TestUnit, range: f64, dice: u32, row: [u8; 4]) {
    let target = || foot(EAST, 20, (range, 0));
    // The scout is near enough to spot men in a house.
    let with = |target| plan([firer.clone(), foot(WEST_2, 1, (range, 12)), target]);
    let plans = [
        with(target()),
        with(target().formed("skirmish")),
        with(target()).patch("Rough", (range - 1.0, -8), (range + 4.0, 8)),
        with(target()).house((range + 1.0, 0)),
    ];
    for (plan, highest) in plans.into_iter().zip(row) {
        plan.firing().check_volley(fire(WEST, EAST), dice, highest);
    }
}

/// One man at this distance from the front edge of the firer's base, which is `nose` ahead of its middle.
pub fn at_range(frame: Frame, firer: &TestUnit, nose: f64, range: f64) -> Table {
    plan_in(frame, [firer.clone(), foot(EAST, 1, (nose + range + 0.375, 0))]).firing()
}

#[test]
fn small_arms_hit_by_the_firers_class() {
    for (class, row) in [("veteran", [7, 5, 4, 3]), ("regular", [6, 4, 3, 2]), ("green", [4, 3, 2, 1])] {
        for weapon in ["rifle", "carbine", "musket"] {
            check_row(foot(WEST, 5, (0, 0)).class(class).with("weapon", weapon), 15.0, 4, row);
        }
    }
}

#[test]
fn a_leader_has_two_pistol_shots_whatever_his_class() {
    for class in ["green", "veteran"] {
        check_row(foot(WEST, 1, (0, 0)).class(class), 6.0, 2, [7, 5, 4, 3]);
    }
}

#[test]
fn a_pistol_that_outranges_the_rifles_by_house_rule_is_offered_its_shot() {
    let plan = plan([foot(WEST, 4, (-20, 0)), foot(EAST, 4, (20, 0))]).house_rule("weapons.pistol.bands.0.range", "60");
    assert!(plan.firing().allows(fire(WEST, EAST)));
}

#[test]
fn machine_guns_roll_three_dice_a_gunner_and_two_men_work_the_cars() {
    for (troops, dice) in [("machine-gun", 9), ("armoured-car", 6)] {
        check_row(unit(WEST, troops, (0, 0)), 15.0, dice, [7, 6, 5, 4]);
        check_row(unit(WEST, troops, (0, 0)), 30.0, dice, [6, 5, 4, 3]);
    }
}

#[test]
fn guns_fire_canister_when_it_reaches_and_shell_when_it_does_not() {
    let canister = [7, 5, 4, 3];
    let shell = [6, 4, 3, 2];
    for (troops, range, row) in [
        ("field-gun", 22.0, canister),
        ("field-gun", 40.0, shell),
        ("howitzer", 15.0, canister),
        ("howitzer", 22.0, shell),
    ] {
        check_row(unit(WEST, troops, (0, 0)), range, 12, row);
    }
}

#[test]
fn every_weapon_reaches_exactly_its_range() {
    let weapons = [
        (foot(WEST, 3, (0, 0)), 0.375, 24.0),
        (foot(WEST, 3, (0, 0)).with("weapon", "musket"), 0.375, 18.0),
        (foot(WEST, 1, (0, 0)), 0.375, 8.0),
        (unit(WEST, "horse", (0, 0)).men(3), 0.75, 18.0),
        (unit(WEST, "machine-gun", (0, 0)), 0.5, 36.0),
        (unit(WEST, "armoured-car", (0, 0)), 1.5, 36.0),
        (unit(WEST, "howitzer", (0, 0)), 1.0, 36.0),
        (unit(WEST, "field-gun", (-10, 0)), -9.0, 48.0),
    ];
    for (firer, nose, range) in weapons {
        for frame in Frame::all() {
            for (beyond, reaches) in [(-0.01, true), (0.0, true), (0.01, false)] {
                let mut table = at_range(frame, &firer, nose, range + beyond);
                assert_eq!(table.allows(fire(WEST, EAST)), reaches, "{range}″ {beyond:+} in {frame:?}");
                assert_eq!(table.offers(WEST, Action::Fire), reaches);
            }
        }
    }
}

#[test]
fn the_close_band_includes_its_limit() {
    for (troops, nose, limit, dice) in
        [("machine-gun", 0.5, 18.0, 9), ("field-gun", 1.0, 24.0, 12), ("howitzer", 1.0, 18.0, 12)]
    {
        for (beyond, highest) in [(-0.01, 7), (0.0, 7), (0.01, 6)] {
            let mut table = at_range(Frame::PLAIN, &unit(WEST, troops, (0, 0)), nose, limit + beyond);
            table.check_volley(fire(WEST, EAST), dice, highest);
        }
    }
}

#[test]
fn range_is_measured_for_each_shooter() {
    // Only the middle man is within 24″.
    at_range(Frame::PLAIN, &foot(WEST, 5, (0, 0)), 0.375, 24.0).check_volley(fire(WEST, EAST), 1, 6);
}

#[test]
fn the_arc_of_fire_is_thirty_degrees_to_the_nearest_edge_of_a_base() {
    for frame in Frame::all() {
        for firer in [foot(WEST, 1, (0, 0)), unit(WEST, "machine-gun", (0, 0)), unit(WEST, "field-gun", (0, 0))] {
            for (beyond, bears) in [(-0.02, true), (0.0, true), (0.02, false)] {
                let target = foot(EAST, 1, polar(7.0, 30.0) + polar(0.375 + beyond, 120.0));
                let mut table = plan_in(frame, [firer.clone(), target]).firing();
                assert_eq!(table.allows(fire(WEST, EAST)), bears, "{beyond:+} in {frame:?}");
            }
        }
    }
}

#[test]
fn a_turret_fires_all_round() {
    for bearing in [0.0, 90.0, 180.0, 225.0] {
        let mut table = plan([unit(WEST, "armoured-car", (0, 0)), foot(EAST, 12, polar(12.0, bearing))]).firing();
        table.check_volley(fire(WEST, EAST), 6, 7);
    }
}

#[test]
fn a_garrison_fires_all_round_with_six_men_to_a_face() {
    for bearing in [0.0, 90.0, 180.0, 270.0] {
        let mut table = plan([foot(WEST, 18, (0, 0)), foot(EAST, 5, polar(18.0, bearing))]).house((0, 0)).firing();
        table.check_volley(fire(WEST, EAST), 6, 6);
    }
}

#[test]
fn a_column_fires_one_rank_a_line_two_and_skirmishers_all() {
    for (formation, dice) in [("column", 3), ("line", 11), ("skirmish", 11)] {
        let mut table = plan([foot(WEST, 12, (0, 0)).formed(formation), foot(EAST, 20, (15, 0))]).firing();
        table.check_volley(fire(WEST, EAST), dice, 6);
    }
}

#[test]
fn mounted_men_roll_half_their_dice() {
    let mut table = plan([unit(WEST, "horse", (0, 0)).men(9), foot(EAST, 20, (14, 0))]).firing();
    table.check_volley(fire(WEST, EAST), 4, 6);
}

#[test]
fn a_gun_rolls_fewer_dice_as_its_crew_falls() {
    let mut table = plan([foot(WEST, 5, (0, 0)), unit(EAST, "field-gun", (15, 0))]).start();
    table.shoot(WEST, EAST, &[Rank::Five]);
    table.check_volley(fire(EAST, WEST), 9, 7);
}

#[test]
fn hearts_kill_other_suits_wound_and_either_way_the_man_is_out() {
    let mut table = plan([foot(WEST, 5, (0, 0)), foot(EAST, 12, (15, 0))]).firing();
    let cards = [Suit::Hearts, Suit::Diamonds, Suit::Clubs, Suit::Spades].map(|suit| Card { rank: Rank::King, suit });
    table.roll(&[1; 4]).draw(&cards).give(fire(WEST, EAST));
    let fates: Vec<&str> = table.told(Rule::Casualties)[0].cards.iter().map(|(_, fate)| fate.as_str()).collect();
    assert_eq!(fates, ["killed", "wounded", "wounded", "wounded"]);
    assert_eq!(table.men(EAST), 8);
    assert!(!table.is(EAST, Marker::Leaderless));
}

#[test]
fn an_ace_strikes_the_leader() {
    let mut table = plan([foot(WEST, 5, (0, 0)), foot(EAST, 12, (15, 0))]).start();
    table.shoot(WEST, EAST, &[Rank::Ace, Rank::Ace]);
    assert!(table.is(EAST, Marker::Leaderless));
    assert_eq!(table.men(EAST), 10, "the second ace strikes somebody else");
}

#[test]
fn surplus_hits_are_lost_and_an_empty_unit_is_removed() {
    let mut table = plan([foot(WEST, 12, (0, 0)), foot(EAST, 2, (15, 0)), foot(EAST_2, 2, (17, 0))]).firing();
    table.rest(1).give(fire(WEST, EAST));
    assert_eq!((table.unit(EAST).pose(), table.men(EAST_2)), (None, 2));
    table.end_turn();
    assert!(table.told(Rule::Morale).is_empty());
}

#[test]
fn men_in_two_unnamed_bands_each_need_their_own_score() {
    // One flank is within 10″, and the other is not.
    let bands = r#"[{"range": 10, "hits": [12, 9, 8, 7]}, {"range": 24, "hits": [3, 2, 2, 1]}]"#;
    let plan = plan([foot(WEST, 10, (0, 0)), foot(EAST, 1, (9.5, 5))]).house_rule("weapons.rifle.bands", bands);
    let mut table = plan.firing();
    table.rest(10).give(fire(WEST, EAST));
    let rolls = &table.history_of("fired")[0].rolls;
    let counts = |roll: &adelante_engine::Roll| roll.successes() > 0;
    assert_eq!([rolls.iter().filter(|roll| counts(roll)).count(), rolls.len()], [1, 2], "{}", table.log());
}
