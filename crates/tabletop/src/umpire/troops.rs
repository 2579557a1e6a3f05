//! Changing what a unit has: its men, its leaders, its markers and its game's own number.

use adelante_engine::components::{Figure, Leader, MemberOf};
use adelante_engine::{Mark, Model, UnitId};
use adelante_geometry::BaseSize;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;

use super::offers::adjustable;
use super::{Act, CannotRule, READY, Ruling};
use crate::components::Arm;
use crate::deploy::coming_on::stand_about;
use crate::placing::closing_up::close_up;
use crate::placing::{Obstacle, Relocated, Stance, stand};
use crate::sequence::Activity;
use crate::table::{Body, Man, Table};
use crate::wording::Objection;

/// For a game in which a figure is a man. Those at the rear go first, and leaders last. Returns any new figures.
pub fn set_figures(world: &mut World, unit: &Body, men: u32, (model, size): (Model, BaseSize)) -> Vec<Entity> {
    let mut first_to_go: Vec<&Man> = unit.men.iter().rev().collect();
    first_to_go.sort_by_key(|man| man.is_leader);
    for man in first_to_go.into_iter().take(unit.men.len().saturating_sub(men as usize)) {
        world.despawn(man.entity);
    }
    let numbers = unit.fresh_numbers().take((men as usize).saturating_sub(unit.men.len()));
    numbers.map(|number| world.spawn((Figure { number, model, size }, MemberOf(unit.entity))).id()).collect()
}

pub fn set_strength(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let was = adjustable(act.world, act.rules, &unit).men.ok_or(CannotRule::NotNow)?.left;
    let men = act.order.number(0)?;
    if men == was {
        return Err(CannotRule::NoChange.into());
    }
    if men < was {
        act.rules.note_losses(act.world, &unit, (was - men) as usize);
    }
    act.rules.set_men(act.world, &unit, men);
    let origins = dress_ranks(act, &unit)?;
    let marks = vec![Mark::Ghost(act.unit()?.bases().collect())];
    act.announce(Ruling::StrengthSet { unit: unit.id, was, men, origins }, marks);
    Ok(())
}

/// Closes the gaps in a unit that was like this, or makes room in it. Returns the origins of the men that it has lost.
fn dress_ranks(act: &mut Act, before: &Body) -> Result<Vec<UnitId>, Obstacle> {
    act.world.flush();
    act.world.trigger(Activity);
    act.world.run_system_once_with(close_up_or_make_room, before).expect(READY)
}

fn close_up_or_make_room(
    InRef(before): InRef<Body>,
    table: Table,
    mut commands: Commands,
) -> Result<Vec<UnitId>, Obstacle> {
    let unit = table.unit(before.id);
    let (left, lost): (Vec<&Man>, Vec<&Man>) =
        before.men.iter().partition(|man| unit.men.iter().any(|still| still.entity == man.entity));
    let is_aboard = unit.arm == Arm::Vehicle || unit.towed_by.is_some();
    match unit.pose.filter(|_| unit.men.len() > left.len() && !is_aboard) {
        Some(pose) => {
            let stance = Stance::desperate(pose, unit.formation);
            let placing = if unit.house.is_some() {
                stand(&table, unit, &stance).ok()
            } else {
                stand_about(&table, unit, &stance)
            };
            commands.trigger(Relocated(placing.ok_or(Obstacle::NoRoom)?));
        }
        None => close_up(&table, before, &left, &mut commands),
    }
    Ok(origins_among(before, lost))
}

/// For each of some men who began the battle in another unit, that unit.
pub(super) fn origins_among<'a>(unit: &Body, men: impl IntoIterator<Item = &'a Man>) -> Vec<UnitId> {
    men.into_iter().filter_map(|man| man.origin).filter(|origin| *origin != unit.id).collect()
}

pub fn set_counter(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let counter = adjustable(act.world, act.rules, &unit).counter.ok_or(CannotRule::NotNow)?;
    let value = act.order.number(0)?;
    if value == counter.value {
        return Err(CannotRule::NoChange.into());
    }
    act.rules.set_counter(act.world, &unit, value);
    act.announce(Ruling::CounterSet { unit: unit.id, name: counter.name, was: counter.value, value }, Vec::new());
    Ok(())
}

pub fn switch_marker(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let mut switches = adjustable(act.world, act.rules, &unit).markers.into_iter();
    let switch = switches.find(|switch| Some(&switch.key) == act.order.option()).ok_or(CannotRule::NotNow)?;
    act.announce(
        Ruling::MarkerSwitched { unit: unit.id, marker: switch.key.clone(), is_on: !switch.is_on },
        Vec::new(),
    );
    act.rules.switch_marker(act.world, &unit, &switch.key);
    Ok(())
}

/// The last of its men steps up.
pub fn add_leader(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let man = unit.men.iter().rfind(|man| !man.is_leader).ok_or(CannotRule::NotNow)?;
    act.world.entity_mut(man.entity).insert(Leader);
    act.rules.promote(act.world, man.entity, act.order)?;
    act.announce(Ruling::LeaderAdded(unit.id), vec![Mark::Ghost(Vec::from_iter(man.base))]);
    Ok(())
}

pub fn remove_leader(act: &mut Act) -> Result<(), Objection> {
    let unit = act.unit()?;
    let mut leaders = adjustable(act.world, act.rules, &unit).leaders.into_iter();
    let (figure, leader) = leaders.nth(act.option_number()?).ok_or(CannotRule::NotNow)?;
    let bases = unit.men.iter().filter(|man| man.entity == figure).filter_map(|man| man.base).collect();
    act.rules.note_losses(act.world, &unit, 1);
    act.world.despawn(figure);
    let origins = dress_ranks(act, &unit)?;
    act.announce(Ruling::LeaderRemoved { unit: unit.id, leader, origins }, vec![Mark::Ghost(bases)]);
    Ok(())
}
