//! Which components have been inserted or removed. Kept ones are immutable, so there is no other way to change one.

use bevy_ecs::component::{ComponentId, Immutable};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use super::Numbered;
use crate::components::MemberOf;

/// Stands for one state of a unit and its figures: while it is the same, so are they.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// One kept component of one entity, which may since have been despawned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Touch {
    pub component: ComponentId,
    pub holder: u32,
    pub entity: Entity,
}

#[derive(Resource, Default)]
pub struct Touches {
    unnoted: Vec<Touch>,
    latest: Revision,
}

impl Touches {
    /// Those since the last call, once each, by component and then by holder.
    pub fn take(&mut self) -> Vec<Touch> {
        let mut touches = std::mem::take(&mut self.unnoted);
        touches.sort_unstable();
        touches.dedup();
        touches
    }
}

pub fn watch<C: Component<Mutability = Immutable>>(world: &mut World) {
    world.register_component_hooks::<C>().on_insert(on_change).on_remove(on_change);
}

/// A relationship's hooks are taken, and a figure that changes units changes the one that it leaves too.
pub fn watch_membership(world: &mut World) {
    let component = world.register_component::<MemberOf>();
    world
        .add_observer(move |joined: On<Insert, MemberOf>, world: DeferredWorld| touch(world, joined.entity, component));
    world.add_observer(move |left: On<Discard, MemberOf>, world: DeferredWorld| touch(world, left.entity, component));
}

fn on_change(world: DeferredWorld, changed: HookContext) {
    touch(world, changed.entity, changed.component_id);
}

fn touch(mut world: DeferredWorld, entity: Entity, component: ComponentId) {
    let holder = world.get::<Numbered>(entity).expect("whatever holds kept state is numbered").0;
    let touches = world.resource_mut::<Touches>().into_inner();
    touches.unnoted.push(Touch { component, holder, entity });
    touches.latest.0 += 1;
    let (latest, unit) = (touches.latest, world.get::<MemberOf>(entity).map_or(entity, |of| of.0));
    if let Some(mut revision) = world.get_mut::<Revision>(unit) {
        *revision = latest;
    }
}
