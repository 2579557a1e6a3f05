//! Ratings, officers' bonuses, tests, falling back and rallying.

use adelante_engine::{Event, Happening};

use crate::table::*;

#[test]
fn starting_morale_is_as_printed() {
    // Each row comes with its sum, which is six times its mean.
    let chart = [
        (US, "regular", [2, 3, 3, 3, 4, 4], 19),
        (US, "volunteer", [2, 2, 2, 3, 3, 4], 16),
        (MEX, "elite", [2, 2, 3, 3, 3, 4], 17),
        (MEX, "line", [1, 2, 2, 2, 3, 3], 13),
        (MEX, "militia", [1, 1, 1, 2, 2, 2], 9),
    ];
    for (name, class, row, sum) in chart {
        let rating = |face| plan([stand(name, (0, 0)).class(class).rolling(face)]).start().rating(name);
        let ratings = [1, 2, 3, 4, 5, 6].map(rating);
        assert_eq!((ratings, ratings.iter().sum::<u8>()), (row, sum), "{class}");
    }
}

/// A unit with a rating of 2, the officers near it, and an enemy stand within its charge.
fn led(name: &'static str, ranks: &[&str]) -> (Table, TestOrder) {
    let (enemy, x) = if name == US { (MEX, 4) } else { (US, -4) };
    let officers = (0..).zip(ranks).map(|(place, rank)| unit(&format!("{name} {rank}"), rank, (-x, place * 2)));
    let own = stand(name, (0, 0)).rolling(if name == US { 1 } else { 2 });
    (plan(officers).and(own).and(stand(enemy, (x, 0))).start(), charge(name, enemy))
}

/// The highest face on which that unit passes, after these dice for a bonus.
fn passes_up_to(name: &'static str, ranks: &[&str], bonus_die: &[u8]) -> u8 {
    let passes = |face: &u8| {
        let (mut table, deed) = led(name, ranks);
        table.roll_each(&[bonus_die, &[*face]]).give(deed).is(name, Marker::Charging)
    };
    (1..=6).filter(passes).count() as u8
}

#[test]
fn officers_bonuses_are_as_printed_and_previews_use_a_mexicans_mean() {
    assert_eq!(passes_up_to(US, &[], &[]), 2);
    for (rank, us, [low, high]) in
        [("commanding-general", 3, [2, 3]), ("division-general", 2, [1, 2]), ("brigadier", 1, [0, 1])]
    {
        assert_eq!(passes_up_to(US, &[rank], &[]), 2 + us, "{rank}");
        assert_eq!([1, 3, 4, 6].map(|face| passes_up_to(MEX, &[rank], &[face]) - 2), [low, low, high, high], "{rank}");
        let (mut table, deed) = led(MEX, &[rank]);
        assert_chance(table.preview(&deed).unwrap().odds.unwrap().chance, u32::from(4 + low + high), 12);
    }
}

#[test]
fn only_the_best_bonus_counts_and_a_six_always_fails() {
    assert_eq!(passes_up_to(US, &["brigadier", "division-general"], &[]), 4);
    let units = [stand(US, (0, 0)), unit(US_2, "commanding-general", (-3, 0)), stand(MEX, (4, 0))];
    let mut table = plan(units).start();
    assert_chance(table.preview(&charge(US, MEX)).unwrap().odds.unwrap().chance, 5, 6);
    assert!(table.roll(&[6]).give(charge(US, MEX)).is(US, Marker::StaysPut));
}

#[test]
fn a_mexican_bonus_is_rolled_at_first_use_and_kept() {
    let mut table = plan([foot(US, (0, 0)), foot(MEX, (6, 0)), unit(MEX_2, "division-general", (9, 0))]).start();
    assert!(table.shoot(fire(US, MEX)).rolls(Rule::Officers).is_empty(), "nobody was hit");
    assert_eq!(table.roll(&[6, 1, 1, 1, 4]).shoot(fire(US, MEX)).rolls(Rule::Officers).len(), 1);
    assert!(table.roll(&[6, 1, 1, 1, 5]).shoot(fire(US, MEX)).rolls(Rule::Officers).is_empty());
    assert_eq!(table.rolls(Rule::Tests)[0].successes(), 1, "5 passes on 3 + 2");
}

/// One hit of four dice, and a failed test.
const SHAKEN: [u8; 5] = [6, 1, 1, 1, 6];

#[test]
fn a_unit_tests_once_a_phase_and_falls_back_a_move_from_whoever_hit_it_most() {
    for frame in Frame::all() {
        let mut table = plan_in(frame, [gun(US, (-20, 0)), gun(US_2, (0, -20)).facing(90), foot(MEX, (0, 0))]).start();
        table.give(fire(US, MEX)).roll(&[6, 6, 6, 1, 6]).shoot(fire(US_2, MEX));
        assert_eq!((table.rolls(Rule::Tests).len(), table.rating(MEX), table.men(MEX)), (1, 2, 9));
        assert_inches(table.went(MEX), 6);
        assert!(table.at(MEX).x > 5.9, "{}", table.log());
    }
}

