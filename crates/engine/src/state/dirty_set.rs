//! Which components have been inserted or removed. Saved ones are immutable, so there is no other way to change one.

use bevy_ecs::component::{ComponentId, Immutable};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use super::components::MemberOf;
use super::numbering::number_of;

/// One saved component of one entity, which may since have been despawned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dirty {
    pub component: ComponentId,
    pub holder: u32,
    pub entity: Entity,
}

#[derive(Resource, Default)]
pub struct DirtySet {
    entries: Vec<Dirty>,
    listener: Option<fn(DeferredWorld, Entity)>,
}

impl DirtySet {
    /// Those since the last call, once each, by component and then by holder.
    pub fn take(&mut self) -> Vec<Dirty> {
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_unstable();
        entries.dedup();
        entries
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn holders(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().map(|dirty| dirty.holder)
    }
}

/// Calls `listener` with an entity whenever one of its saved components changes. For a figure, that entity is its unit.
pub fn on_unit_changed(world: &mut World, listener: fn(DeferredWorld, Entity)) {
    world.resource_mut::<DirtySet>().listener = Some(listener);
}

pub fn watch<C: Component<Mutability = Immutable>>(world: &mut World) {
    world.register_component_hooks::<C>().on_insert(on_change).on_remove(on_change);
}

/// A relationship's hooks are taken, and a figure that changes units changes the one that it leaves too.
pub fn watch_membership(world: &mut World) {
    let component = world.register_component::<MemberOf>();
    world.add_observer(move |joined: On<Insert, MemberOf>, world: DeferredWorld| mark(world, joined.entity, component));
    world.add_observer(move |left: On<Discard, MemberOf>, world: DeferredWorld| mark(world, left.entity, component));
}

fn on_change(world: DeferredWorld, changed: HookContext) {
    mark(world, changed.entity, changed.component_id);
}

fn mark(mut world: DeferredWorld, entity: Entity, component: ComponentId) {
    let holder = number_of(&world, entity);
    let unit = world.get::<MemberOf>(entity).map_or(entity, |of| of.0);
    let dirty_set = world.resource_mut::<DirtySet>().into_inner();
    dirty_set.entries.push(Dirty { component, holder, entity });
    if let Some(listener) = dirty_set.listener {
        listener(world, unit);
    }
}
