//! Villages and houses, in which a square cannot stand.

use adelante_engine::Ground;

use super::prelude::*;

pub struct SquareInVillage;

/// Within a village's bounds, or in any house.
pub fn is_in_village(ground: &Ground, base: &Base) -> bool {
    ground.find(TerrainKind::Village, base.at()).is_some() || ground.find(TerrainKind::House, base.at()).is_some()
}

pub fn check_square(ground: &Ground, formation: Formation, bases: &[Base]) -> Result<(), SquareInVillage> {
    if formation == Formation::Square && bases.iter().any(|base| is_in_village(ground, base)) {
        return Err(SquareInVillage);
    }
    Ok(())
}
