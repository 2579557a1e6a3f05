//! How many of a unit stand abreast, as a player may choose.

use std::ops::RangeInclusive;

use adelante_engine::Keyed;
use adelante_engine::{Choice, FieldKind, FrontageLimits};
use adelante_geometry::formation::Ranks;

use super::slots::{narrowest_front, ranks, ranks_with};
use crate::components::Formation;
use crate::table::{Body, Table};

/// A line or a screen of skirmishers is at most this many ranks deep.
const MAX_DEPTH: usize = 4;
/// How many may stand abreast. A close line is never thinner than usual, and a square or a mob has no front to choose.
pub fn allowed_files(unit: &Body, formation: Formation, usual: Ranks) -> RangeInclusive<usize> {
    let narrowest = usual.figures.div_ceil(MAX_DEPTH).max(narrowest_front(unit)).min(usual.files);
    match formation {
        Formation::Line => narrowest..=usual.files,
        Formation::Open | Formation::Skirmish => narrowest..=usual.figures.max(usual.files),
        Formation::Column if !unit.is_on_stands => 2..=(usual.files + 1).min(usual.figures).max(usual.files),
        _ => usual.files..=usual.files,
    }
}

/// Adds the choice of front, for troops that have one in any of the formations `allowed`.
pub fn asking_frontage(choice: Choice, table: &Table, unit: &Body, allowed: &[Formation]) -> Choice {
    let mut limits = Vec::new();
    for &formation in allowed.iter().filter(|_| unit.is_body_of_men()) {
        let usual = ranks_with(&table.rules, unit, formation, None);
        let files = allowed_files(unit, formation, usual);
        if files.start() < files.end() && *files.start() < usual.figures {
            limits.push(FrontageLimits {
                formation: formation.key(),
                min: *files.start() as u32,
                max: *files.end() as u32,
                usual: ranks(&table.rules, unit, formation).files as u32,
            });
        }
    }
    if limits.is_empty() { choice } else { choice.asking("abreast", FieldKind::Frontage(limits)) }
}
