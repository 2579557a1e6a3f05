//! Reading each kind of state out of a world, and putting it back.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Numbered;
use super::facts::{Fact, Held, NOBODY, Touched};
use super::touches::Touch;
use crate::components::MemberOf;
use crate::save::Census;

pub trait Kind: Send + Sync {
    fn touched(&self, lately: Lately) -> Touched;

    fn restore(&self, world: &mut World, held: &Held, entities: &mut Entities) -> Result<(), String>;

    /// Whether a fact of this kind could be true of the battle.
    fn check(&self, fact: &Fact, census: Census) -> Result<(), String>;

    fn require_if_present(&mut self, _world: &World) {}

    fn component(&self) -> Option<ComponentId> {
        None
    }
}

/// A world, and what has been done to it since it was last noted.
#[derive(Clone, Copy)]
pub struct Lately<'a> {
    pub world: &'a World,
    pub since: Option<Tick>,
    pub touches: &'a [Touch],
}

impl Lately<'_> {
    pub fn resource<R: Resource>(self, fact: impl Fn(&R) -> Fact) -> Touched {
        let Some(value) = self.world.get_resource_ref::<R>() else { return vec![(NOBODY, None)] };
        let now = self.world.read_change_tick();
        let is_touched = self.since.is_none_or(|since| value.last_changed().is_newer_than(since, now));
        Vec::from_iter(is_touched.then(|| (NOBODY, Some(fact(&value)))))
    }

    fn components<C: Component>(self, id: ComponentId, fact: impl Fn(&C) -> Option<Fact>) -> Touched {
        let first = self.touches.partition_point(|touch| touch.component < id);
        let touches = self.touches[first..].iter().take_while(|touch| touch.component == id);
        touches.map(|touch| (touch.holder, self.world.get::<C>(touch.entity).and_then(&fact))).collect()
    }
}

/// The entities of a world that is being restored, each spawned when it is first named.
#[derive(Default)]
pub struct Entities(BTreeMap<u32, Entity>);

impl Entities {
    fn numbered(&mut self, world: &mut World, number: u32) -> Entity {
        *self.0.entry(number).or_insert_with(|| world.spawn(Numbered(number)).id())
    }
}

pub struct OfComponent<C: Component> {
    id: ComponentId,
    of: PhantomData<C>,
}

impl<C: Component> OfComponent<C> {
    pub fn new(world: &mut World) -> Self {
        Self { id: world.register_component::<C>(), of: PhantomData }
    }
}

impl<C: Component + Serialize + DeserializeOwned> Kind for OfComponent<C> {
    fn touched(&self, lately: Lately) -> Touched {
        lately.components(self.id, |value: &C| Some(Fact::of(value)))
    }

    fn restore(&self, world: &mut World, held: &Held, entities: &mut Entities) -> Result<(), String> {
        for (number, fact) in held {
            let entity = entities.numbered(world, *number);
            world.entity_mut(entity).insert(fact.read::<C>()?);
        }
        Ok(())
    }

    fn check(&self, fact: &Fact, census: Census) -> Result<(), String> {
        census.check(&fact.read::<C>()?)
    }

    fn component(&self) -> Option<ComponentId> {
        Some(self.id)
    }
}

/// Which unit each figure is in: the one component that holds an `Entity`.
pub struct Membership(OfComponent<MemberOf>);

impl Membership {
    pub fn new(world: &mut World) -> Self {
        Self(OfComponent::new(world))
    }
}

impl Kind for Membership {
    fn touched(&self, lately: Lately) -> Touched {
        lately.components(self.0.id, |of: &MemberOf| lately.world.get::<Numbered>(of.0).map(|unit| Fact::of(&unit.0)))
    }

    fn restore(&self, world: &mut World, held: &Held, entities: &mut Entities) -> Result<(), String> {
        for (number, fact) in held {
            if fact.read::<u32>()? == *number {
                return Err("a figure is its own unit".into());
            }
            let [figure, unit] = [*number, fact.read()?].map(|number| entities.numbered(world, number));
            world.entity_mut(figure).insert(MemberOf(unit));
        }
        Ok(())
    }

    fn check(&self, fact: &Fact, _: Census) -> Result<(), String> {
        fact.read::<u32>().map(|_| ())
    }

    fn component(&self) -> Option<ComponentId> {
        Some(self.0.id)
    }
}

pub struct OfResource<R> {
    is_required: bool,
    of: PhantomData<R>,
}

impl<R> Default for OfResource<R> {
    fn default() -> Self {
        Self { is_required: false, of: PhantomData }
    }
}

impl<R: Resource + Serialize + DeserializeOwned> Kind for OfResource<R> {
    fn touched(&self, lately: Lately) -> Touched {
        lately.resource(|value: &R| Fact::of(value))
    }

    fn restore(&self, world: &mut World, held: &Held, _: &mut Entities) -> Result<(), String> {
        match held.get(&NOBODY) {
            Some(fact) => world.insert_resource(fact.read::<R>()?),
            None if self.is_required => return Err("it is missing".into()),
            None => _ = world.remove_resource::<R>(),
        }
        Ok(())
    }

    fn check(&self, fact: &Fact, census: Census) -> Result<(), String> {
        census.check(&fact.read::<R>()?)
    }

    fn require_if_present(&mut self, world: &World) {
        self.is_required = world.contains_resource::<R>();
    }
}
