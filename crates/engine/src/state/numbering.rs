//! The numbers that entities go by in saves and snapshots.
//!
//! Each side's secret entities are numbered apart, so that no public number gives away how many there are.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::ComponentId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use serde::{Deserialize, Serialize};

use super::dirty_set::DirtySet;
use super::registry::Registry;
use crate::SideId;

/// How many numbers there are for public entities, and for each side's secret ones.
pub const NUMBERS_TO_A_RANGE: u32 = 1 << 30;
const UNNUMBERED: u32 = 0;

/// The number that an entity goes by. Whatever is spawned on its own must `#[require]` it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = enter, on_remove = strike_off)]
pub struct Numbered(pub(super) u32);

/// The last number that a public entity was given.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LastNumber(pub u32);

impl LastNumber {
    pub const SAVED_AS: &str = "last-number";
}

/// Every numbered entity, by its number.
#[derive(Resource, Default)]
pub struct NumberIndex(BTreeMap<u32, Entity>);

fn enter(mut world: DeferredWorld, added: HookContext) {
    let mut number = number_of(&world, added.entity);
    if number == UNNUMBERED {
        number = take_next_number(&mut world, added.entity);
    }
    if let Some(mut numbered) = world.get_mut::<Numbered>(added.entity) {
        numbered.0 = number;
    }
    world.resource_mut::<NumberIndex>().0.insert(number, added.entity);
}

fn strike_off(mut world: DeferredWorld, removed: HookContext) {
    let number = number_of(&world, removed.entity);
    world.resource_mut::<NumberIndex>().0.remove(&number);
}

fn take_next_number(world: &mut DeferredWorld, entity: Entity) -> u32 {
    let mut kinds = world.resource::<Registry>().kinds.values();
    if let Some(owner) = kinds.find_map(|kind| kind.secret_owner(world, entity)) {
        return next_secret_number(world, owner);
    }
    let mut last = world.resource_mut::<LastNumber>();
    last.0 += 1;
    last.0
}

/// One more than any in use. A number that was freed by this very order is not used again, or its history would clash.
fn next_secret_number(world: &World, owner: SideId) -> u32 {
    let range = secret_numbers(owner);
    let in_use = world.resource::<NumberIndex>().0.keys().copied();
    let taken = in_use.chain(world.resource::<DirtySet>().holders()).filter(|number| range.contains(number));
    taken.max().map_or(range.start, |highest| highest + 1)
}

fn secret_numbers(owner: SideId) -> Range<u32> {
    let first = NUMBERS_TO_A_RANGE * (owner.index() as u32 + 1);
    first..first + NUMBERS_TO_A_RANGE
}

/// Every entity that has a component, in no particular order.
pub fn holders_of(world: &World, component: ComponentId) -> impl Iterator<Item = Entity> {
    archetypes_with(world, component).flat_map(Archetype::entities).map(|entity| entity.id())
}

pub fn count_holders(world: &World, component: ComponentId) -> usize {
    archetypes_with(world, component).map(|archetype| archetype.len() as usize).sum()
}

fn archetypes_with(world: &World, component: ComponentId) -> impl Iterator<Item = &Archetype> {
    let ids = world.archetypes().component_index().get(&component).into_iter().flat_map(|found| found.keys());
    ids.map(|id| &world.archetypes()[*id])
}

pub fn number_of(world: &World, entity: Entity) -> u32 {
    world.get::<Numbered>(entity).expect("whatever holds saved state is numbered").0
}

pub fn find(world: &World, number: u32) -> Option<Entity> {
    world.resource::<NumberIndex>().0.get(&number).copied()
}

pub fn find_or_spawn(world: &mut World, number: u32) -> Entity {
    find(world, number).unwrap_or_else(|| world.spawn(Numbered(number)).id())
}

/// The entities of a world that is being restored, by number.
pub struct Entities {
    /// In order of number.
    wanted: Vec<(u32, Entity)>,
    unwanted: Vec<Entity>,
}

impl Entities {
    /// Finds or spawns an entity for each of some numbers, which are in order.
    pub fn gather(world: &mut World, numbers: &[u32]) -> Self {
        let index = &world.resource::<NumberIndex>().0;
        let present: Vec<(u32, Entity)> = index.iter().map(|(number, entity)| (*number, *entity)).collect();
        let mut present = present.into_iter().peekable();
        let mut entities = Self { wanted: Vec::with_capacity(numbers.len()), unwanted: Vec::new() };
        for &number in numbers {
            while let Some((_, entity)) = present.next_if(|(other, _)| *other < number) {
                entities.unwanted.push(entity);
            }
            let found = present.next_if(|(other, _)| *other == number).map(|(_, entity)| entity);
            entities.wanted.push((number, found.unwrap_or_else(|| world.spawn(Numbered(number)).id())));
        }
        entities.unwanted.extend(present.map(|(_, entity)| entity));
        entities
    }

    pub fn get(&self, number: u32) -> Option<Entity> {
        let place = self.wanted.binary_search_by_key(&number, |(number, _)| *number).ok()?;
        Some(self.wanted[place].1)
    }

    /// Despawns the rest. This comes last, since a unit takes its figures with it.
    pub fn despawn_unwanted(&self, world: &mut World) {
        for entity in &self.unwanted {
            _ = world.try_despawn(*entity);
        }
        world.flush();
    }

    pub fn are_all_alive(&self, world: &World) -> bool {
        self.wanted.iter().all(|(_, entity)| world.get_entity(*entity).is_ok())
    }
}
