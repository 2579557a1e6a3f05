//! Changed copies of units that stand in for the real ones, while a rule measures what would follow an order.

use std::cell::RefCell;

use adelante_engine::UnitId;
use append_only_vec::AppendOnlyVec;
use bevy_ecs::prelude::Local;
use bevy_ecs::system::SystemParam;

use super::Body;

#[derive(SystemParam)]
pub(super) struct Supposed<'s> {
    bodies: Local<'s, Bodies>,
}

#[derive(Default)]
struct Bodies {
    /// None is dropped before its system has run, since a rule may still hold it.
    all: AppendOnlyVec<Body>,
    /// The places of those that are standing in now, the latest last.
    in_force: RefCell<Vec<usize>>,
}

impl Supposed<'_> {
    pub fn during<T>(&self, bodies: impl IntoIterator<Item = Body>, measure: impl FnOnce() -> T) -> T {
        let places: Vec<usize> = bodies.into_iter().map(|body| self.bodies.all.push(body)).collect();
        let count_before = self.bodies.in_force.borrow().len();
        self.bodies.in_force.borrow_mut().extend(places);
        let measured = measure();
        self.bodies.in_force.borrow_mut().truncate(count_before);
        measured
    }

    pub fn get(&self, id: UnitId) -> Option<&Body> {
        self.bodies.in_force.borrow().iter().rev().map(|place| &self.bodies.all[*place]).find(|body| body.id == id)
    }

    pub fn ids(&self) -> Vec<UnitId> {
        self.bodies.in_force.borrow().iter().map(|place| self.bodies.all[*place].id).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.bodies.in_force.borrow().is_empty()
    }
}

impl Drop for Supposed<'_> {
    fn drop(&mut self) {
        if self.bodies.all.len() > 0 {
            *self.bodies = Bodies::default();
        }
    }
}
