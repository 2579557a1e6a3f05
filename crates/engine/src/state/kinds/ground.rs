//! What a battle has done to its ground. The shapes of the scenario's own terrain are not kept again.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ChangesSince, Column, Followed, Kind, values_of};
use crate::scenario::limits::OVERHANG;
use crate::state::facts::{Change, Fact, Touched};
use crate::state::numbering::Entities;
use crate::state::validate::IdBounds;
use crate::{Feature, FeatureId, Ground, Terrain, TerrainKind, Viewer, Wall};

/// The ground has been put back as it once was, so whatever was worked out from it is stale.
#[derive(Event)]
pub struct GroundRestored;

/// What a save calls it.
pub const GROUND: &str = "ground";

#[derive(PartialEq, Serialize, Deserialize)]
struct TerrainDamage {
    walls: Vec<Wall>,
    breaches: Vec<Wall>,
    /// Each damaged feature, its hits and whether it is a ruin.
    damage: Vec<(FeatureId, u8, bool)>,
    /// The terrain that the umpire has put on the table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    added: Vec<Feature>,
    /// The scenario's terrain that he has taken off it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cleared: Vec<FeatureId>,
}

/// How many features a change says that the ground has beyond the scenario's, if it is about the ground.
pub fn features_added(change: &Change) -> Option<usize> {
    let (_, fact) = change.facts().first().filter(|_| change.name == GROUND)?;
    Some(fact.read::<TerrainDamage>().ok()?.added.len())
}

pub struct GroundKind {
    untouched: Arc<Ground>,
}

impl GroundKind {
    pub fn new(world: &World) -> Self {
        Self { untouched: world.resource::<Terrain>().0.clone() }
    }

    fn damage_in(&self, world: &World) -> TerrainDamage {
        self.damage_to(world.resource::<Terrain>())
    }

    fn damage_to(&self, ground: &Ground) -> TerrainDamage {
        let damaged = ground.features.iter().filter(|feature| feature.hits > 0 || feature.ruined);
        let (scenarios, added) = ground.features.split_at(self.untouched.features.len());
        TerrainDamage {
            walls: ground.walls.to_vec(),
            breaches: ground.breaches.clone(),
            damage: damaged.map(|feature| (feature.id, feature.hits, feature.ruined)).collect(),
            added: added.to_vec(),
            cleared: scenarios.iter().filter(|it| it.kind == TerrainKind::Cleared).map(|it| it.id).collect(),
        }
    }

    /// Ground that is the same stays the same `Arc`, so that it need not be drawn or measured again.
    fn put_back(&self, world: &mut World, damage: &TerrainDamage) -> Result<(), String> {
        if *damage == self.damage_in(world) {
            return Ok(());
        }
        let mut ground = Ground::clone(&self.untouched);
        ground.walls = damage.walls.clone().into();
        ground.breaches.clone_from(&damage.breaches);
        for feature in &damage.added {
            let is_on_table = feature.outline.corners().iter().all(|at| ground.bounds().grown(OVERHANG).contains(*at));
            if feature.id.0 != ground.features.len() || !is_on_table || !feature.is_well_formed() {
                return Err("it adds terrain that cannot be".into());
            }
            ground.features.push(feature.clone());
        }
        for id in &damage.cleared {
            ground.features.get_mut(id.0).ok_or("it names terrain that is not there")?.clear();
        }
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
        since.resource(|terrain: &Terrain| Fact::of(&self.damage_to(terrain)))
    }

    fn load(&self, world: &mut World, _: &Entities, _: u32, fact: Option<&Fact>) -> Result<(), String> {
        self.put_back(world, &fact.ok_or("it is missing")?.read()?)
    }

    fn validate(&self, fact: &Fact, bounds: IdBounds) -> Result<(), String> {
        bounds.check(&fact.read::<TerrainDamage>()?)
    }

    fn copy(&self, world: &World, _: Viewer, _: &mut Vec<u32>) -> Box<dyn Column> {
        Box::new(self.damage_in(world))
    }

    fn paste(&self, world: &mut World, _: &Entities, column: &dyn Column) {
        self.put_back(world, values_of(column)).expect("a snapshot is restored on its own scenario's table");
    }
}
