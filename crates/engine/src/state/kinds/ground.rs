//! What a battle has done to its ground. The terrain's shapes are the scenario's, and are not kept again.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ChangesSince, Column, Followed, Kind, values_of};
use crate::state::facts::{Fact, Touched};
use crate::state::numbering::Entities;
use crate::state::validate::IdBounds;
use crate::{FeatureId, Ground, Terrain, Viewer, Wall};

/// The ground has been put back as it once was, so whatever was worked out from it is stale.
#[derive(Event)]
pub struct GroundRestored;

#[derive(PartialEq, Serialize, Deserialize)]
struct TerrainDamage {
    walls: Vec<Wall>,
    breaches: Vec<Wall>,
    /// Each damaged feature, its hits and whether it is a ruin.
    damage: Vec<(FeatureId, u8, bool)>,
}

impl TerrainDamage {
    fn of(ground: &Ground) -> Self {
        let damaged = ground.features.iter().filter(|feature| feature.hits > 0 || feature.ruined);
        let damage = damaged.map(|feature| (feature.id, feature.hits, feature.ruined)).collect();
        Self { walls: ground.walls.to_vec(), breaches: ground.breaches.clone(), damage }
    }
}

pub struct GroundKind {
    untouched: Arc<Ground>,
}

impl GroundKind {
    pub fn new(world: &World) -> Self {
        Self { untouched: world.resource::<Terrain>().0.clone() }
    }

    /// Ground that is the same stays the same `Arc`, so that it need not be drawn or measured again.
    fn put_back(&self, world: &mut World, damage: &TerrainDamage) -> Result<(), String> {
        if *damage == TerrainDamage::of(world.resource::<Terrain>()) {
            return Ok(());
        }
        let mut ground = Ground::clone(&self.untouched);
        ground.walls = damage.walls.clone().into();
        ground.breaches.clone_from(&damage.breaches);
        for &(id, hits, ruined) in &damage.damage {
            let feature = ground.features.get_mut(id.0).ok_or("it names terrain that is not there")?;
            feature.hits = hits;
            feature.ruined = ruined;
        }
        world.insert_resource(Terrain(Arc::new(ground)));
        world.trigger(GroundRestored);
        Ok(())
    }
}

/// The ground is public, so every viewer's world has the umpire's own `Arc`, and none has it drawn again.
pub fn share_ground(umpire_world: &World, viewer_world: &mut World) {
    let terrain = umpire_world.resource::<Terrain>();
    if !Arc::ptr_eq(&terrain.0, &viewer_world.resource::<Terrain>().0) {
        viewer_world.insert_resource(terrain.clone());
        viewer_world.trigger(GroundRestored);
    }
}

impl Kind for GroundKind {
    fn follow(&self, umpire_world: &World, viewer_world: &mut World, _: Viewer, _: u32) -> Followed {
        share_ground(umpire_world, viewer_world);
        Followed::Copied
    }

    fn changed(&self, since: ChangesSince) -> Touched {
        since.resource(|terrain: &Terrain| Fact::of(&TerrainDamage::of(terrain)))
    }

    fn load(&self, world: &mut World, _: &Entities, _: u32, fact: Option<&Fact>) -> Result<(), String> {
        self.put_back(world, &fact.ok_or("it is missing")?.read()?)
    }

    fn validate(&self, fact: &Fact, bounds: IdBounds) -> Result<(), String> {
        bounds.check(&fact.read::<TerrainDamage>()?)
    }

    fn copy(&self, world: &World, _: Viewer, _: &mut Vec<u32>) -> Box<dyn Column> {
        Box::new(TerrainDamage::of(world.resource::<Terrain>()))
    }

    fn paste(&self, world: &mut World, _: &Entities, column: &dyn Column) {
        self.put_back(world, values_of(column)).expect("a snapshot is restored on its own scenario's table");
    }
}
