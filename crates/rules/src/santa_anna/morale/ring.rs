//! Whether a unit is surrounded: no wide enough gap between the enemy near it and impassable ground.

use adelante_engine::Wall;
use adelante_geometry::{Barrier, widest_way_out};

use crate::santa_anna::prelude::*;
use crate::tabletop::gait::solids;

impl Troop {
    pub fn can_climb(&self) -> bool {
        self.has(Trait::Ladders) && self.arm() == Arm::Foot
    }
}

/// The gap that a unit's best way out must pass, if it is ringed at all. A gate or a breach is a way out, however narrow.
pub fn way_out(table: &Table, troop: &Troop) -> Option<Segment> {
    let (reach, ground) = (table.charts.morale.ring_radius, &table.ground);
    let enemies = table
        .enemies_of(troop.side)
        .filter(|enemy| enemy.is_fighting_force() && troop.is_within(reach, enemy))
        .flat_map(|enemy| enemy.bases());
    let mut barriers: Vec<Barrier> = enemies.map(Barrier::from).collect();
    barriers.first()?;
    let walls = ground.walls.iter().filter(|wall| wall.kind.is_tall() && !troop.can_climb()).map(|wall| Barrier {
        line: wall.line,
        radius: Wall::THICKNESS / 2.0,
        is_terrain: true,
    });
    let closed = solids(ground).filter(|solid| Some(solid.id) != troop.house);
    let closed = closed.chain(ground.all(TerrainKind::Mountains)).chain(ground.all(TerrainKind::Pond));
    let edges =
        closed.flat_map(|feature| feature.outline.edges()).map(|line| Barrier { line, radius: 0.0, is_terrain: true });
    barriers.extend(
        walls.chain(edges).filter(|barrier| troop.bases().any(|base| within(base.gap_to_segment(barrier.line), reach))),
    );
    widest_way_out(troop.centre(), &barriers)
}
