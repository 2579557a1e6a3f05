//! Between a world and its history: taking down what has changed, and putting back an earlier state.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use super::components::Members;
use super::dirty_set::DirtySet;
use super::facts::{Change, Facts, NOBODY};
use super::kinds::{ChangesSince, Kind};
use super::numbering::Entities;
use super::registry::Registry;

/// What has changed since the last call.
pub fn take_changes(world: &mut World) -> Vec<Change> {
    world.resource_scope(|world, mut registry: Mut<Registry>| {
        debug_assert_eq!(unregistered_component(world, &registry), None, "a component is not registered as saved");
        let Registry { kinds, recorded, recorded_at, .. } = &mut *registry;
        let dirty = world.resource_mut::<DirtySet>().take();
        let since = ChangesSince { world, tick: *recorded_at, dirty: &dirty };
        let changes = kinds.iter().filter_map(|(name, kind)| recorded.update(name, kind.changed(since))).collect();
        *recorded_at = Some(world.increment_change_tick());
        changes
    })
}

/// Says what state the history has for the world as it now is, and returns what it had before.
pub fn swap_recorded(world: &mut World, facts: Facts) -> Facts {
    let now = world.increment_change_tick();
    let mut registry = world.resource_mut::<Registry>();
    registry.recorded_at = Some(now);
    std::mem::replace(&mut registry.recorded, facts)
}

/// Every unit, figure and token.
pub fn despawn_all(world: &mut World) {
    Entities::gather(world, &[]).despawn_unwanted(world);
}

/// Forgets what has changed, in a world that keeps no history.
pub fn discard_changes(world: &mut World) {
    world.resource_mut::<DirtySet>().clear();
}

/// Saved components are immutable. A mutable one is worked out from them, and need not be saved.
fn unregistered_component(world: &World, registry: &Registry) -> Option<String> {
    let numbered = world.component_id::<super::Numbered>()?;
    let is_registered = |id| registry.kinds.values().any(|kind| kind.component() == Some(id));
    let in_use = world.archetypes().iter().filter(|it| !it.is_empty() && it.contains(numbered));
    let mut components = in_use.flat_map(|it| it.components()).filter_map(|id| world.components().get_info(*id));
    let is_members = |id| world.component_id::<Members>() == Some(id);
    let stray = components.find(|it| !it.mutable() && !is_members(it.id()) && !is_registered(it.id()))?;
    Some(stray.name().to_string())
}

/// Makes a world hold just these facts, changing only what differs. It runs no rule.
pub fn restore(world: &mut World, facts: Facts) -> Result<(), String> {
    world.resource_scope(|world, mut registry: Mut<Registry>| {
        let result = load_differences(world, &registry, &facts);
        registry.recorded = facts;
        if result.is_err() {
            // The world is in no known state, so the next one is loaded whole.
            despawn_all(world);
            registry.recorded = Facts::default();
        }
        discard_changes(world);
        registry.recorded_at = Some(world.increment_change_tick());
        result
    })
}

fn load_differences(world: &mut World, registry: &Registry, facts: &Facts) -> Result<(), String> {
    if let Some(name) = facts.names().find(|name| !registry.kinds.contains_key(name)) {
        return Err(format!("it holds \"{name}\", which these rules do not know"));
    }
    let components = registry.kinds.iter().filter(|(_, kind)| kind.component().is_some());
    let holders: BTreeSet<u32> = components.flat_map(|(name, _)| facts.of(name).keys().copied()).collect();
    if holders.contains(&NOBODY) {
        return Err("its figures are miscounted".into());
    }
    let entities = Entities::gather(world, &Vec::from_iter(holders));
    for (name, kind) in &registry.kinds {
        let loaded = load_kind(world, &entities, kind.as_ref(), name, &registry.recorded, facts);
        loaded.map_err(|problem| format!("\"{name}\": {problem}"))?;
    }
    entities.despawn_unwanted(world);
    if entities.are_all_alive(world) { Ok(()) } else { Err("a figure belongs to no unit".into()) }
}

fn load_kind(
    world: &mut World,
    entities: &Entities,
    kind: &dyn Kind,
    name: &str,
    old: &Facts,
    new: &Facts,
) -> Result<(), String> {
    let old = old.of(name);
    let new = new.of(name);
    if kind.component().is_none() {
        return kind.load(world, entities, NOBODY, new.get(&NOBODY));
    }
    for (holder, fact) in new {
        if old.get(holder) != Some(fact) {
            kind.load(world, entities, *holder, Some(fact))?;
        }
    }
    for holder in old.keys().filter(|holder| !new.contains_key(holder)) {
        kind.load(world, entities, *holder, None)?;
    }
    Ok(())
}
