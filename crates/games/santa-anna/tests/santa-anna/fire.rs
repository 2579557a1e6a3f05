//! Small arms on the table: bands, multipliers as the ground and the troops give them, aiming and reloading.

use crate::table::*;

/// Checks the west unit's volley at the east one.
#[track_caller]
fn check(plan: Plan, dice: usize) {
    plan.start().check_shot(fire(WEST, EAST), dice);
}

/// Forty dice, before the target has any say.
fn firer() -> TestUnit {
    marksmen(WEST, (-20, 0))
}

fn target() -> TestUnit {
    foot(EAST, 9, (0, 0))
}

#[test]
fn a_first_volley_of_twenty_muskets_reads_as_the_sum_that_a_player_would_do() {
    let mut table = plan([foot(WEST, 20, (-10, 0)), foot(EAST, 20, (0, 0))]).start();
    let lines = table.preview(&fire(WEST, EAST)).unwrap().lines;
    let sum = "20 muskets × 1 × ½ average × 2 first volley = 20 dice";
    assert!(lines.iter().any(|line| format!("{} {}", line.label, line.value) == sum), "{lines:?}");
    table.roll(&[6, 5, 4, 3, 2, 1, 6]).give(fire(WEST, EAST));
    assert_eq!((table.hits(), table.figures(EAST)), (2, 19));
}

#[test]
fn each_band_includes_its_limit_between_base_edges() {
    let cases = [
        ("musket", 12.0, Some(4)),
        ("musket", 12.02, Some(1)),
        ("pistol", 12.0, Some(2)),
        ("pistol", 12.02, None),
        ("rifle", 48.0, Some(4)),
        ("rifle", 48.02, Some(2)),
        ("shotgun", 48.0, Some(1)),
        ("shotgun", 48.02, None),
        ("rifle", 100.0, Some(2)),
        ("rifle", 100.02, Some(1)),
        ("musket", 100.0, Some(1)),
        ("musket", 100.02, None),
    ];
    for frame in Frame::all() {
        for (weapon, range, dice) in cases {
            let x = range / 2.0 + HALF_BASE;
            let plan = plan_in(frame, [sniper(WEST, weapon, (-x, 0)), foot(EAST, 4, (x, 0))]);
            match dice {
                Some(dice) => check(plan, dice),
                None => assert!(!plan.start().allows(fire(WEST, EAST)), "{weapon} at {range} in {frame:?}"),
            }
        }
    }
}

#[test]
fn each_man_fires_in_his_own_band() {
    // The front rank of five is at 11½″, and the four men behind it are at 12.3″.
    let firers = foot(WEST, 9, (-12.25, 0)).being("superior-marksmen");
    check(plan([firers, target()]), (5 * 3 + 4) * 4 / 3);
}

#[test]
fn a_shot_worth_less_than_a_die_needs_a_double_six() {
    for (faces, hits) in [([6, 6], 1), ([6, 5], 0), ([1, 6], 0)] {
        let mut table = plan([foot(WEST, 4, (-60, 0)).armed("carbine"), target()]).start();
        assert_chance(table.preview(&fire(WEST, EAST)).unwrap().odds.unwrap().chance, 1, 36);
        table.roll(&faces).give(fire(WEST, EAST));
        assert_eq!(table.hits(), hits);
    }
}

#[test]
fn enfilade_doubles_within_fifteen_degrees_of_either_end_of_the_ranks() {
    for frame in Frame::all() {
        for (off, dice) in [(0.0, 8), (14.3, 8), (-14.3, 8), (15.3, 4), (-15.3, 4), (90.0, 4), (-90.0, 4)] {
            for bearing in [off, 180.0 + off] {
                let firer = sniper(WEST, "rifle", polar(40.0, bearing)).facing(bearing + 180.0);
                check(plan_in(frame, [firer, foot(EAST, 3, (0, 0)).led(&[]).facing(90)]), dice);
            }
        }
    }
}

#[test]
fn a_target_more_than_four_ranks_deep_doubles_the_dice_once() {
    let column = |men| foot(EAST, men, (0, 0)).led(&[]).formed("column");
    check(plan([firer(), column(12)]), 40);
    check(plan([firer(), column(13)]), 80);
    check(plan([firer(), column(15).facing(90)]), 80);
}

#[test]
fn a_loose_or_prone_target_is_harder_to_hit() {
    check(plan([firer(), target()]), 40);
    check(plan([firer(), target().formed("open")]), 20);
    check(plan([firer(), target().formed("skirmish")]), 10);
    check(plan([firer(), target().being("prone")]), 20);
    check(plan([firer(), target().formed("skirmish").being("prone")]), 5);
}

#[test]
fn cover_counts_only_against_fire_that_crosses_it() {
    for (kind, dice) in [("Short", 20), ("Barricade", 20), ("Works", 10), ("Rampart", 10), ("Tall", 5)] {
        check(plan([firer(), target()]).wall_at(kind, -0.7), dice);
        check(plan([marksmen(WEST, (20, 0)).facing(180), target()]).wall_at(kind, -0.7), 40);
    }
    check(plan([firer(), target()]).house((0, 0)), 10);
}

#[test]
fn the_firers_own_state_scales_his_dice() {
    let rifles = || foot(WEST, 16, (-20, 0)).armed("rifle");
    check(plan([rifles(), target()]), 16);
    check(plan([rifles().being("inferior-marksmen"), target()]), 8);
    check(plan([rifles().being("unfit-marksmen"), target()]), 4);
    check(plan([rifles().being("ammo-depleted"), target()]), 4);
    check(plan([horse(WEST, 16, (-20, 0)).armed("rifle"), target()]), 8);
}

