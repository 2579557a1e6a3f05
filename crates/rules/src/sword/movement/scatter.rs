//! Men who have lost their house or left their vehicle, and must find room to stand.

use adelante_engine::UnitId;

use crate::sword::casualties::Losses;
use crate::sword::prelude::*;
use crate::tabletop::placing::{Relocated, Stance, stand_near};
use crate::tabletop::slots::ranks;

pub fn plugin(world: &mut World) {
    world.add_observer(scatter);
}

#[derive(Event)]
pub struct Scattered(pub UnitId);

fn scatter(scattered: On<Scattered>, umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let troop = table.troop(scattered.0);
    let formation = if troop.is_body_of_men() { Formation::Mob } else { Formation::Crew };
    let Some(pose) = troop.pose else { return };
    let front = pose
        .shifted(if troop.is_body_of_men() { ranks(table.drill, troop, formation).depth() / 2.0 } else { 0.0 }, 0.0);
    let is_walled_off = table.ground.tall_wall_across(Segment::new(pose.at, front.at)).is_some();
    match stand_near(&table, troop, &Stance::desperate(if is_walled_off { pose } else { front }, formation)) {
        Some(placing) if troop.is_body_of_men() && troop.routed.is_none() => {
            commands.trigger(Relocated(placing.called(Formation::Skirmish)));
        }
        Some(placing) => commands.trigger(Relocated(placing)),
        None => commands.trigger(Losses::of(troop, &troop.men, Rule::Shelling)),
    }
}
