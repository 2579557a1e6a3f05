//! The division commander's three pools of points, which never refill.

use super::prelude::*;

/// What a division commander has left to spend.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    pub efficiency: u32,
    pub morale: u32,
    pub combat: u32,
}

/// Each side's points.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pools(pub [Pool; 2]);

#[derive(Clone, Copy)]
pub enum Points {
    Efficiency(u32),
    Morale(u32),
    Combat(u32),
}

/// A side spends points. No more are ever offered than it has.
#[derive(Event)]
pub struct Drawn(pub SideId, pub Points);

pub fn plugin(world: &mut World) {
    world.add_observer(draw);
}

fn draw(drawn: On<Drawn>, mut pools: ResMut<Pools>) {
    let pool = &mut pools.0[drawn.0.index()];
    match drawn.1 {
        Points::Efficiency(points) => pool.efficiency -= points,
        Points::Morale(points) => pool.morale -= points,
        Points::Combat(points) => pool.combat -= points,
    }
}
