//! The sum behind a shot: dice for each shooter by range, times every multiplier.

use crate::keyed::keyed_enum;
use crate::santa_anna::charts::{Fire, Weapon, factor};
use crate::santa_anna::fraction::Fraction;
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::{Inches, counted, within};

keyed_enum! {
    /// Something that multiplies a shot's dice, in the order that a sum lists them.
    pub enum With {
        Superior = "superior",
        Average = "average",
        Inferior = "inferior",
        Unfit = "unfit",
        Aimed = "aimed",
        Rested = "rested",
        FirstVolley = "first-volley",
        Enfilade = "enfilade",
        Massed = "massed",
        Roundshot = "roundshot",
        Obscured = "obscured",
        Mounted = "mounted",
        AmmoDepleted = "ammo-depleted",
        Disordered = "disordered",
        Wavering = "wavering",
        Broken = "broken",
        HalfCover = "half-cover",
        FullCover = "full-cover",
        Loopholed = "loopholed",
        OpenOrder = "open-order",
        SkirmishOrder = "skirmish-order",
        Prone = "prone",
        FastTarget = "fast-target",
    }
}

/// One shooter's dice at a range. Limits are inclusive, and only some weapons carry past the last.
fn dice_each(chart: &Fire, weapon: &Weapon, range: Inches) -> Fraction {
    match chart.bands.iter().position(|limit| within(range, *limit)) {
        Some(band) => weapon.dice[band],
        None if weapon.carries_further => weapon.dice[2] * chart.beyond_bands,
        None => Fraction::ZERO,
    }
}

/// Roundshot rolls once for each started block of ranks that it goes through.
pub fn roundshot_rolls(chart: &Fire, ranks: usize) -> usize {
    ranks.div_ceil(chart.ranks_a_roll.into()).max(1)
}

/// The multiplier for a gun that has only `left` of its `full` crew.
pub fn short_crew(chart: &Fire, left: usize, full: usize) -> Option<(Fraction, String)> {
    if !chart.short_crews || left >= full {
        return None;
    }
    let share = Fraction(Fraction::whole(left).0 / Fraction::whole(full).0);
    Some((share, "short crew".into()))
}

/// Drops the multipliers that another excludes.
fn applying(weapon: &Weapon, facts: &[With]) -> Vec<With> {
    let is_roundshot = facts.contains(&With::Roundshot);
    let pierced = |fact: &With| if *fact == With::Loopholed && is_roundshot { With::FullCover } else { *fact };
    let facts: Vec<With> = facts.iter().map(pierced).collect();
    let has = |fact| facts.contains(&fact);
    let is_excluded = |fact: With| match fact {
        With::Rested => !has(With::Aimed) || weapon.gun.is_some(),
        With::Massed => has(With::Enfilade) || is_roundshot,
        With::HalfCover => has(With::FullCover) || has(With::Loopholed),
        With::FullCover => has(With::Loopholed),
        With::OpenOrder => has(With::SkirmishOrder),
        With::Disordered => has(With::Wavering) || has(With::Broken),
        With::Wavering => has(With::Broken),
        _ => false,
    };
    With::ALL.iter().copied().filter(|fact| has(*fact) && !is_excluded(*fact)).collect()
}

/// The pool of shooters who each fire at their own range.
pub fn pool(chart: &Fire, weapon: &Weapon, ranges: impl IntoIterator<Item = Inches>, facts: &[With]) -> Pool {
    let mut groups: Vec<(Fraction, usize)> = Vec::new();
    for each in ranges.into_iter().map(|range| dice_each(chart, weapon, range)) {
        match groups.iter_mut().find(|(dice, _)| *dice == each) {
            Some((_, shooters)) => *shooters += 1,
            None => groups.push((each, 1)),
        }
    }
    let term = |(each, shooters): &(Fraction, usize)| match (weapon.gun, shooters) {
        (Some(_), 1) => format!("{} × {each}", weapon.name),
        _ => format!("{} × {each}", counted(*shooters, &weapon.name)),
    };
    let source = match groups.iter().map(term).collect::<Vec<_>>().as_slice() {
        [] => format!("no {}s", weapon.name),
        [only] => only.clone(),
        terms => format!("({})", terms.join(" + ")),
    };
    let base = Fraction(groups.iter().map(|(each, shooters)| (*each * Fraction::whole(*shooters)).0).sum());
    Pool {
        source,
        base,
        factors: applying(weapon, facts).into_iter().map(|fact| factor(&chart.multipliers, fact.name())).collect(),
    }
}
