//! Every unit as the umpire finds it. Each is gathered from its components once, and kept until one of them changes.

use std::sync::{Arc, Mutex, PoisonError};

use adelante_engine::components::Unit;
use adelante_engine::{Revision, UnitId};
use bevy_ecs::system::SystemParam;

use super::board::sorted;
use super::prelude::*;

/// A rule set's troops, in id order. Units are never despawned, only marked as gone. A copy shares them all.
pub struct Troops<T>(Arc<Vec<Arc<T>>>);

impl<T> Troops<T> {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.0.iter().map(|troop| &**troop)
    }

    pub fn get(&self, id: UnitId) -> Option<&T> {
        self.0.get(id.index()).map(|troop| &**troop)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Puts a changed copy of a unit in its place, for measuring what would follow.
    pub fn suppose(&mut self, troop: T)
    where
        T: Mustered,
    {
        let place = troop.id.index();
        Arc::make_mut(&mut self.0)[place] = Arc::new(troop);
    }

    /// Each unit that is not as it was in `earlier`, as it was and as it is. `None` if there are now more or fewer.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> Option<impl Iterator<Item = (&'a T, &'a T)>> {
        let pairs = earlier.0.iter().zip(self.0.iter()).filter(|(was, is)| !Arc::ptr_eq(was, is));
        (earlier.len() == self.len()).then(|| pairs.map(|(was, is)| (&**was, &**is)))
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Default for Troops<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Troops<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The troops of the last survey.
#[derive(Resource)]
pub struct Gathered<T>(Mutex<Entries<T>>);

struct Entries<T> {
    troops: Troops<T>,
    /// The one that each was gathered at.
    revisions: Vec<Revision>,
}

impl<T> Default for Gathered<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { troops: Troops::default(), revisions: Vec::new() }))
    }
}

impl<T> Entries<T> {
    fn cut_to(&mut self, count: usize) {
        if count < self.revisions.len() {
            Arc::make_mut(&mut self.troops.0).truncate(count);
            self.revisions.truncate(count);
        }
    }

    /// Nothing is entered beyond a gap.
    fn enter(&mut self, place: usize, troop: T, revision: Revision) {
        let troops = Arc::make_mut(&mut self.troops.0);
        if place < troops.len() {
            (troops[place], self.revisions[place]) = (Arc::new(troop), revision);
        } else if place == troops.len() {
            troops.push(Arc::new(troop));
            self.revisions.push(revision);
        }
    }
}

#[derive(SystemParam)]
pub struct Roster<'w, 's, T: Mustered> {
    gathered: Res<'w, Gathered<T>>,
    units: Query<'w, 's, (Entity, &'static Unit, &'static Revision)>,
}

impl<T: Mustered> Roster<'_, '_, T> {
    /// `gather` may read a unit's components and its figures', and whatever is fixed for the whole battle.
    pub fn troops(&self, gather: impl Fn(Entity) -> Option<T>) -> Troops<T> {
        let mut entries = self.gathered.0.lock().unwrap_or_else(PoisonError::into_inner);
        // An undo can take back a unit that was formed in play.
        entries.cut_to(self.units.count());
        let stale = self.units.iter().filter(|(_, unit, now)| entries.revisions.get(unit.id.index()) != Some(now));
        for (entity, unit, revision) in sorted(stale, |(_, unit, _)| unit.id) {
            match gather(entity) {
                Some(troop) => entries.enter(unit.id.index(), troop, *revision),
                // Only a damaged save has a unit that is not whole. Its audit finds the roster short.
                None => entries.cut_to(unit.id.index()),
            }
        }
        let is_fresh = |(entity, unit, _): (Entity, &Unit, _)| {
            entries.troops.get(unit.id).zip(gather(entity)).is_none_or(|(kept, now)| Body::eq(kept, &now))
        };
        debug_assert!(self.units.iter().all(is_fresh), "a unit's body is stale");
        entries.troops.clone()
    }
}
