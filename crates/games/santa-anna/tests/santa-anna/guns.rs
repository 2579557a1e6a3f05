//! Canister and its spread, and roundshot through ranks.

use crate::table::*;

/// A 12-pounder's first shot from an average crew.
const CANISTER: usize = 24;
const ROUNDSHOT: usize = 12;

/// The line of fire runs along the middle of the table, from 15″ west to 15″ east.
fn battery(frame: Frame) -> Plan {
    plan_in(frame, [gun(WEST, "12lb", (-15, 0)), foot(EAST, 4, (15, 0))])
}

fn skirmisher(name: &str, at: impl Spot) -> TestUnit {
    foot(name, 1, at).led(&[]).formed("skirmish")
}

fn roundshot() -> TestOrder {
    order(WEST, Action::Roundshot).on(EAST)
}

/// Checks how many dice the spread of a round of canister adds.
#[track_caller]
fn check(plan: Plan, spread: usize) {
    let mut table = plan.start();
    table.give(fire(WEST, EAST));
    assert_eq!(table.rolled, CANISTER + spread, "{}", table.log());
}

#[test]
fn three_skirmishers_near_the_line_add_six_dice_and_a_fourth_further_off_adds_none() {
    let places = [("East a", (-5, 3)), ("East b", (0, -3)), ("East c", (5, 3)), ("East d", (0, 5))];
    check(places.into_iter().fold(battery(Frame::PLAIN), |plan, (name, at)| plan.and(skirmisher(name, at))), 6);
}

#[test]
fn the_spread_catches_loose_figures_of_either_side_to_four_inches_each_way() {
    for frame in Frame::all() {
        for (off, spread) in [(4.0, 2), (4.02, 0)] {
            for (name, side) in [(WEST_2, 1.0), (WEST_2, -1.0), (EAST_2, 1.0), (EAST_2, -1.0)] {
                check(battery(frame).and(skirmisher(name, (0, side * (off + HALF_BASE)))), spread);
            }
        }
    }
}

#[test]
fn the_spread_catches_a_lone_leader_but_not_men_in_ranks() {
    check(battery(Frame::PLAIN).and(unit(EAST_2, "leader", (0, 3))), 2);
    check(battery(Frame::PLAIN).and(foot(EAST_2, 2, (0, 3))), 0);
}

#[test]
fn the_spread_catches_the_last_man_of_a_unit() {
    check(battery(Frame::PLAIN).and(foot(EAST_2, 1, (0, 3)).led(&[])), 2);
}

#[test]
fn the_spread_runs_from_the_muzzle_to_the_target_or_the_first_formed_unit() {
    for frame in Frame::all() {
        for (x, spread) in [(-17, 0), (-12, 2), (14, 2), (17, 0)] {
            check(battery(frame).and(skirmisher(WEST_2, (x, 3.5))), spread);
        }
        // A line that lay down does not hide the target.
        for (x, spread) in [(-2, 2), (2, 0)] {
            let screen = foot(EAST_2, 2, (0, 0)).being("prone");
            check(battery(frame).and(screen).and(skirmisher(WEST_2, (x, 3.5))), spread);
        }
    }
}

#[test]
fn a_bystanders_cover_thins_his_spread_dice() {
    check(battery(Frame::PLAIN).and(skirmisher(EAST_2, (0, 3))).patch("Wood", (-1, 2), (1, 4)), 1);
}

#[test]
fn a_six_in_the_spread_fells_a_friend_and_the_preview_warns_of_it() {
    let mut table = battery(Frame::PLAIN).and(skirmisher(WEST_2, (0, 3))).start();
    assert_chance(table.preview(&fire(WEST, EAST)).unwrap().risks[0].chance, 11, 36);
    table.roll(&[1; CANISTER]).roll(&[1, 6]).give(fire(WEST, EAST));
    assert_eq!([WEST_2, EAST].map(|name| table.figures(name)), [0, 5]);
}

#[test]
fn roundshot_has_half_the_dice_and_no_spread() {
    battery(Frame::PLAIN).and(skirmisher(EAST_2, (0, 3))).start().check_shot(roundshot(), ROUNDSHOT);
}

