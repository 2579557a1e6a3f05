//! Components as kinds of state.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::{ChangesSince, Column, Followed, Kind, values_of};
use crate::state::components::MemberOf;
use crate::state::facts::{Fact, Touched};
use crate::state::numbering::{Entities, Numbered, count_holders, find, find_or_spawn, holders_of, number_of};
use crate::state::registry::Saved;
use crate::state::validate::IdBounds;
use crate::{Audience, SideId, Viewer};

/// What `read` finds on each holder of a component, in order of number.
fn column_of<'w, T>(
    world: &'w World,
    component: ComponentId,
    read: impl Fn(EntityRef<'w>) -> Option<T>,
) -> Vec<(u32, T)> {
    let mut column = Vec::with_capacity(count_holders(world, component));
    for entity in holders_of(world, component) {
        let entity = world.entity(entity);
        if let (Some(number), Some(value)) = (entity.get::<Numbered>(), read(entity)) {
            column.push((number.0, value));
        }
    }
    column.sort_unstable_by_key(|(number, _)| *number);
    column
}

/// Removes a component from all but so many entities, which `is_kept` knows by their numbers.
fn remove_extra(world: &mut World, component: ComponentId, kept: usize, is_kept: &dyn Fn(u32) -> bool) {
    if count_holders(world, component) == kept {
        return;
    }
    let extra: Vec<Entity> = holders_of(world, component).filter(|it| !is_kept(number_of(world, *it))).collect();
    for entity in extra {
        world.entity_mut(entity).remove_by_id(component);
    }
}

/// Gives a holder a component, or takes it away.
fn put<C: Component>(world: &mut World, holder: u32, value: Option<C>) -> Followed {
    if let Some(value) = value {
        let entity = find_or_spawn(world, holder);
        world.entity_mut(entity).insert(value);
        return Followed::Copied;
    }
    if let Some(entity) = find(world, holder) {
        world.entity_mut(entity).remove::<C>();
    }
    Followed::Removed
}

pub struct ComponentKind<C> {
    id: ComponentId,
    audience: Option<fn(&C) -> Audience>,
}

impl<C: Component> ComponentKind<C> {
    pub fn new(world: &mut World, audience: Option<fn(&C) -> Audience>) -> Self {
        Self { id: world.register_component::<C>(), audience }
    }

    fn seen_by<'w>(&self, viewer: Viewer, entity: EntityRef<'w>) -> Option<&'w C> {
        entity.get::<C>().filter(|value| self.is_known_to(viewer, value))
    }

    fn is_known_to(&self, viewer: Viewer, value: &C) -> bool {
        self.audience.is_none_or(|audience| viewer.knows(audience(value)))
    }
}

impl<C: Component + Saved> Kind for ComponentKind<C> {
    fn changed(&self, since: ChangesSince) -> Touched {
        since.components(self.id, &|entity| since.world.get::<C>(entity).map(Fact::of))
    }

    fn load(&self, world: &mut World, entities: &Entities, holder: u32, fact: Option<&Fact>) -> Result<(), String> {
        let Some(entity) = entities.get(holder) else { return Ok(()) };
        match fact {
            Some(fact) => world.entity_mut(entity).insert(fact.read::<C>()?),
            None => world.entity_mut(entity).remove_by_id(self.id),
        };
        Ok(())
    }

    fn validate(&self, fact: &Fact, bounds: IdBounds) -> Result<(), String> {
        bounds.check(&fact.read::<C>()?)
    }

    fn copy(&self, world: &World, viewer: Viewer, holders: &mut Vec<u32>) -> Box<dyn Column> {
        let seen = column_of(world, self.id, |entity| self.seen_by(viewer, entity));
        holders.extend(seen.iter().map(|(number, _)| number));
        let values: Vec<(u32, C)> = seen.into_iter().map(|(number, value)| (number, value.clone())).collect();
        Box::new(values)
    }

