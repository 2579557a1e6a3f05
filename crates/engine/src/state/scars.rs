//! What a battle has done to its ground. The terrain's shapes are the scenario's, and are not kept again.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::facts::{Fact, Held, NOBODY, Touched};
use super::kinds::{Entities, Kind, Lately};
use crate::save::Census;
use crate::{FeatureId, Ground, Terrain, Wall};

/// The ground has been put back as it once was, so whatever was worked out from it is stale.
#[derive(Event)]
pub struct GroundRestored;

#[derive(PartialEq, Serialize, Deserialize)]
struct Scars {
    walls: Vec<Wall>,
    breaches: Vec<Wall>,
    /// Each damaged feature, its hits and whether it is a ruin.
    damage: Vec<(FeatureId, u8, bool)>,
}

impl Scars {
    fn of(ground: &Ground) -> Self {
        let damaged = ground.features.iter().filter(|feature| feature.hits > 0 || feature.ruined);
        let damage = damaged.map(|feature| (feature.id, feature.hits, feature.ruined)).collect();
        Self { walls: ground.walls.clone(), breaches: ground.breaches.clone(), damage }
    }
}

pub struct OfGround {
    untouched: Arc<Ground>,
}

impl OfGround {
    pub fn new(world: &World) -> Self {
        Self { untouched: world.resource::<Terrain>().0.clone() }
    }
}

impl Kind for OfGround {
    fn touched(&self, lately: Lately) -> Touched {
        lately.resource(|terrain: &Terrain| Fact::of(&Scars::of(&terrain.0)))
    }

    fn check(&self, fact: &Fact, census: Census) -> Result<(), String> {
        census.check(&fact.read::<Scars>()?)
    }

    /// Ground that is the same stays the same `Arc`, so that it need not be drawn or surveyed again.
    fn restore(&self, world: &mut World, held: &Held, _: &mut Entities) -> Result<(), String> {
        let scars: Scars = held.get(&NOBODY).ok_or("it is missing")?.read()?;
        if scars == Scars::of(&world.resource::<Terrain>().0) {
            return Ok(());
        }
        let mut ground = Ground { walls: scars.walls, breaches: scars.breaches, ..Ground::clone(&self.untouched) };
        for (id, hits, ruined) in scars.damage {
            let feature = ground.features.get_mut(id.0).ok_or("it names terrain that is not there")?;
            (feature.hits, feature.ruined) = (hits, ruined);
        }
        world.insert_resource(Terrain(Arc::new(ground)));
        world.trigger(GroundRestored);
        Ok(())
    }
}
