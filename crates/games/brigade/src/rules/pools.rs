//! The division commander's three pools of points, which never refill. No more are ever offered than he has.

use super::prelude::*;
use crate::charts::Pool;

/// What each side has left.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pools([Pool; 2]);

impl Pools {
    pub fn of(&self, side: SideId) -> Pool {
        self.0[side.index()]
    }

    pub fn of_mut(&mut self, side: SideId) -> &mut Pool {
        &mut self.0[side.index()]
    }
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Pools([world.resource::<Charts>().pools; 2]));
    world.register_saved_resource::<Pools>("pools");
}
