//! Keeping one viewer's world in step with the umpire's. It comes to the same as restoring that viewer's snapshot.

use bevy_ecs::prelude::*;

use super::facts::Change;
use super::kinds::{Followed, share_ground};
use super::numbering::find;
use super::registry::Registry;

use super::{Snapshot, discard_changes};
use crate::Viewer;

/// Copies all that the viewer may know, whatever has happened since its world was last in step.
pub fn catch_up(umpires: &World, viewers: &mut World, viewer: Viewer) {
    share_ground(umpires, viewers);
    Snapshot::of(umpires, viewer).restore(viewers);
}

/// Copies only what one step has changed.
pub fn follow(umpires: &World, viewers: &mut World, viewer: Viewer, changes: &[Change]) {
    let kinds = &umpires.resource::<Registry>().kinds;
    let mut emptied = Vec::new();
    for change in changes {
        let kind = &kinds[change.name.as_ref()];
        for holder in change.holders_set().chain(change.holders_cleared().iter().copied()) {
            if kind.follow(umpires, viewers, viewer, holder) == Followed::Removed {
                emptied.push(holder);
            }
        }
    }
    for holder in emptied {
        let Some(entity) = find(viewers, holder) else { continue };
        if !holds_saved_state(viewers, entity) {
            viewers.despawn(entity);
        }
    }
    viewers.flush();
    discard_changes(viewers);
}

fn holds_saved_state(world: &World, entity: Entity) -> bool {
    let entity = world.entity(entity);
    let mut components = world.resource::<Registry>().kinds.values().filter_map(|kind| kind.component());
    components.any(|component| entity.contains_id(component))
}