#[test]
fn one_casualty_never_removes_a_unit_however_its_tests_fall() {
    let units = [foot(MEX, (6, 0)), stand(MEX, (6, 0)), gun(MEX, (7, 0)), unit(MEX, "cavalry", (6, 0))];
    for militia in units {
        let mut table = plan([foot(US, (0, 0)), militia.class("militia").rolling(1)]).start();
        let full_strength = table.men(MEX);
        table.roll_each(&[&SHAKEN, &[6]]).shoot(fire(US, MEX));
        for _ in 0..4 {
            assert!(table.roll(&[6]).end_turn().is(MEX, Marker::FallingBack), "{}", table.log());
        }
        assert_eq!((table.men(MEX), table.rating(MEX)), (full_strength - 1, 1));
        assert!(!table.roll(&[1]).end_turn().is(MEX, Marker::FallingBack), "it can still be rallied");
    }
}

#[test]
fn a_failed_rally_near_the_enemy_costs_another_move_and_rating_only_by_a_house_rule() {
    let field = plan([foot(US, (0, 0)), foot(MEX, (6, 0))]);
    let mut table = field.start();
    table.roll_each(&[&SHAKEN, &[2]]).shoot(fire(US, MEX));
    assert!(
        !table.is(MEX, Marker::FallingBack) && table.rating(MEX) == 2,
        "it rallied, but the point is gone for good"
    );

    let mut table = field.start();
    table.roll_each(&[&SHAKEN, &[3]]).shoot(fire(US, MEX));
    assert_eq!((table.moves(MEX).len(), table.rating(MEX), table.is(MEX, Marker::FallingBack)), (2, 2, true));
    assert!(!table.allows(go(MEX, (0, 0))) && !table.is(MEX, Marker::StaysPut));

    let mut table = field.house_rule("morale.failed_rally_costs", "1").start();
    assert_eq!(table.roll_each(&[&SHAKEN, &[3]]).shoot(fire(US, MEX)).rating(MEX), 1);
}

#[test]
fn clear_of_the_enemy_a_unit_adds_two_to_rally_and_runs_no_further() {
    for (face, rallies) in [(4, true), (5, false)] {
        let mut table = plan([gun(US, (-20, 0)), foot(MEX, (0, 0))]).start();
        table.roll(&[6, 1, 6, face]).shoot(fire(US, MEX));
        assert_eq!(table.is(MEX, Marker::FallingBack), !rallies, "{}", table.log());
        assert_eq!((table.moves(MEX).len(), table.rating(MEX)), (1, 2));
    }
}

#[test]
fn a_unit_that_is_falling_back_and_fails_for_new_casualties_falls_back_again() {
    let mut table = plan([gun(US, (0, 0)), stand(US_2, (3, 4)).armed("rifle"), foot(MEX, (7, 0))]).start();
    table.roll(&SHAKEN).give(fire(US, MEX));
    assert!(table.is(MEX, Marker::FallingBack));
    table.roll(&[6, 3]).shoot(fire(US_2, MEX));
    assert!(!table.is_lost(MEX), "{}", table.log());
    assert_eq!((table.moves(MEX).len(), table.rating(MEX)), (1, 1));
}

#[test]
fn a_unit_routs_on_a_failed_test_once_it_has_lost_the_share_that_its_rating_allows() {
    const DICE: usize = 12;
    // A sixth, a third, two thirds and three quarters of twelve men.
    for (rating, worn_at) in [(1, 2), (2, 4), (3, 8), (4, 9)] {
        let field = plan([foot(US, (0, 0)), foot(MEX, (6, 0))])
            .house_rule("fire.dice_a_stand", "3")
            .house_rule("mexican.classes.line.ratings.5", &rating.to_string());
        for (hits, test, routs) in [(worn_at - 1, 6, false), (worn_at, 1, false), (worn_at, 6, true)] {
            let mut volley = vec![6; hits];
            volley.resize(DICE, 1);
            let mut table = field.start();
            table.roll_each(&[&volley, &[test]]).shoot(fire(US, MEX));
            assert_eq!(table.is_lost(MEX), routs, "{}", table.log());
            let men_left = 12 - hits as u32;
            let is_all_that_are_left =
                |rout: &Event| matches!(rout.happening, Happening::Lost { figures, .. } if figures == men_left);
            assert_eq!(table.event("routed").is_some_and(is_all_that_are_left), routs);
        }
    }
}

#[test]
fn a_worn_unit_routs_if_it_fails_to_rally_even_clear_of_the_enemy() {
    let field = plan([gun(US, (-20, 0)), foot(MEX, (0, 0)).rolling(2)]).house_rule("fire.shot_dice", "4");
    let mut table = field.start();
    // Three men are not enough to wear it at a rating of 2, but falling back leaves it a rating of 1.
    table.roll(&[6, 6, 6, 1, 6, 6]).shoot(fire(US, MEX));
    assert!(table.moves(MEX).len() == 1 && table.is_lost(MEX), "{}", table.log());
}

