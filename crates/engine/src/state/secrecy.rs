//! A history's changes as one viewer may know them. They add up to that viewer's snapshot.

use bevy_ecs::prelude::World;

use super::facts::{Change, Facts};
use super::registry::Registry;
use crate::{Dice, Viewer};

/// It must be given every step's changes, in order.
pub struct ChangeFilter {
    viewer: Viewer,
    /// What the viewer has been told of the kinds that can be secret. A change that leaves this as it was is not told.
    told: Facts,
}

impl ChangeFilter {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, told: Facts::default() }
    }

    /// `world` is any that has the battle's kinds of state registered.
    pub fn known_changes(&mut self, world: &World, changes: &[Change]) -> Vec<Change> {
        let kinds = &world.resource::<Registry>().kinds;
        let mut known = Vec::new();
        // Players who have agreed to see every secret still do not see the dice to come.
        for change in changes.iter().filter(|change| change.name != Dice::SAVED_AS) {
            let Some((name, kind)) = kinds.get_key_value(change.name.as_ref()) else { continue };
            if !kind.can_be_secret() {
                known.push(change.clone());
                continue;
            }
            let set = change.facts().iter().map(|(holder, fact)| (*holder, kind.known_part(fact, self.viewer)));
            let cleared = change.holders_cleared().iter().map(|holder| (*holder, None));
            known.extend(self.told.update(name, set.chain(cleared).collect()));
        }
        known
    }
}
