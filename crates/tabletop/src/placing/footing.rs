//! Whether figures can stay where they are, after the umpire has changed the ground or shifted one of them.

use super::surroundings::Surroundings;
use super::{MAX_EXTRA_GAP, Obstacle, Stance};
use crate::ranks::slots::ranks;
use crate::table::{Body, Table};
use adelante_engine::TerrainKind;
use adelante_geometry::Base;

/// All that is wrong with where a unit stands. It may be right up against the enemy.
pub fn faults_in_footing(table: &Table, unit: &Body) -> Vec<Obstacle> {
    let Some(pose) = unit.pose else { return Vec::new() };
    if let Some(house) = unit.house {
        let is_standing = table.ground.feature(house).is(TerrainKind::House);
        return if is_standing { Vec::new() } else { vec![Obstacle::Building(house)] };
    }
    let surroundings = Surroundings::new(table, unit, &Stance::desperate(pose, unit.formation), unit.bounds);
    let bases: Vec<Base> = unit.bases().collect();
    let max_gap = ranks(&table.rules, unit, unit.formation).spacing + MAX_EXTRA_GAP;
    let mut faults: Vec<Obstacle> = bases.iter().filter_map(|base| surroundings.obstacle_to(base)).collect();
    faults.extend(surroundings.check_connected(pose.at, &bases, max_gap).err());
    faults.extend(surroundings.check_unmingled(&bases).err());
    faults
}

/// The first fault that was not there before.
pub fn new_fault(before: &[Obstacle], mut after: Vec<Obstacle>) -> Option<Obstacle> {
    for old in before {
        if let Some(place) = after.iter().position(|fault| fault == old) {
            after.remove(place);
        }
    }
    after.first().copied()
}
