//! Who has a shot at whom. It is asked of a whole army after every order, and an order changes few of the answers.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use adelante_engine::UnitId;
use adelante_geometry::{Bounds, Inches};
use bevy_ecs::prelude::*;

use crate::manning::walls_near;
use crate::table::{Body, Table};
use crate::terrain::nav_graphs::NavGraphs;

/// Lines of sight pass no further than this outside the box round their ends.
const MARGIN: Inches = 1.0;

#[derive(Resource, Default)]
pub struct ShotCache(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// The ground that the answers are true of. These are replaced whenever something is built or knocked down.
    nav_graphs: NavGraphs,
    /// The units that they are true of, by id.
    bodies: Vec<Arc<Body>>,
    revision: u64,
    /// By firer and target.
    answers: BTreeMap<[UnitId; 2], Answer>,
}

struct Answer {
    has_shot: bool,
    /// The part of the table that it depends on.
    area: Bounds,
}

impl ShotCache {
    /// What `measure` says, or said last time if nothing that it reads has changed. It may read the two units' components,
    /// the charts, whatever stands on the ground, and the body of any unit within `area`. It may not ask this in turn.
    pub fn has_shot(
        &self,
        table: &Table,
        firer: &Body,
        target: &Body,
        area: impl FnOnce() -> Bounds,
        measure: impl Fn() -> bool,
    ) -> bool {
        if !table.is_real(firer) || !table.is_real(target) {
            return measure();
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.catch_up(table);
        if let Some(answer) = known.answers.get(&[firer.id, target.id]) {
            debug_assert_eq!(answer.has_shot, measure(), "the shot of {:?} at {:?} is stale", firer.id, target.id);
            return answer.has_shot;
        }
        let has_shot = measure();
        known.answers.insert([firer.id, target.id], Answer { has_shot, area: area().grown(MARGIN) });
        has_shot
    }
}

impl Known {
    fn catch_up(&mut self, table: &Table) {
        let is_same_ground = table.nav_graphs.is_shared_with(&self.nav_graphs);
        if is_same_ground && table.index.revision() == self.revision {
            return;
        }
        self.revision = table.index.revision();
        let bodies = table.index.ids().filter_map(|id| table.real_body(id));
        if !is_same_ground || table.unit_count() != self.bodies.len() {
            self.answers.clear();
            self.nav_graphs = table.nav_graphs.clone();
            self.bodies = bodies.cloned().collect();
            return;
        }
        for is in bodies {
            if !Arc::ptr_eq(&self.bodies[is.id.index()], is) {
                let was = std::mem::replace(&mut self.bodies[is.id.index()], is.clone());
                self.forget(table, &was, is);
            }
        }
    }

    /// Drops the answers that a change to one unit may have upset.
    fn forget(&mut self, table: &Table, was: &Body, is: &Body) {
        let places = if was == is { Vec::new() } else { vec![was.extent(&table.ground), is.extent(&table.ground)] };
        // Who mans a wall can turn on who stands some way along it.
        if places.iter().any(|place| walls_near(table, *place).any(|wall| wall.kind.is_tall())) {
            self.answers.clear();
        }
        let is_upset = |answer: &Answer| places.iter().any(|place| place.meets(answer.area));
        self.answers.retain(|parties, answer| !parties.contains(&is.id) && !is_upset(answer));
    }
}
