//! Cover, hits, and who could fire from where a move ends.

use adelante_engine::words::counted;
use adelante_engine::{Key, Mark, Preview, TerrainKind, WallKind};
use adelante_geometry::min_by_score;

use crate::sight::aim::{Arms, nearest_shots};
use crate::sight::cover::Cover;
use crate::table::{Body, Table};
use crate::wording::{Names, Objection};

/// How many of the nearest enemies a move's preview tries a shot at.
const TARGETS_TRIED: usize = 5;

impl Cover {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "in the open",
            Self::Enfiladed => "enfiladed in the riverbed",
            Self::Rough(TerrainKind::Crops) => "in crops",
            Self::Rough(TerrainKind::Camp) => "among tents",
            Self::Rough(_) => "in rough ground",
            Self::Wood => "in a wood",
            Self::Wall(WallKind::Short) => "behind a short wall",
            Self::Wall(WallKind::Barricade) => "behind a barricade",
            Self::Wall(WallKind::Works) => "behind works",
            Self::Wall(WallKind::Tall) => "behind a tall wall",
            Self::Wall(WallKind::Palisade) => "behind a palisade",
            Self::Wall(WallKind::Rampart | WallKind::StoneRampart) => "on a rampart",
            Self::Hidden(_) => "mostly hidden by a wall",
            Self::Rubble => "in rubble",
            Self::Riverbed => "in the riverbed",
            Self::House => "in a house",
        }
    }
}

/// "no hits", "2 hits".
pub fn hits_scored(hits: usize) -> String {
    if hits == 0 { "no hits".into() } else { counted(hits, "hit") }
}

/// Adds to a move's preview what a unit could fire at from where it ends, and with how many men. `arms` are those that it has there.
pub fn explain_fire<W: Copy>(
    table: &Table,
    names: &Names,
    arrived: &Body,
    arms: &Arms<W>,
    rule: impl Into<Key>,
    preview: &mut Preview,
) {
    if arms.shooters.is_empty() {
        return;
    }
    let shots = nearest_shots(table, arrived, arms, TARGETS_TRIED);
    let Some(&(best, firers)) = min_by_score(&shots, |(_, firers)| -(*firers as f64)) else { return };
    preview.prospects.extend(arms.field_of_fire(&table.ground, arrived, arms.range()));
    for (enemy, firers) in shots.iter().filter(|(_, firers)| *firers > 0) {
        let words = if arrived.is_body_of_men() { format!("{firers} could fire") } else { "Could fire".into() };
        preview.prospects.push(Mark::Tag(enemy.centre(), words));
    }
    if arrived.is_body_of_men() {
        let label =
            if firers == 0 { "Could fire from there".into() } else { format!("Could fire at {}", names.unit(best.id)) };
        preview.line(label, format!("{firers} of {}", arrived.men.len()), rule);
    }
}

/// Why a unit has no target, by what keeps it from firing at the nearest of some enemies.
pub fn why_no_target<'a>(
    names: &Names,
    firer: &Body,
    enemies: impl Iterator<Item = &'a Body>,
    objection: impl Fn(&'a Body) -> Option<Objection>,
) -> String {
    let nearest = min_by_score(enemies.filter(|enemy| enemy.is_present()), |enemy| enemy.gap_to_point(firer.centre()));
    match nearest.and_then(|enemy| Some((names.unit(enemy.id), objection(enemy)?))) {
        Some((enemy, why)) => format!("It has no target. The nearest enemy is {enemy}. {}", why.words(names)),
        None => "It has no enemy on the table to fire at.".into(),
    }
}
