//! A copy of all that one viewer may know of a battle's state.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::dirty_set::DirtySet;
use super::kinds::Column;
use super::numbering::Entities;
use super::registry::Registry;
use crate::Viewer;

/// A battle at one moment, as typed values. What its viewer may not know is absent, and only the umpire's has the dice.
#[derive(Clone)]
pub struct Snapshot(Arc<Contents>);

struct Contents {
    viewer: Viewer,
    /// The numbers of its entities, in order.
    holders: Vec<u32>,
    /// One for each registered kind, in the registry's order.
    columns: Vec<Box<dyn Column>>,
}

impl Snapshot {
    pub(crate) fn of(world: &World, viewer: Viewer) -> Self {
        let mut holders = Vec::new();
        let kinds = world.resource::<Registry>().kinds.values();
        let columns = kinds.map(|kind| kind.copy(world, viewer, &mut holders)).collect();
        // Each kind has added a sorted run, which a stable sort merges quickly.
        holders.sort();
        holders.dedup();
        Self(Arc::new(Contents { viewer, holders, columns }))
    }

    /// Whose it is.
    pub fn viewer(&self) -> Viewer {
        self.0.viewer
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Makes a world hold just this state. What is the same is left alone, and so is all that was worked out from it.
    pub(crate) fn restore(&self, world: &mut World) {
        let entities = Entities::gather(world, &self.0.holders);
        world.resource_scope(|world, registry: Mut<Registry>| {
            for (kind, column) in registry.kinds.values().zip(&self.0.columns) {
                kind.paste(world, &entities, column.as_ref());
            }
        });
        entities.despawn_unwanted(world);
        world.resource_mut::<DirtySet>().clear();
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.0.columns.iter().zip(&other.0.columns);
        self.0.viewer == other.0.viewer && pairs.all(|(mine, theirs)| mine.as_ref().equals(theirs.as_ref()))
    }
}
