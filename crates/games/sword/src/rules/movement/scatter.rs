//! Men who have lost their house or left their vehicle, and must find room to stand.

use adelante_engine::LossCause;
use adelante_tabletop::placing::{Relocated, Stance, stand_near};
use adelante_tabletop::ranks::slots::ranks;

use crate::keys::Rule;
use crate::rules::casualties::{Harm, Losses};
use crate::rules::prelude::*;

#[derive(Event)]
pub struct Scattered {
    pub unit: UnitId,
    /// The rule that has turned them out.
    pub rule: Rule,
}

pub fn plugin(world: &mut World) {
    world.add_observer(scatter);
}

fn scatter(scattered: On<Scattered>, table: Table, mut commands: Commands) {
    let unit = table.unit(scattered.unit);
    let Some(pose) = unit.pose else { return };
    let formation = if unit.is_body_of_men() { Formation::Mob } else { Formation::Crew };
    let depth = if unit.is_body_of_men() { ranks(&table.rules, unit, formation).depth() } else { 0.0 };
    let front = pose.shifted(depth / 2.0, 0.0);
    let is_walled_off = table.ground.tall_wall_across(Segment::new(pose.at, front.at)).is_some();

    match stand_near(&table, unit, &Stance::desperate(if is_walled_off { pose } else { front }, formation)) {
        Some(placing) if unit.is_body_of_men() && !unit.is_running => {
            commands.trigger(Relocated(placing.called(Formation::Skirmish)));
        }
        Some(placing) => commands.trigger(Relocated(placing)),
        None => {
            commands.trigger(Losses::of(unit, &unit.men, Harm { rule: scattered.rule, cause: LossCause::Accident }))
        }
    }
}
