//! The printed charts and worked sums, and seeded rolls against what the previews promise.

use crate::table::*;

const RUNS: usize = 300;

#[track_caller]
fn check_fire(facts: &str, dice: u32) {
    assert_eq!(work_out("fire", facts).dice, dice, "{facts}");
}

/// Checks a count of successes against a chance, to within four standard errors.
#[track_caller]
fn check_share(successes: usize, tries: usize, chance: f64) {
    let found = successes as f64 / tries as f64;
    let error = (chance * (1.0 - chance) / tries as f64).sqrt();
    assert!((found - chance).abs() <= 4.0 * error + 1.0 / tries as f64, "found {found}, expected {chance}");
}

#[test]
fn twelve_small_arms_have_their_printed_dice_in_every_band() {
    let chart = [
        ("ad-hoc", [6, 2, 0, 0]),
        ("musket", [12, 4, 3, 0]),
        ("rifle", [12, 12, 6, 3]),
        ("carbine", [12, 3, 2, 0]),
        ("pistol", [6, 0, 0, 0]),
        ("shotgun", [24, 3, 0, 0]),
    ];
    for (weapon, row) in chart {
        for (ranges, dice) in [[0.0, 12.0], [12.1, 48.0], [48.1, 100.0], [100.1, 300.0]].into_iter().zip(row) {
            // A first volley cancels average marksmanship.
            ranges
                .map(|range| format!("weapon={weapon} firers=12 range={range} with=first-volley"))
                .iter()
                .for_each(|facts| check_fire(facts, dice));
        }
    }
}

#[test]
fn guns_have_their_printed_dice_halved_for_roundshot_and_again_past_a_hundred_inches() {
    for (weapon, near, long) in [("4lb", 8, 8), ("6lb", 12, 12), ("8lb", 16, 16), ("12lb", 24, 24), ("18lb", 36, 48)] {
        let bands = [(12.0, near), (12.1, near), (48.0, near), (48.1, long / 2), (100.0, long / 2), (100.1, long / 4)];
        for (range, dice) in bands {
            check_fire(&format!("weapon={weapon} range={range} with=first-volley"), dice);
        }
    }
}

#[test]
fn each_grade_of_marksman_scales_the_dice() {
    for (grade, dice) in [("superior", 128), ("average", 32), ("inferior", 16), ("unfit", 8)] {
        check_fire(&format!("weapon=musket firers=64 range=10 marksmen={grade}"), dice);
    }
}

#[test]
fn every_fire_multiplier_has_its_printed_value_and_like_ones_do_not_stack() {
    let chart = [
        (128, "aimed,rested aimed,first-volley"),
        (64, "aimed first-volley enfilade massed enfilade,massed"),
        (16, "obscured half-cover mounted open-order prone disordered"),
        (8, "full-cover ammo-depleted fast-target skirmish-order wavering"),
        (8, "half-cover,full-cover open-order,skirmish-order disordered,wavering half-cover,prone"),
        (4, "loopholed broken full-cover,loopholed disordered,wavering,broken"),
    ];
    for (dice, cases) in chart {
        cases.split(' ').for_each(|with| check_fire(&format!("weapon=musket firers=64 range=10 with={with}"), dice));
    }
}

#[test]
fn dice_are_rounded_down_once_and_exactly() {
    check_fire("weapon=musket firers=6 range=30 with=first-volley", 2);
    check_fire("weapon=carbine firers=6 range=60 with=first-volley", 1);
    check_fire("weapon=musket firers=5 range=30 marksmen=superior with=aimed", 6);
    check_fire("weapon=18lb range=10 marksmen=superior with=aimed,rested,first-volley,enfilade", 36 * 16);
}

#[test]
fn the_worked_volleys_come_out() {
    let cases = [
        ("weapon=musket firers=18 range=30 with=half-cover", 1, (1, 6)),
        ("weapon=carbine firers=4 range=60", 0, (1, 36)),
        ("weapon=rifle firers=8 range=60 marksmen=superior with=aimed,full-cover", 4, (671, 1296)),
        ("weapon=shotgun firers=12 range=8 with=mounted,prone", 3, (91, 216)),
        ("weapon=shotgun firers=12 range=49 with=mounted,prone", 0, (0, 1)),
    ];
    for (facts, dice, (times, out_of)) in cases {
        check_fire(facts, dice);
        assert_chance(work_out("fire", facts).preview.odds.unwrap().chance, times, out_of);
    }
    let volley = work_out("fire", "weapon=musket firers=20 range=10 with=first-volley");
    assert_chance(volley.preview.distribution.unwrap().mean(), 10, 3);
}

#[test]
fn every_melee_multiplier_applies_after_the_leaders_are_added() {
    let chart = [
        (64, "square horse-on-foot horse-charging,horse-on-foot"),
        (32, "horse-charging"),
        (8, "handicapped disordered uphill against-riders against-half-cover leader-hit unloaded"),
        (4, "flanked fleeing against-full-cover uphill,unloaded"),
    ];
    for (dice, cases) in chart {
        for with in cases.split(' ') {
            let facts = format!("fighters=12 leaders=4 enemy-fighters=1 with={with}");
            assert_eq!(work_out("melee", &facts).dice, dice, "{with}");
        }
    }
}

#[test]
fn twelve_disordered_men_fighting_uphill_have_three_dice_against_two() {
    let theirs = work_out("melee", "fighters=2 enemy-fighters=12 enemy-with=disordered,uphill");
    let ours = work_out("melee", "fighters=12 with=disordered,uphill enemy-fighters=2");
    assert_eq!(ours.dice, 3);
    let [wins, loses] = [ours, theirs].map(|working| working.preview.odds.unwrap().chance);
    assert_chance(wins, 203, 648);
    assert_chance(loses, 725, 3888);
    assert_chance(1.0 - wins - loses, 1945, 3888);
}

#[test]
fn seeded_volleys_hit_as_often_as_shown() {
    let plan = plan([foot(WEST, 8, (-8, 0)), foot(EAST, 8, (0, 0)).red(9)]);
    let shown = plan.start().preview(&fire(WEST, EAST)).unwrap().distribution.unwrap();
    let volley = |seed| {
        let mut table = plan.seeded(seed as u64);
        table.command();
        table.by_chance().give(fire(WEST, EAST));
        table.hits() as usize
    };
    let hits: Vec<usize> = (0..RUNS).map(volley).collect();
    for (count, chance) in shown.chances.iter().enumerate() {
        check_share(hits.iter().filter(|hits| **hits == count).count(), RUNS, *chance);
    }
    check_share(hits.iter().sum(), RUNS * 8, 1.0 / 6.0);
}

#[test]
fn seeded_melees_are_won_as_often_as_shown() {
    let plan = plan([foot(WEST, 11, (-5, 0)), foot(EAST, 3, (0, 0))]);
    let shown = plan.start().preview(&charge(WEST, EAST)).unwrap().odds.unwrap().chance;
    let is_won = |seed: &usize| {
        let mut table = plan.seeded(*seed as u64);
        table.command();
        table.by_chance().fight(charge(WEST, EAST));
        let [ours, theirs] = table.melee_rolls().map(|roll| roll.successes());
        ours > theirs
    };
    check_share((0..RUNS).filter(is_won).count(), RUNS, shown);
}
