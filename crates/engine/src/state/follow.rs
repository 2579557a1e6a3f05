//! Keeping one viewer's world in step with the umpire's. It comes to the same as restoring that viewer's snapshot.

use bevy_ecs::prelude::*;

use super::facts::Change;
use super::kinds::{Followed, share_ground};
use super::numbering::find;
use super::registry::Registry;

use super::{Snapshot, discard_changes};
use crate::Viewer;

/// Copies all that the viewer may know, whatever has happened since its world was last in step.
pub fn catch_up(umpire_world: &World, viewer_world: &mut World, viewer: Viewer) {
    share_ground(umpire_world, viewer_world);
    Snapshot::of(umpire_world, viewer).restore(viewer_world);
}

/// Copies only what one step has changed.
pub fn follow(umpire_world: &World, viewer_world: &mut World, viewer: Viewer, changes: &[Change]) {
    let kinds = &umpire_world.resource::<Registry>().kinds;
    let mut maybe_empty = Vec::new();
    for change in changes {
        let kind = &kinds[change.name.as_ref()];
        for holder in change.holders_set().chain(change.holders_cleared().iter().copied()) {
            if kind.follow(umpire_world, viewer_world, viewer, holder) == Followed::Removed {
                maybe_empty.push(holder);
            }
        }
    }
    for holder in maybe_empty {
        let Some(entity) = find(viewer_world, holder) else { continue };
        if !holds_saved_state(viewer_world, entity) {
            viewer_world.despawn(entity);
        }
    }
    viewer_world.flush();
    discard_changes(viewer_world);
}

fn holds_saved_state(world: &World, entity: Entity) -> bool {
    let entity = world.entity(entity);
    let mut components = world.resource::<Registry>().kinds.values().filter_map(|kind| kind.component());
    components.any(|component| entity.contains_id(component))
}
