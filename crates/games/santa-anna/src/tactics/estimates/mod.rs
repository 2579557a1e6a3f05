//! Estimates for places where the men are not yet standing. The geometry is by eye, and the dice are the rules' own.

mod combat;
mod ground;
mod harm;
mod troops;

use std::cell::OnceCell;

pub use troops::{Stance, Troops, size_up};

use super::prelude::*;
use crate::charts::Charts;

/// Of an army larger than this, a unit attends only to so many of the nearest.
const LARGE_ARMY: usize = 40;
const MAX_NEIGHBOURS: usize = 10;

/// Both armies and the ground, at one decision.
pub struct Estimator<'a> {
    pub field: &'a Appraisal<'a>,
    pub rules: &'a Rules<'a, 'a>,
    pub charts: &'a Charts,
    /// By id. Each is read when it is first asked for.
    troops: Vec<OnceCell<Box<Troops<'a>>>>,
}

pub fn is_large(army: &[Force]) -> bool {
    army.len() > LARGE_ARMY
}

impl<'a> Estimator<'a> {
    pub fn new(field: &'a Appraisal<'a>, rules: &'a Rules<'a, 'a>) -> Self {
        let troops = std::iter::repeat_with(OnceCell::new).take(field.table.unit_count()).collect();
        Self { field, rules, charts: &rules.charts, troops }
    }

    /// A unit of either side.
    pub fn troops(&self, id: UnitId) -> Option<&Troops<'a>> {
        Some(self.read(self.field.friend(id).or_else(|| self.field.enemy(id))?))
    }

    /// Those of an army that a unit at some spot attends to, in order of id.
    pub fn neighbours(&self, army: &'a [Force<'a>], at: Point) -> Vec<&Troops<'a>> {
        if !is_large(army) {
            return army.iter().map(|force| self.read(force)).collect();
        }
        let mut by_gap: Vec<(f64, &Force)> = army.iter().map(|force| (force.at.distance_squared(at), force)).collect();
        by_gap.select_nth_unstable_by(MAX_NEIGHBOURS, |(gap, force), (other_gap, other)| {
            gap.total_cmp(other_gap).then_with(|| force.unit.id.cmp(&other.unit.id))
        });
        by_gap.truncate(MAX_NEIGHBOURS);
        by_gap.sort_by_key(|(_, force)| force.unit.id);
        by_gap.into_iter().map(|(_, force)| self.read(force)).collect()
    }

    fn read(&self, force: &'a Force<'a>) -> &Troops<'a> {
        self.troops[force.unit.id.index()].get_or_init(|| Box::new(Troops::read(self.field, self.rules, force)))
    }
}
