//! The odds of dice, worked out rather than sampled. A list gives the chance of 0, 1, 2 and so on.

/// The chances of each total of two independent results.
pub fn added(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut totals = vec![0.0; (first.len() + second.len()).saturating_sub(1)];
    for (a, p) in first.iter().enumerate() {
        for (b, q) in second.iter().enumerate() {
            totals[a + b] += p * q;
        }
    }
    totals
}

/// The chances of each number of successes, given the chance of every try.
pub fn successes(tries: impl IntoIterator<Item = f64>) -> Vec<f64> {
    tries.into_iter().fold(vec![1.0], |so_far, chance| added(&so_far, &[1.0 - chance, chance]))
}

/// The chances of each number of sixes on `count` D6. Worked outwards from the likeliest, so that great pools do not underflow.
pub fn sixes(count: usize) -> Vec<f64> {
    let mut weights = vec![1.0; count + 1];
    let likeliest = (count + 1) / 6;
    let step_up = |from: usize| (count - from) as f64 / (5 * (from + 1)) as f64;
    (likeliest..count).for_each(|from| weights[from + 1] = weights[from] * step_up(from));
    (0..likeliest).rev().for_each(|to| weights[to] = weights[to + 1] / step_up(to));
    let whole: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / whole).collect()
}

/// The chances of each total of `count` dice.
pub fn total(count: usize, sides: u8) -> Vec<f64> {
    total_between(count, sides, 1, sides)
}

/// The chances of each total with every die from `low` to `high`. They add up to less than one.
fn total_between(count: usize, sides: u8, low: u8, high: u8) -> Vec<f64> {
    let die: Vec<f64> = (0..=sides).map(|face| f64::from((low..=high).contains(&face)) / f64::from(sides)).collect();
    (0..count).fold(vec![1.0], |so_far, _| added(&so_far, &die))
}

/// Which die of a roll is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum LeftOut {
    /// The highest.
    Highest,
    /// The lowest.
    Lowest,
}

/// The chances of each total of `count` dice with one of them left out.
pub fn total_without(count: usize, sides: u8, left_out: LeftOut) -> Vec<f64> {
    let mut totals = vec![0.0; count.saturating_sub(1) * usize::from(sides) + 1];
    for extreme in 1..=sides {
        // Rolls that reach no further than this face, less those that stop short of it.
        let (up_to, short_of) = match left_out {
            LeftOut::Highest => ((1, extreme), (1, extreme - 1)),
            LeftOut::Lowest => ((extreme, sides), (extreme + 1, sides)),
        };
        let [up_to, short_of] = [up_to, short_of].map(|(low, high)| total_between(count, sides, low, high));
        for (total, (all, fewer)) in totals.iter_mut().zip(up_to.iter().zip(&short_of).skip(extreme.into())) {
            *total += all - fewer;
        }
    }
    totals
}

/// The chance of `least` or more.
pub fn at_least(chances: &[f64], least: usize) -> f64 {
    chances.iter().skip(least).sum::<f64>().clamp(0.0, 1.0)
}

/// The mean result.
pub fn mean(chances: &[f64]) -> f64 {
    chances.iter().enumerate().map(|(result, chance)| result as f64 * chance).sum()
}

/// Where a true rate of winning lies, with 95% confidence. It is Wilson's score interval, which
/// stays honest for few games and for rates near 0 or 1.
pub fn wilson(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let wins = wins as f64;
    let games = games as f64;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {

    #[test]
    fn the_interval_is_wilsons() {
        let cases = [
            (81, 263, [0.2553, 0.3662]),
            (15, 148, [0.0624, 0.1605]),
            (0, 20, [0.0, 0.1611]),
            (1, 29, [0.0061, 0.1718]),
        ];
        for (wins, games, expected) in cases {
            assert_eq!(super::wilson(wins, games).map(|limit| (limit * 1e4).round() / 1e4), expected);
        }
    }
}
