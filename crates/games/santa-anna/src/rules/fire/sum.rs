//! The sum behind a shot: dice for each shooter by range, times every multiplier.

use adelante_geometry::{Inches, within};
use strum::VariantArray;

use crate::charts::{Factor, Fire, Fraction, Multiplier, Weapon};
use crate::rules::pool::{Pool, Shooters, Source};

/// The pool of shooters who each fire at their own range.
pub fn pool(
    chart: &Fire,
    weapon: &Weapon,
    ranges: impl IntoIterator<Item = Inches>,
    multipliers: &[Multiplier],
) -> Pool {
    let mut groups: Vec<Shooters> = Vec::new();
    for range in ranges {
        let dice_each = dice_each(chart, weapon, range);
        match groups.iter_mut().find(|group| group.dice_each == dice_each) {
            Some(group) => group.count += 1,
            None => groups.push(Shooters { count: 1, dice_each }),
        }
    }
    Pool {
        base: Fraction(groups.iter().map(|group| (group.dice_each * Fraction::whole(group.count)).0).sum()),
        source: Source::Fire { weapon: weapon.name.clone(), is_gun: weapon.gun.is_some(), groups },
        factors: applying(weapon, multipliers).map(|row| Factor::charted(&chart.multipliers, row)).collect(),
    }
}

/// What some multipliers come to together, for dice that are only estimated.
pub fn product(chart: &Fire, weapon: &Weapon, multipliers: &[Multiplier]) -> f64 {
    if multipliers.is_empty() {
        return 1.0;
    }
    applying(weapon, multipliers).map(|row| Factor::charted(&chart.multipliers, row).times.of(1.0)).product()
}

/// Roundshot rolls once for each started block of ranks that it goes through.
pub fn roundshot_rolls(chart: &Fire, ranks: usize) -> usize {
    ranks.div_ceil(chart.ranks_a_roll.into()).max(1)
}

/// The multiplier for a gun that has only `left` of its `full` crew.
pub fn short_crew(chart: &Fire, left: usize, full: usize) -> Option<Factor> {
    if !chart.short_crews || left >= full {
        return None;
    }
    Some(Factor { times: Fraction(Fraction::whole(left).0 / Fraction::whole(full).0), reason: "short-crew" })
}

/// One shooter's dice at a range. Limits are inclusive, and only some weapons carry past the last.
fn dice_each(chart: &Fire, weapon: &Weapon, range: Inches) -> Fraction {
    let [.., at_long_range] = weapon.dice;
    match chart.bands.iter().position(|limit| within(range, *limit)) {
        Some(band) => weapon.dice[band],
        None if weapon.carries_further => at_long_range * chart.beyond_bands,
        None => Fraction::ZERO,
    }
}

/// Drops the multipliers that another excludes. To roundshot, loopholes are only full cover.
fn applying(weapon: &Weapon, multipliers: &[Multiplier]) -> impl Iterator<Item = Multiplier> {
    let is_roundshot = multipliers.contains(&Multiplier::Roundshot);
    let pierced = move |row| if row == Multiplier::Loopholed && is_roundshot { Multiplier::FullCover } else { row };
    let has = move |sought| multipliers.iter().any(|row| pierced(*row) == sought);
    let is_excluded = move |row| match row {
        Multiplier::Rested => !has(Multiplier::Aimed) || weapon.gun.is_some(),
        Multiplier::Massed => has(Multiplier::Enfilade) || is_roundshot,
        Multiplier::HalfCover => has(Multiplier::FullCover) || has(Multiplier::Loopholed),
        Multiplier::FullCover => has(Multiplier::Loopholed),
        Multiplier::OpenOrder => has(Multiplier::SkirmishOrder),
        Multiplier::Disordered => has(Multiplier::Wavering) || has(Multiplier::Broken),
        Multiplier::Wavering => has(Multiplier::Broken),
        _ => false,
    };
    Multiplier::VARIANTS.iter().copied().filter(move |row| has(*row) && !is_excluded(*row))
}
