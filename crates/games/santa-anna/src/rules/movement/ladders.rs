//! Scaling a tall wall that nobody defends.

use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::climbing::{over_the_wall, tall_wall_beside};

use super::march::march;
use crate::rules::prelude::*;

#[derive(Event)]
pub struct Scale {
    pub moved: UnitMoved,
    pub cost: usize,
}

pub struct TooFewPointsToScale {
    pub cost: usize,
}

pub fn plugin(world: &mut World) {
    world.add_observer(scale);
}

pub fn offer(table: &Table, profiles: &Profiles, unit: &Body, nerve: Nerve) -> Option<Choice> {
    if !profiles.has(unit, Trait::Ladders) || nerve >= Nerve::Wavering {
        return None;
    }
    tall_wall_beside(table, unit)?;
    Some(Action::Scale.button(unit.subject()))
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    points: PerUnit<Points>,
) -> Result<Scale, Objection> {
    let unit = table.actor_of(order)?;
    let cost = usize::from(charts.movement.ladder_points);
    if points.of(unit).count < cost {
        return Err(TooFewPointsToScale { cost }.into());
    }
    let (placing, path) = over_the_wall(&table, unit)?;
    Ok(Scale { moved: UnitMoved { unit: unit.id, path, placing }, cost })
}

fn scale(order: On<Scale>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    march(&table, &order.moved, order.cost, &mut commands);
}
