//! A pool of dice, as the sum that a player would do.

use adelante_engine::Roll;

use super::prelude::*;
use crate::rules::pool::{Pool, Rolled, Shooters, Source};

/// "20 muskets × 1 × ½ average × 2 first volley".
pub fn sum(pool: &Pool) -> String {
    source(pool) + &factors(pool)
}

pub fn source(pool: &Pool) -> String {
    match &pool.source {
        Source::Fire { weapon, is_gun, groups } => {
            let term = |Shooters { count, dice_each }: &Shooters| {
                if *is_gun && *count == 1 {
                    format!("{weapon} × {dice_each}")
                } else {
                    format!("{} × {dice_each}", counted(*count, weapon))
                }
            };
            match groups.as_slice() {
                [] => format!("no {weapon}s"),
                [only] => term(only),
                groups => format!("({})", groups.iter().map(term).collect::<Vec<_>>().join(" + ")),
            }
        }
        Source::Spread => format!("{} spread dice", pool.base),
        Source::Melee { fighters, ratings } => {
            let fighters = counted(*fighters, "fighter");
            match ratings {
                0 => fighters,
                _ if pool.factors.is_empty() => format!("{fighters} + {ratings} for leaders"),
                _ => format!("({fighters} + {ratings} for leaders)"),
            }
        }
    }
}

/// " × ½ average × 2 first volley".
pub fn factors(pool: &Pool) -> String {
    pool.factors.iter().map(|factor| format!(" × {} {}", factor.times, factor.reason.replace('-', " "))).collect()
}

/// What the sum comes to: "= 20 dice", "= 1½, so 1 die".
pub fn result(pool: &Pool) -> String {
    let dice = if pool.dice() == 1 { "1 die".into() } else { format!("{} dice", pool.dice()) };
    match pool.total() {
        _ if pool.is_empty() => "= no dice".into(),
        total if pool.needs_double_six() => format!("= {total}: double six"),
        total if total.0.is_integer() => format!("= {dice}"),
        total => format!("= {total}, so {dice}"),
    }
}

/// Adds a shot's sum to a preview.
pub fn explain_pool(pool: &Pool, preview: &mut Preview) {
    preview.line(sum(pool), result(pool), Rule::Multipliers);
}

/// A roll as the log shows it, under its sum.
pub fn labelled(label: String, rolled: &Rolled) -> Roll {
    Roll { label, ..rolled.roll.clone() }
}
