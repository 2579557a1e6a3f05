//! Cover, hits, and who could fire from where a move ends.

use adelante_engine::words::counted;
use adelante_engine::{Key, Preview, TerrainKind, WallKind};

use crate::sight::aim::{Arms, best_shot};
use crate::sight::cover::Cover;
use crate::table::{Body, Table};
use crate::wording::Names;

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

/// Adds to a move's preview how many of a unit could fire from where it ends. `arms` are those that it has there.
pub fn explain_fire<W: Copy>(
    table: &Table,
    names: &Names,
    arrived: &Body,
    arms: &Arms<W>,
    rule: impl Into<Key>,
    preview: &mut Preview,
) {
    if !arrived.is_body_of_men() || arms.shooters.is_empty() {
        return;
    }
    let Some((enemy, firers)) = best_shot(table, arrived, arms) else { return };
    let label =
        if firers == 0 { "Could fire from there".into() } else { format!("Could fire at {}", names.unit(enemy.id)) };
    preview.line(label, format!("{firers} of {}", arrived.men.len()), rule);
}
