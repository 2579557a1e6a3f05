//! The dice and cards are fair, and the odds worked out for them are exact.

use adelante_engine::chance::{LeftOut, at_least, mean, successes, total, total_without};
use adelante_engine::{Card, Deck, Dice, Stream, Throw};

fn check_close(worked_out: f64, expected: f64) {
    assert!((worked_out - expected).abs() < 1e-12, "{worked_out} is not {expected}");
}

/// Pearson's statistic against an even spread.
fn unevenness(counts: &[u32]) -> f64 {
    let even = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts.iter().map(|count| (f64::from(*count) - even).powi(2) / even).sum()
}

#[test]
fn every_die_is_uniform_on_both_streams() {
    // The limits are chi-squared's 99.9th percentiles.
    for (sides, limit) in [(6, 20.5), (10, 27.9), (20, 43.8)] {
        for stream in [Stream::Open, Stream::Secret] {
            let mut dice = Dice::seeded(1);
            let mut counts = vec![0; usize::from(sides)];
            (0..60_000)
                .for_each(|_| counts[usize::from(dice.throw(Throw::new("", 1, sides).from(stream)).face()) - 1] += 1);
            assert!(unevenness(&counts) < limit, "D{sides}: {counts:?}");
        }
    }
}

#[test]
fn secret_rolls_do_not_shift_the_open_ones() {
    let mut plain = Dice::seeded(7);
    let mut with_secrets = Dice::seeded(7);
    with_secrets.throw(Throw::new("", 1, 6).from(Stream::Secret));
    let twenty = || Throw::new("", 20, 20);
    assert_eq!(plain.throw(twenty()), with_secrets.throw(twenty()));
}

#[test]
fn a_deck_deals_each_card_once_and_then_reshuffles() {
    let mut dice = Dice::seeded(3);
    let mut deck = Deck::default();
    let deals = [(); 2].map(|()| (0..52).map(|_| deck.draw(&mut dice, Stream::Open)).collect::<Vec<_>>());
    assert!(deals.iter().all(|deal| Card::all().all(|card| deal.contains(&card))));
    assert_ne!(deals[0], deals[1]);
}

#[test]
fn totals_of_dice_have_their_textbook_odds() {
    check_close(mean(&total(3, 6)), 21.0 / 2.0);
    check_close(at_least(&total(3, 6), 12), 3.0 / 8.0);
    check_close(at_least(&total(6, 6), 24), 4345.0 / 15552.0);
    check_close(at_least(&successes([1.0 / 6.0; 4]), 1), 671.0 / 1296.0);
}

#[test]
fn leaving_a_die_out_has_its_textbook_odds() {
    check_close(mean(&total_without(3, 6, LeftOut::Highest)), 133.0 / 24.0);
    check_close(mean(&total_without(3, 6, LeftOut::Lowest)), 203.0 / 24.0);
    check_close(mean(&total_without(2, 6, LeftOut::Highest)), 91.0 / 36.0);
    check_close(mean(&total_without(2, 6, LeftOut::Lowest)), 161.0 / 36.0);
    assert_eq!(total_without(1, 6, LeftOut::Lowest).len(), 1);
}
