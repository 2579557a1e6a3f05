//! Reading one component of a unit.

use super::prelude::*;

/// Answers which units have a marker.
#[derive(SystemParam)]
pub struct Marked<'w, 's, M: Component> {
    units: Query<'w, 's, (), With<M>>,
}

impl<M: Component> Marked<'_, '_, M> {
    pub fn includes(&self, unit: &Body) -> bool {
        self.units.contains(unit.entity)
    }
}

/// Reads a component that every unit has.
#[derive(SystemParam)]
pub struct PerUnit<'w, 's, C: Component> {
    units: Query<'w, 's, &'static C>,
}

impl<C: Component> PerUnit<'_, '_, C> {
    pub fn of(&self, unit: &Body) -> &C {
        self.units.get(unit.entity).expect("the audit finds a unit that lacks a record")
    }
}
