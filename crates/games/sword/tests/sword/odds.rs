//! Seeded resolutions agree with the odds that the preview showed.

use crate::table::*;

const RUNS: u64 = 400;

/// Checks a count of successes against a chance, to within four standard errors.
#[track_caller]
fn check(successes: usize, tries: u64, chance: f64) {
    let found = successes as f64 / tries as f64;
    let error = (chance * (1.0 - chance) / tries as f64).sqrt();
    assert!((found - chance).abs() <= 4.0 * error + 1.0 / tries as f64, "found {found}, expected {chance}");
}

fn runs(plan: &Plan) -> impl Iterator<Item = Table> + use<> {
    let plan = plan.clone().reserves(1);
    (0..RUNS).map(move |seed| plan.seeded(seed))
}

#[test]
fn a_volley_of_rifles_and_a_pistol_hits_as_often_as_shown() {
    let plan = plan([foot(WEST, 12, (-6, 0)), foot(EAST, 12, (0.6, 0))]).wall("Short", &[(0, -4), (0, 4)]);
    let shown = plan.firing().preview(&fire(WEST, EAST)).unwrap().distribution.unwrap();
    let volley = |mut table: Table| {
        table.fire_phase();
        table.by_chance().give(fire(WEST, EAST));
        table.hits()
    };
    let hits: Vec<u32> = runs(&plan).map(volley).collect();
    for (count, chance) in (0..).zip(&shown.chances) {
        check(hits.iter().filter(|hits| **hits == count).count(), RUNS, *chance);
    }
    // Eleven rifles on 3 and two pistol shots on 4.
    assert_chance(shown.mean(), 41, 20);
    check(hits.iter().sum::<u32>() as usize, RUNS * 13, shown.mean() / 13.0);
}

#[test]
fn a_move_over_mixed_ground_arrives_as_often_as_shown() {
    let plan = plan([foot(WEST, 6, (0, 0)).class("green").formed("column")]).patch("Rough", (2, -35), (4, 35)).patch(
        "Dune",
        (5, -35),
        (9, 35),
    );
    let arrives = |mut table: Table| {
        table.by_chance().give(go(WEST, (7, 0)));
        table.at(WEST).x > 6.999
    };
    let chance = plan.start().chance(go(WEST, (7, 0)));
    assert!((0.3..0.7).contains(&chance));
    check(runs(&plan).map(arrives).filter(|arrived| *arrived).count(), RUNS, chance);
}

#[test]
fn a_charge_reaches_and_wins_as_often_as_shown() {
    let plan = plan([foot(WEST, 12, (0, 0)), foot(EAST, 6, (9, 0))]);
    let preview = plan.start().preview(&charge(WEST, EAST)).unwrap();
    let mut reached = 0;
    let mut won = 0;
    for mut table in runs(&plan) {
        table.by_chance().give(charge(WEST, EAST));
        if table.is(WEST, Marker::Charging) {
            table.by_chance().end_turn();
            reached += 1;
            won += usize::from(table.did(WEST, "won-melee") || table.did(EAST, "would-not-stand"));
        }
    }
    check(reached, RUNS, preview.odds.unwrap().chance);
    check(won, reached as u64, preview.outlook.unwrap());
}

#[test]
fn a_hit_destroys_a_car_with_an_ace_as_often_as_a_full_deck_would() {
    for (bearing, chance) in [(180.0, 1.0 / 13.0), (90.0, 33.0 / 221.0), (0.0, 1201.0 / 5525.0)] {
        let gun = unit(WEST, "field-gun", polar(15.0, bearing)).facing(bearing + 180.0);
        let draws_an_ace = |mut table: Table| {
            table.fire_phase();
            table.roll(&[1]).by_chance().give(fire(WEST, EAST));
            table.told(Rule::Damage)[0].cards.iter().any(|(card, _)| card.rank == Rank::Ace)
        };
        let aces = runs(&plan([gun, unit(EAST, "armoured-car", (0, 0))])).map(draws_an_ace).filter(|ace| *ace);
        check(aces.count(), RUNS, chance);
    }
}
