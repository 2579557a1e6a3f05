//! How many of a unit stand abreast: what a player may choose, and what the choice is worth.

use std::ops::RangeInclusive;

use adelante_engine::{FrontageLimits, Key};
use adelante_geometry::formation::Ranks;

use super::aim::{Aim, Arms};
use super::prelude::*;
use super::quarry::Quarry;
use super::slots::{is_on_stands, narrowest_front, ranks, ranks_with};

/// A line or a screen of skirmishers is at most this many ranks deep.
const MAX_DEPTH: usize = 4;
/// How many of the nearest enemies a move's preview takes aim at.
const TARGETS_TRIED: usize = 2;

/// How many a unit has been told to keep abreast, in the formation that it is in.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Frontage(pub u32);

/// How many may stand abreast. A close line is never thinner than usual, and a square or a mob has no front to choose.
pub fn allowed_files(troop: &Body, formation: Formation, usual: Ranks) -> RangeInclusive<usize> {
    let narrowest = usual.figures.div_ceil(MAX_DEPTH).max(narrowest_front(troop)).min(usual.files);
    match formation {
        Formation::Line => narrowest..=usual.files,
        Formation::Open | Formation::Skirmish => narrowest..=usual.figures.max(usual.files),
        Formation::Column if !is_on_stands(troop) => 2..=(usual.files + 1).min(usual.figures).max(usual.files),
        _ => usual.files..=usual.files,
    }
}

/// Adds the choice of front, for troops that have one in any of the formations `allowed`.
pub fn asking_frontage(choice: Choice, table: &Board<impl Mustered>, troop: &Body, allowed: &[Formation]) -> Choice {
    let mut limits = Vec::new();
    for &formation in allowed.iter().filter(|_| troop.is_body_of_men()) {
        let usual = ranks_with(table.drill, troop, formation, None);
        let files = allowed_files(troop, formation, usual);
        if files.start() < files.end() && *files.start() < usual.figures {
            limits.push(FrontageLimits {
                formation: formation.key(),
                min: *files.start() as u32,
                max: *files.end() as u32,
                usual: ranks(table.drill, troop, formation).files as u32,
            });
        }
    }
    if limits.is_empty() { choice } else { choice.asking("Abreast", FieldKind::Frontage(limits)) }
}

/// Adds to a move's preview how many of a unit could fire from where it ends. `arms` are those that it has there.
pub fn explain_fire<W: Copy>(
    table: &Board<impl Mustered>,
    arrived: &Body,
    arms: Arms<W>,
    rule: Key,
    preview: &mut Preview,
) {
    if !arrived.is_body_of_men() || arms.shooters.is_empty() {
        return;
    }
    let in_range = arrived.extent(&table.ground).grown(arms.range());
    let enemies = table.enemies_of(arrived.side).filter(|enemy| in_range.meets(enemy.extent(&table.ground)));
    let mut enemies: Vec<(Inches, &Body)> = enemies.map(|it| (it.gap_to_point(arrived.centre()), &**it)).collect();
    enemies.sort_by(|a, b| a.0.total_cmp(&b.0));

    let firers_at = |enemy: &Body| {
        let Some(quarry) = Quarry::standing(table, enemy) else { return 0 };
        Aim::new(table, arrived, &quarry, arms.clone()).lines().map_or(0, |lines| lines.len())
    };
    let shots = enemies.into_iter().take(TARGETS_TRIED).map(|(_, enemy)| (firers_at(enemy), enemy));
    let of_all = format!("of {}", arrived.men.len());
    match min_by_score(shots, |(firers, _)| -(*firers as f64)) {
        Some((0, _)) => preview.line("Could fire from there", format!("0 {of_all}"), rule),
        Some((firers, enemy)) => {
            preview.line(format!("Could fire at {}", enemy.name), format!("{firers} {of_all}"), rule)
        }
        None => {}
    }
}
