//! Registering what belongs to a battle's state: its saved name, who may know it, and how it is shown.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::Immutable;
use bevy_ecs::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::audit::Audit;
use super::dirty_set;
use super::facts::Facts;
use super::kinds::{ComponentKind, Kind, ResourceKind};
use super::markers::ShownMarkers;
use crate::{Audience, Badge, MarkerKind, MarkerView, Viewer};

/// Plain data, which can be saved and copied into a snapshot.
pub trait Saved: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Saved for T {}

/// Says what belongs to a battle's state. Each name is part of the save format, and never changes.
pub trait RegisterSaved {
    /// Registers a component. It is immutable, so that no change to it goes unseen.
    fn register_saved<C: Component<Mutability = Immutable> + Saved>(
        &mut self,
        name: &'static str,
    ) -> SavedComponent<'_, C>;

    /// Registers a resource, which the world need not always have.
    fn register_saved_resource<R: Resource + Saved>(&mut self, name: &'static str) -> SavedResource<'_, R>;

    /// Adds a check that every state loaded from a save must pass.
    fn register_audit(&mut self, audit: Audit);
}

impl RegisterSaved for World {
    fn register_saved<C: Component<Mutability = Immutable> + Saved>(
        &mut self,
        name: &'static str,
    ) -> SavedComponent<'_, C> {
        dirty_set::watch::<C>(self);
        let kind = ComponentKind::<C>::new(self, None);
        self.resource_mut::<Registry>().add(name, kind);
        SavedComponent { world: self, name, of: PhantomData }
    }

    fn register_saved_resource<R: Resource + Saved>(&mut self, name: &'static str) -> SavedResource<'_, R> {
        self.resource_mut::<Registry>().add(name, ResourceKind::<R>::new(None));
        SavedResource { world: self, name, of: PhantomData }
    }

    fn register_audit(&mut self, audit: Audit) {
        self.resource_mut::<Registry>().audits.push(audit);
    }
}

/// A component that has just been registered. It is public and has no marker, unless it is told otherwise.
pub struct SavedComponent<'w, C> {
    world: &'w mut World,
    name: &'static str,
    of: PhantomData<C>,
}

impl<C: Component<Mutability = Immutable> + Saved> SavedComponent<'_, C> {
    /// Leaves it out of the snapshot of anyone who is not in its audience.
    pub fn audience(self, audience: fn(&C) -> Audience) -> Self {
        let kind = ComponentKind::new(self.world, Some(audience));
        self.world.resource_mut::<Registry>().kinds.insert(self.name, Box::new(kind));
        self
    }

    /// Shows a marker on any unit that has it. Markers are listed in the order that they are registered.
    pub fn shown_as(self, marker: impl MarkerKind, badge: Badge, meaning: &'static str) -> Self {
        let component = self.world.register_component::<C>();
        self.world.resource_mut::<ShownMarkers>().0.push((component, MarkerView::new(marker, badge, meaning)));
        self
    }
}

/// A resource that has just been registered. It is public, unless it is told otherwise.
pub struct SavedResource<'w, R> {
    world: &'w mut World,
    name: &'static str,
    of: PhantomData<R>,
}

impl<R: Resource + Saved> SavedResource<'_, R> {
    /// Gives a viewer's snapshot only as much of it as this leaves.
    pub fn seen_by(self, seen_by: fn(&R, Viewer) -> Option<R>) {
        self.world.resource_mut::<Registry>().kinds.insert(self.name, Box::new(ResourceKind::new(Some(seen_by))));
    }
}

/// Every kind of state, and the state as the history last recorded it.
#[derive(Resource, Default)]
pub(super) struct Registry {
    pub kinds: BTreeMap<&'static str, Box<dyn Kind>>,
    pub audits: Vec<Audit>,
    pub recorded: Facts,
    pub recorded_at: Option<Tick>,
}

impl Registry {
    pub fn add(&mut self, name: &'static str, kind: impl Kind + 'static) {
        assert!(self.kinds.insert(name, Box::new(kind)).is_none(), "two kinds of state are named {name}");
    }
}
