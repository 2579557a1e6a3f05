//! What the rule sets' tables for `adelante odds` share.

use adelante_engine::odds::OddsKey;
use adelante_engine::words::percent;
use adelante_engine::{Key, Odds, Preview};

pub fn key(name: &'static str, about: impl Into<String>) -> OddsKey {
    OddsKey { name, about: about.into() }
}

/// Adds the chances of a contest between the asker and his enemy.
pub fn explain_contest([wins, ties, loses]: [f64; 3], rule: impl Into<Key> + Clone, preview: &mut Preview) {
    for (result, chance) in [("You win", wins), ("A tie", ties), ("You lose", loses)] {
        preview.line(result, percent(chance), rule.clone());
    }
    preview.odds = Some(Odds::new("You win", wins));
}
