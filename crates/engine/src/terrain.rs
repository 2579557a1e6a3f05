//! The ground, as a battle's world holds it.

use std::ops::Deref;
use std::sync::Arc;

use adelante_scenario::Ground;
use bevy_ecs::prelude::Resource;

/// The battle's ground. Views share it, and a change makes a new copy, so `Arc::ptr_eq` tells
/// whether anything worked out from it is still good.
#[derive(Resource, Clone, Debug)]
pub struct Terrain(pub Arc<Ground>);

impl Deref for Terrain {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        &self.0
    }
}

impl Terrain {
    /// Builds or knocks down.
    pub fn alter(&mut self, change: impl FnOnce(&mut Ground)) {
        let mut ground = Ground::clone(&self.0);
        change(&mut ground);
        self.0 = Arc::new(ground);
    }
}