#[test]
fn darkness_and_smoke_halve_the_dice_once() {
    let clear = || plan([firer(), target()]);
    check(clear().area("smoke", (0, 0)), 20);
    check(clear().house_rule("fire.dark_turns", "1"), 20);
    check(clear().house_rule("fire.dark_turns", "1").area("smoke", (0, 0)), 20);
    let mut table = clear().house_rule("fire.dark_turns", "1").start();
    table.next_turn();
    table.check_shot(fire(WEST, EAST), 40);
}

#[test]
fn aiming_costs_a_point_and_doubles_one_shot_or_quadruples_it_from_a_wall() {
    let open = plan([firer(), target()]);
    for (plan, dice) in [(open.clone(), 80), (open.wall_at("Short", -19.3), 160)] {
        let mut table = plan.start();
        assert_eq!(table.dice(fire(WEST, EAST)), 40);
        table.tell(WEST, Action::Aim);
        assert_eq!(table.points(WEST), 4);
        table.check_shot(fire(WEST, EAST), dice);
        table.tell(WEST, Action::Reload);
        table.check_shot(fire(WEST, EAST), 20);
    }
}

#[test]
fn moving_spoils_the_aim() {
    let mut table = plan([firer(), target()]).start();
    table.tell(WEST, Action::Aim);
    table.give(go(WEST, (-19, 0)));
    table.check_shot(fire(WEST, EAST), 40);
}

#[test]
fn a_unit_reloads_between_shots_and_fires_at_most_twice_a_turn() {
    let mut table = plan([firer().red(9), target()]).start();
    for dice in [40, 20] {
        table.check_shot(fire(WEST, EAST), dice);
        assert!(!table.allows(fire(WEST, EAST)));
        table.tell(WEST, Action::Reload);
    }
    assert_eq!(table.points(WEST), 6);
    assert!(!table.allows(fire(WEST, EAST)));
    table.next_turn();
    table.check_shot(fire(WEST, EAST), 20);
}

#[test]
fn prone_men_fire_but_must_stand_to_reload() {
    let mut table = plan([firer().being("prone"), target()]).start();
    table.check_shot(fire(WEST, EAST), 40);
    assert!(!table.allows(order(WEST, Action::Reload)));
    table.tell(WEST, Action::StandUp);
    assert!(table.allows(order(WEST, Action::Reload)));
}

#[test]
fn a_target_that_has_come_more_than_thirty_six_inches_quarters_the_dice() {
    for (distance, dice) in [(36.0, 40), (36.1, 10)] {
        let mut table = plan([firer(), horse(EAST, 9, (40, 0))]).start();
        table.give(go(EAST, (40.0 - distance, 0)));
        assert_eq!(table.dice(fire(WEST, EAST)), dice);
        table.next_turn();
        table.check_shot(fire(WEST, EAST), 40);
    }
}

#[test]
fn a_fast_charger_gets_no_such_benefit_against_the_unit_that_it_reaches() {
    let mut table = plan([firer(), horse(EAST, 9, (25, 0))]).start();
    table.give(charge(EAST, WEST));
    assert!(table.went(EAST) > 36.0);
    assert_eq!(table.dice(order(WEST, Action::FireAtCharger)), 40);
}

#[test]
fn disorder_halves_fire_and_wavering_quarters_it() {
    for (hits, dice) in [(2, 17 * 4), (3, 16 * 4 / 2), (5, 14 * 4 / 4)] {
        let shaken = foot(WEST, 19, (0, 0)).armed("rifle").being("superior-marksmen");
        let mut table = plan([shaken, marksmen(EAST, (20, 0))]).start();
        table.shoot(EAST, WEST, hits);
        table.check_shot(fire(WEST, EAST), dice);
    }
}

#[test]
fn disordered_men_fire_only_at_an_attacker_in_medium_range_or_an_enemy_close_by() {
    for (attacker, other, may_fire) in [(47.0, 11.0, [true, true]), (50.0, 14.0, [false, false])] {
        let bystander = foot(EAST_2, 4, (other, 6)).formed("open");
        let mut table = plan([foot(WEST, 19, (0, 0)), marksmen(EAST, (attacker, 0)), bystander]).start();
        assert!(table.allows(fire(WEST, EAST)) && table.allows(fire(WEST, EAST_2)));
        table.shoot(EAST, WEST, 3);
        assert_eq!([EAST, EAST_2].map(|target| table.allows(fire(WEST, target))), may_fire);
    }
}

#[test]
fn broken_men_fire_only_at_a_charger_with_an_eighth_and_routed_men_never() {
    for (class, may_reply) in [("elite", true), ("poor", false)] {
        let shaken = foot(WEST, 24, (0, 0)).armed("rifle").being("superior-marksmen").class(class);
        let mut table = plan([shaken, marksmen(EAST, (40, 0)), horse(EAST_2, 5, (-60, 0)).facing(0).red(9)]).start();
        table.shoot(EAST, WEST, 8);
        assert!(!table.allows(fire(WEST, EAST)) && !table.allows(fire(WEST, EAST_2)));
        table.give(charge(EAST_2, WEST));
        assert_eq!(table.is_asked(Action::FireAtCharger), may_reply, "{}", table.log());
        if may_reply {
            assert_eq!(table.dice(order(WEST, Action::FireAtCharger)), 16 * 4 / 8);
        }
    }
}
