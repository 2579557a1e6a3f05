//! Reading each kind of state out of a world and putting it back: as text for the history, and as values for a snapshot.

mod component;
mod ground;
mod resource;

use std::any::Any;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
pub use component::{ComponentKind, Membership};
pub use ground::{GROUND, GroundKind, GroundRestored, features_added, share_ground};
pub use resource::ResourceKind;

use super::dirty_set::Dirty;
use super::facts::{Fact, NOBODY, Touched};
use super::numbering::Entities;
use super::validate::IdBounds;
use crate::{SideId, Viewer};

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

    /// Copies one holder's fact from the umpire's world to a viewer's, if the viewer may know it.
    fn follow(&self, umpire_world: &World, viewer_world: &mut World, viewer: Viewer, holder: u32) -> Followed;

    /// Whether any viewer may know less of it than the umpire.
    fn can_be_secret(&self) -> bool {
        false
    }

    /// As much of a fact as a viewer may know.
    fn known_part(&self, fact: &Fact, _viewer: Viewer) -> Option<Fact> {
        Some(fact.clone())
    }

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

/// What following did to one holder.
#[derive(PartialEq)]
pub enum Followed {
    Copied,
    /// It has lost a component, which may have been its last.
    Removed,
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
