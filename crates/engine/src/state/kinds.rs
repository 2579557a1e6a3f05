//! Reading each kind of state out of a world and putting it back: as text for the history, and as values for a snapshot.

use std::any::Any;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::components::MemberOf;
use super::dirty_set::Dirty;
use super::facts::{Fact, NOBODY, Touched};
use super::numbering::{Entities, Numbered, holders_of, number_of};
use super::registry::Saved;
use super::validate::IdBounds;
use crate::{Audience, SideId, Viewer};

/// One registered component or resource.
pub trait Kind: Send + Sync {
    /// The facts that may have changed.
    fn changed(&self, since: ChangesSince) -> Touched;

    /// Gives one holder this fact, or takes away the one that it has.
    fn load(&self, world: &mut World, entities: &Entities, holder: u32, fact: Option<&Fact>) -> Result<(), String>;

    /// Whether a fact of this kind could be true of the battle.
    fn validate(&self, fact: &Fact, bounds: IdBounds) -> Result<(), String>;

    /// All of it that a viewer may know. The numbers of its holders are added to `holders`.
    fn copy(&self, world: &World, viewer: Viewer, holders: &mut Vec<u32>) -> Box<dyn Column>;

    /// Makes the world agree with such a copy, changing only what differs.
    fn paste(&self, world: &mut World, entities: &Entities, column: &dyn Column);

    /// The side whose secret an entity is, by this kind.
    fn secret_owner(&self, _world: &World, _entity: Entity) -> Option<SideId> {
        None
    }

    fn require_if_present(&mut self, _world: &World) {}

    /// `None` for a resource.
    fn component(&self) -> Option<ComponentId> {
        None
    }
}

/// One kind's part of a snapshot.
pub trait Column: Any + Send + Sync {
    fn equals(&self, other: &dyn Column) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Column for T {
    fn equals(&self, other: &dyn Column) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

pub fn values_of<T: 'static>(column: &dyn Column) -> &T {
    (column as &dyn Any).downcast_ref().expect("a snapshot is restored under its own rule set")
}

/// A world, and what has been done to it since the history last recorded it.
#[derive(Clone, Copy)]
pub struct ChangesSince<'a> {
    pub world: &'a World,
    pub tick: Option<Tick>,
    pub dirty: &'a [Dirty],
}

impl ChangesSince<'_> {
    pub fn resource<R: Resource>(self, fact: impl Fn(&R) -> Fact) -> Touched {
        let Some(value) = self.world.get_resource_ref::<R>() else { return vec![(NOBODY, None)] };
        let now = self.world.read_change_tick();
        let has_changed = self.tick.is_none_or(|tick| value.last_changed().is_newer_than(tick, now));
        if has_changed { vec![(NOBODY, Some(fact(&value)))] } else { Vec::new() }
    }

    fn components(self, id: ComponentId, fact: &dyn Fn(Entity) -> Option<Fact>) -> Touched {
        let first = self.dirty.partition_point(|dirty| dirty.component < id);
        let dirty = self.dirty[first..].iter().take_while(|dirty| dirty.component == id);
        dirty.map(|dirty| (dirty.holder, fact(dirty.entity))).collect()
    }
}

/// Every holder of a component, in order of number.
fn numbered_holders(world: &World, component: ComponentId) -> Vec<(u32, Entity)> {
    let mut holders: Vec<_> = holders_of(world, component).map(|entity| (number_of(world, entity), entity)).collect();
    holders.sort_unstable_by_key(|(number, _)| *number);
    holders
}

/// Removes a component from all but so many entities, which `is_kept` knows by their numbers.
fn remove_extra(world: &mut World, component: ComponentId, kept: usize, is_kept: &dyn Fn(u32) -> bool) {
    if holders_of(world, component).count() == kept {
        return;
    }
    for (number, entity) in numbered_holders(world, component) {
        if !is_kept(number) {
            world.entity_mut(entity).remove_by_id(component);
        }
    }
}

pub struct ComponentKind<C> {
    id: ComponentId,
    audience: Option<fn(&C) -> Audience>,
}

impl<C: Component> ComponentKind<C> {
    pub fn new(world: &mut World, audience: Option<fn(&C) -> Audience>) -> Self {
        Self { id: world.register_component::<C>(), audience }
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
        let mut values: Vec<(u32, C)> = Vec::new();
        for (number, entity) in numbered_holders(world, self.id) {
            if let Some(value) = world.get::<C>(entity)
                && self.audience.is_none_or(|audience| viewer.knows(audience(value)))
            {
                holders.push(number);
                values.push((number, value.clone()));
            }
        }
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
        let figures = numbered_holders(world, self.0).into_iter();
        let pairs = figures.filter_map(|(number, figure)| Some((number, unit_number(world, figure)?)));
        Box::new(pairs.collect::<Vec<(u32, u32)>>())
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

    fn component(&self) -> Option<ComponentId> {
        Some(self.0)
    }
}

pub struct ResourceKind<R> {
    is_required: bool,
    seen_by: fn(&R, Viewer) -> Option<R>,
}

impl<R> ResourceKind<R> {
    pub fn new(seen_by: fn(&R, Viewer) -> Option<R>) -> Self {
        Self { is_required: false, seen_by }
    }
}

impl<R: Resource + Saved> Kind for ResourceKind<R> {
    fn changed(&self, since: ChangesSince) -> Touched {
        since.resource(|value: &R| Fact::of(value))
    }

    fn load(&self, world: &mut World, _: &Entities, _: u32, fact: Option<&Fact>) -> Result<(), String> {
        match fact {
            Some(fact) => world.insert_resource(fact.read::<R>()?),
            None if self.is_required => return Err("it is missing".into()),
            None => _ = world.remove_resource::<R>(),
        }
        Ok(())
    }

    fn validate(&self, fact: &Fact, bounds: IdBounds) -> Result<(), String> {
        bounds.check(&fact.read::<R>()?)
    }

    fn copy(&self, world: &World, viewer: Viewer, _: &mut Vec<u32>) -> Box<dyn Column> {
        Box::new(world.get_resource::<R>().and_then(|value| (self.seen_by)(value, viewer)))
    }

    fn paste(&self, world: &mut World, _: &Entities, column: &dyn Column) {
        match values_of::<Option<R>>(column) {
            value if value.as_ref() == world.get_resource::<R>() => {}
            Some(value) => world.insert_resource(value.clone()),
            None => _ = world.remove_resource::<R>(),
        }
    }

    fn require_if_present(&mut self, world: &World) {
        self.is_required = world.contains_resource::<R>();
    }
}