#[test]
fn a_unit_that_runs_from_every_charge_sheds_stragglers_until_it_routs() {
    let mut table = plan([unit(US, "cavalry", (0, 0)), foot(MEX, (5, 0)).rolling(2)]).start();
    // The first flight takes its rating from 2 to 1, and each later one takes a man.
    for men_left in (10..=12).rev() {
        table.roll(&[1, 6]).give(charge(US, MEX));
        assert_eq!((table.men(MEX), table.is_lost(MEX)), (men_left, false), "{}", table.log());
        assert!(!table.end_turn().is(MEX, Marker::FallingBack));
        assert_eq!(table.is(MEX, Marker::Worn), men_left == 10);
    }
    assert!(table.roll(&[1, 6]).give(charge(US, MEX)).is_lost(MEX));
}

#[test]
fn a_square_falls_back_in_line_and_a_mexican_gun_after_it_has_fired() {
    let mut table = plan([foot(US, (0, 0)), foot(MEX, (6, 0)).formed("square")]).start();
    assert!(!table.roll(&SHAKEN).shoot(fire(US, MEX)).is(MEX, Marker::Square));
    assert_inches(table.went(MEX), 6);

    let mut table = plan([gun(US, (0, 0)), gun(MEX, (9, 0))]).start();
    table.give(fire(US, MEX)).roll(&[6, 1, 1, 1, 1, 1, 1, 1, 6]).shoot(fire(MEX, US));
    assert_eq!(table.rolls(Rule::Fire).len(), 2);
    assert_inches(table.went(MEX), 2);
}

#[test]
fn a_retreat_halts_at_every_edge_and_corner() {
    for bearing in (0..8).map(|eighth| f64::from(eighth) * 45.0) {
        let out = polar(1.0, bearing);
        let at = out / out.abs().max_element() * 96.5;
        // The reserves have the two northern corners.
        let at = if at.y > 90.0 && at.x.abs() > 90.0 { at.with_x(at.x * 0.9) } else { at };
        let units = [foot(US, at - out * 6.0).facing(bearing), foot(MEX, at).facing(bearing + 180.0)];
        let mut table = plan(units).house_rule("morale.panic_within", "0").start();
        table.roll_each(&[&SHAKEN, &[6]]).shoot(fire(US, MEX));
        assert!(table.is(MEX, Marker::FallingBack) && (out.x < -0.1 || table.moves(MEX)[0] < 6.0), "{}", table.log());
    }
}

#[test]
fn a_retreat_passes_friends_swerves_round_mountains_and_stays_put_when_walled_in() {
    let field = || plan([foot(US, (0, 0)), foot(MEX, (6, 0))]);
    let after = |plan: Plan| {
        let mut table = plan.start();
        table.roll(&SHAKEN).shoot(fire(US, MEX));
        (table.at(MEX), table.rating(MEX))
    };
    assert!(after(field().and(foot(MEX_2, (12, 0)))).0.x > 12.7);
    assert!(after(field().patch("Mountains", (9, -2), (20, 2))).0.y.abs() > 2.0);
    let island = plan([foot(US, (0, 0)), stand(MEX, (6, 0))]).patch("Pond", (7, -20), (20, 20));
    let island = island.patch("Pond", (3, -20), (5, 20)).patch("Pond", (3, 1), (20, 20));
    assert_eq!(after(island.patch("Pond", (3, -20), (20, -1))), ((6, 0).point(), 2));
}

#[test]
fn a_rating_that_the_scenario_sets_is_not_rolled_for() {
    let table = plan([foot(US, (0, 0)).with_ron("rating", 1), foot(MEX, (30, 0)).with_ron("rating", 4)]).start();
    assert_eq!([table.rating(US), table.rating(MEX)], [1, 4]);
}

#[test]
fn a_unit_in_cover_adds_one_to_bear_its_losses_but_not_to_charge() {
    let field = plan([foot(US, (0, 0)), foot(MEX, (6, 0)).rolling(2)]);
    let in_a_wood = field.clone().patch("Wood", (5, -9), (12, 9));
    for (field, highest_pass) in [(&field, 2), (&in_a_wood, 3)] {
        for (face, falls_back) in [(highest_pass, false), (highest_pass + 1, true)] {
            let mut table = field.start();
            table.roll(&[6, 1, 1, 1, face]).shoot(fire(US, MEX));
            assert_eq!(table.happened("failed-morale"), falls_back, "{}", table.log());
        }
    }
    let near = plan([foot(US, (3, 0)), foot(MEX, (6, 0)).rolling(2)]).patch("Wood", (5, -9), (12, 9));
    assert!(!near.start().roll(&[3]).give(charge(MEX, US)).is(MEX, Marker::Charging));
}
