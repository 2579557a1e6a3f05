//! Who has a shot at whom. It is asked of a whole army after every order, and an order changes few of the answers.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use adelante_engine::UnitId;
use adelante_geometry::Bounds;

use super::manning::walls_near;
use super::prelude::*;
use super::roster::Troops;
use super::ways::Ways;

/// Lines of sight pass no further than this outside the box round their ends.
const MARGIN: Inches = 1.0;

/// The answers found so far, which every survey of a battle shares.
#[derive(Resource)]
pub struct Shots<T>(Arc<Mutex<Known<T>>>);

struct Known<T> {
    /// The table that the answers are true of. Its ways are replaced whenever something is built or knocked down.
    ways: Ways,
    troops: Troops<T>,
    /// By firer and target, each with the part of the table that it depends on.
    answers: BTreeMap<[UnitId; 2], (bool, Bounds)>,
}

impl<T: Mustered> Board<T> {
    /// What `measure` says, or said last time if nothing that it reads has changed. It may read the two troops,
    /// the charts, whatever stands on the ground, and the body of any unit within `area`. It may not ask this in turn.
    pub fn has_shot(
        &self,
        (firer, target): (&T, &T),
        area: impl FnOnce() -> Bounds,
        measure: impl Fn() -> bool,
    ) -> bool {
        let is_surveyed = |troop: &T| std::ptr::eq(troop, self.troop(troop.id));
        if !is_surveyed(firer) || !is_surveyed(target) {
            return measure();
        }
        let mut known = self.shots.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.catch_up(self);
        if let Some(&(answer, _)) = known.answers.get(&[firer.id, target.id]) {
            debug_assert_eq!(answer, measure(), "{}'s shot at {} is stale", firer.name, target.name);
            return answer;
        }
        let answer = measure();
        known.answers.insert([firer.id, target.id], (answer, area().grown(MARGIN)));
        answer
    }

    /// The box round two units and all that lies between them.
    pub fn between(&self, one: &Body, other: &Body) -> Bounds {
        one.extent(&self.ground).joined(other.extent(&self.ground))
    }
}

impl<T: Mustered> Known<T> {
    fn catch_up(&mut self, table: &Board<T>) {
        let is_same_ground = table.ways.is_shared_with(&self.ways);
        if is_same_ground && table.troops.is_shared_with(&self.troops) {
            return;
        }
        match table.troops.changed_since(&self.troops).filter(|_| is_same_ground) {
            None => self.answers.clear(),
            Some(changes) => changes.for_each(|(was, is)| {
                let has_new_body = Body::ne(was, is);
                let places = has_new_body.then(|| [was, is].map(|troop| troop.extent(&table.ground)));
                // Who mans a wall can turn on who stands some way along it.
                if places.iter().flatten().any(|place| walls_near(table, *place).any(|wall| wall.kind.is_tall())) {
                    self.answers.clear();
                }
                let is_near = |area: Bounds| places.iter().flatten().any(|place| place.meets(area));
                self.answers.retain(|parties, (_, area)| !parties.contains(&is.id) && !is_near(*area));
            }),
        }
        (self.ways, self.troops) = (table.ways.clone(), table.troops.clone());
    }
}

impl<T> Default for Shots<T> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Known { ways: Ways::default(), troops: Troops::default(), answers: BTreeMap::new() })))
    }
}

impl<T> Clone for Shots<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