    fn paste(&self, world: &mut World, entities: &Entities, column: &dyn Column) {
        let values: &Vec<(u32, C)> = values_of(column);
        for (number, value) in values {
            if let Some(entity) = entities.get(*number)
                && world.get::<C>(entity) != Some(value)
            {
                world.entity_mut(entity).insert(value.clone());
            }
        }
        let is_kept = |number| values.binary_search_by_key(&number, |(number, _)| *number).is_ok();
        remove_extra(world, self.id, values.len(), &is_kept);
    }

    fn follow(&self, umpire_world: &World, viewer_world: &mut World, viewer: Viewer, holder: u32) -> Followed {
        let value = find(umpire_world, holder).and_then(|entity| self.seen_by(viewer, umpire_world.entity(entity)));
        put(viewer_world, holder, value.cloned())
    }

    fn can_be_secret(&self) -> bool {
        self.audience.is_some()
    }

    fn known_part(&self, fact: &Fact, viewer: Viewer) -> Option<Fact> {
        self.is_known_to(viewer, &fact.read().ok()?).then(|| fact.clone())
    }

    fn secret_owner(&self, world: &World, entity: Entity) -> Option<SideId> {
        match self.audience?(world.get::<C>(entity)?) {
            Audience::Only(side) => Some(side),
            Audience::Everyone => None,
        }
    }

    fn component(&self) -> Option<ComponentId> {
        Some(self.id)
    }
}

/// Which unit each figure is in: the one component that holds an `Entity`. It is kept as the unit's number.
pub struct Membership(ComponentId);

impl Membership {
    pub fn new(world: &mut World) -> Self {
        Self(world.register_component::<MemberOf>())
    }
}

fn unit_number(world: &World, figure: Entity) -> Option<u32> {
    Some(world.get::<Numbered>(world.get::<MemberOf>(figure)?.0)?.0)
}

impl Kind for Membership {
    fn changed(&self, since: ChangesSince) -> Touched {
        since.components(self.0, &|figure| unit_number(since.world, figure).map(|unit| Fact::of(&unit)))
    }

    fn load(&self, world: &mut World, entities: &Entities, holder: u32, fact: Option<&Fact>) -> Result<(), String> {
        let Some(figure) = entities.get(holder) else { return Ok(()) };
        let Some(fact) = fact else {
            world.entity_mut(figure).remove::<MemberOf>();
            return Ok(());
        };
        let unit = entities.get(fact.read()?).ok_or("a figure belongs to no unit")?;
        if unit == figure {
            return Err("a figure is its own unit".into());
        }
        world.entity_mut(figure).insert(MemberOf(unit));
        Ok(())
    }

    fn validate(&self, fact: &Fact, _: IdBounds) -> Result<(), String> {
        fact.read::<u32>().map(|_| ())
    }

    /// A figure has other components, so it is among the holders already.
    fn copy(&self, world: &World, _: Viewer, _: &mut Vec<u32>) -> Box<dyn Column> {
        Box::new(column_of(world, self.0, |figure| Some(number_of(world, figure.get::<MemberOf>()?.0))))
    }

    fn paste(&self, world: &mut World, entities: &Entities, column: &dyn Column) {
        for (figure, unit) in values_of::<Vec<(u32, u32)>>(column) {
            if let Some((figure, unit)) = entities.get(*figure).zip(entities.get(*unit))
                && world.get::<MemberOf>(figure).is_none_or(|of| of.0 != unit)
            {
                world.entity_mut(figure).insert(MemberOf(unit));
            }
        }
    }

    fn follow(&self, umpire_world: &World, viewer_world: &mut World, _: Viewer, holder: u32) -> Followed {
        let unit = find(umpire_world, holder).and_then(|figure| unit_number(umpire_world, figure));
        let member_of = unit.map(|unit| MemberOf(find_or_spawn(viewer_world, unit)));
        put(viewer_world, holder, member_of)
    }

    fn component(&self) -> Option<ComponentId> {
        Some(self.0)
    }
}