#[test]
fn a_gun_changes_to_roundshot_past_forty_eight_inches_and_halves_again_past_a_hundred() {
    for frame in Frame::all() {
        for (range, dice) in [(48.0, 36), (48.02, 24), (100.0, 24), (100.02, 12)] {
            // The muzzle is 1″ ahead of the gun's middle.
            let units = [gun(WEST, "18lb", (-51, 0)), foot(EAST, 4, (range - 50.0 + HALF_BASE, 0))];
            plan_in(frame, units).start().check_shot(fire(WEST, EAST), dice);
        }
    }
}

#[test]
fn roundshot_rolls_once_for_each_four_formed_ranks_begun() {
    let men = |men| foot(EAST, men, (0, 0)).led(&[]);
    let cases = [
        (men(12).formed("column"), ROUNDSHOT),
        (men(15).formed("column"), ROUNDSHOT * 2),
        (men(21).formed("column"), ROUNDSHOT * 2),
        (men(18), ROUNDSHOT),
        // Along a line its files are the ranks, and the shot is an enfilade too.
        (men(16).facing(90), ROUNDSHOT * 2 * 2),
        (men(18).facing(90), ROUNDSHOT * 2 * 3),
        (men(18).facing(90).formed("open"), ROUNDSHOT * 2 / 2),
    ];
    for frame in Frame::all() {
        for (target, dice) in cases.clone() {
            plan_in(frame, [gun(WEST, "12lb", (-30, 0)), target]).start().check_shot(roundshot(), dice);
        }
    }
}

#[test]
fn roundshot_treats_loopholes_as_full_cover() {
    let plan = battery(Frame::PLAIN).wall_at("Tall", 14.3);
    plan.start().check_shot(fire(WEST, EAST), CANISTER / 8);
    plan.start().check_shot(roundshot(), ROUNDSHOT / 4);
}

#[test]
fn an_aimed_gun_gains_nothing_from_a_wall() {
    let mut table = battery(Frame::PLAIN).wall_at("Short", -13.7).start();
    table.tell(WEST, Action::Aim);
    table.check_shot(fire(WEST, EAST), CANISTER * 2);
}

#[test]
fn a_limbered_gun_must_unlimber_to_fire() {
    let mut table = plan([gun(WEST, "12lb", (-15, 0)).being("limbered"), foot(EAST, 4, (15, 0))]).start();
    assert!(!table.allows(fire(WEST, EAST)));
    table.tell(WEST, Action::Unlimber);
    table.check_shot(fire(WEST, EAST), CANISTER);
}

#[test]
fn a_gun_whose_crew_is_shot_down_falls_to_whoever_touches_it() {
    let mut table = plan([marksmen(WEST, (-10, 0)), gun(EAST, "6lb", (0, 0))]).start();
    table.shoot(WEST, EAST, 5);
    assert!(table.is(EAST, Marker::Crewless) && !table.allows(fire(EAST, WEST)));
    table.give(go(WEST, (-1.6, 0)));
    assert_eq!(table.unit(EAST).side, table.unit(WEST).side, "{}", table.log());
}

/// A 12-pounder whose crew of five has lost so many. Its rating is too high for that to shake it.
fn short_handed(losses: usize, ground: fn(Plan) -> Plan) -> Table {
    let gun = gun(WEST, "12lb", (-15, 0)).red(9);
    let mut table = ground(plan([gun, marksmen(EAST, (15, 0))])).start();
    table.shoot(EAST, WEST, losses);
    table
}

#[test]
fn a_short_crew_fires_its_share_of_the_dice() {
    for (losses, canister, ball) in [(0, 24, 12), (1, 19, 9), (4, 4, 2)] {
        short_handed(losses, |plan| plan).check_shot(fire(WEST, EAST), canister);
        assert_eq!(short_handed(losses, |plan| plan).dice(roundshot()), ball);
        let batter = order(WEST, Action::Batter).at((25, 9));
        assert_eq!(short_handed(losses, |plan| plan.wall_at("Works", 25)).dice(batter), ball);
    }
}
