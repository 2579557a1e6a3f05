//! Resources as kinds of state.

use bevy_ecs::prelude::*;

use super::{ChangesSince, Column, Followed, Kind, values_of};
use crate::Viewer;
use crate::state::facts::{Fact, Touched};
use crate::state::numbering::Entities;
use crate::state::registry::Saved;
use crate::state::validate::IdBounds;

pub struct ResourceKind<R> {
    is_required: bool,
    /// Absent if it is all public.
    seen_by: Option<fn(&R, Viewer) -> Option<R>>,
}

impl<R: Clone> ResourceKind<R> {
    pub fn new(seen_by: Option<fn(&R, Viewer) -> Option<R>>) -> Self {
        Self { is_required: false, seen_by }
    }

    fn seen_by(&self, value: &R, viewer: Viewer) -> Option<R> {
        match self.seen_by {
            Some(seen_by) => seen_by(value, viewer),
            None => Some(value.clone()),
        }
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
        Box::new(world.get_resource::<R>().and_then(|value| self.seen_by(value, viewer)))
    }

    fn paste(&self, world: &mut World, _: &Entities, column: &dyn Column) {
        match values_of::<Option<R>>(column) {
            value if value.as_ref() == world.get_resource::<R>() => {}
            Some(value) => world.insert_resource(value.clone()),
            None => _ = world.remove_resource::<R>(),
        }
    }

    fn follow(&self, umpire_world: &World, viewer_world: &mut World, viewer: Viewer, _: u32) -> Followed {
        match umpire_world.get_resource::<R>().and_then(|value| self.seen_by(value, viewer)) {
            Some(value) => viewer_world.insert_resource(value),
            None => _ = viewer_world.remove_resource::<R>(),
        }
        Followed::Copied
    }

    fn can_be_secret(&self) -> bool {
        self.seen_by.is_some()
    }

    fn known_part(&self, fact: &Fact, viewer: Viewer) -> Option<Fact> {
        Some(Fact::of(&self.seen_by(&fact.read().ok()?, viewer)?))
    }

    fn require_if_present(&mut self, world: &World) {
        self.is_required = world.contains_resource::<R>();
    }
}
