//! Giving a unit other miniatures and bases, as when it mounts or limbers up.

use adelante_geometry::{Inches, Segment};
use bevy_ecs::prelude::*;

use super::{Placing, Stance, stand};
use crate::table::{Body, Table};

/// How far back a unit may step to find room for longer bases.
const GROUND_GIVEN: [Inches; 3] = [0.0, 0.5, 1.25];

/// A unit takes the arm, the miniatures and the bases of this changed copy of it.
#[derive(Event)]
pub struct Refitted(pub Body);

pub fn plugin(world: &mut World) {
    world.add_observer(refit);
}

/// Where a changed copy of a unit would stand: on the spot, or a little behind it, and out of doors.
pub fn room_to_refit(table: &Table, changed: &Body) -> Option<Placing> {
    let pose = changed.pose?;
    let stand_back =
        |back: Inches| stand(table, changed, &Stance::at(pose.shifted(-back, 0.0), changed.formation)).ok();
    let is_walled = |back: &Inches| {
        let way = Segment::new(pose.at, pose.offset(-back, 0.0));
        table.ground.walls_across(way).next().is_some()
    };
    GROUND_GIVEN
        .into_iter()
        .filter(|back| !is_walled(back))
        .filter_map(stand_back)
        .find(|placing| placing.house.is_none())
}

fn refit(refitted: On<Refitted>, mut commands: Commands) {
    let body = &refitted.0;
    commands.entity(body.entity).insert(body.arm);
    for man in body.piece.iter().chain(&body.men) {
        commands.entity(man.entity).insert(man.figure());
    }
}
