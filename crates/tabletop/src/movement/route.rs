//! A way across the table, with its going.

use adelante_geometry::{Base, Bounds, Inches, Path, within};

use crate::table::Table;
use crate::terrain::going::{Stretch, Surface, stretches};

#[derive(Clone, Debug)]
pub struct Route {
    pub path: Path,
    pub stretches: Vec<Stretch>,
}

impl Route {
    pub fn new(table: &Table, path: Path) -> Self {
        let near = table.near(Bounds::of(path.points().iter().copied()));
        let wrecks: Vec<Base> = near.filter(|unit| unit.is_wrecked).flat_map(|wreck| wreck.bases()).collect();
        Self { stretches: path.legs().flat_map(|leg| stretches(&table.ground, &wrecks, leg)).collect(), path }
    }

    /// How far it goes before the first stretch of some kind, if it has one.
    pub fn distance_to(&self, is_sought: impl Fn(Surface) -> bool) -> Option<Inches> {
        let first = self.stretches.iter().position(|stretch| is_sought(stretch.surface))?;
        Some(self.stretches[..first].iter().map(|stretch| stretch.length).sum())
    }

    /// How much of it is over some kind of going.
    pub fn length_over(&self, is_sought: impl Fn(Surface) -> bool) -> Inches {
        self.stretches.iter().filter(|stretch| is_sought(stretch.surface)).map(|stretch| stretch.length).sum()
    }

    pub fn is_all_road(&self) -> bool {
        self.stretches.iter().all(|stretch| stretch.surface.is_road())
    }

    /// How many whole moves it takes, given the inches that one move covers over each stretch.
    pub fn turns(&self, pace: impl Fn(&Stretch) -> Inches) -> f64 {
        self.stretches.iter().map(|stretch| stretch.length / pace(stretch)).sum()
    }

    /// How far along it one move goes, at that pace.
    pub fn walk(&self, pace: impl Fn(&Stretch) -> Inches) -> Inches {
        let mut distance = 0.0;
        let mut move_left = 1.0;
        for stretch in &self.stretches {
            let reach = pace(stretch) * move_left;
            if reach < stretch.length {
                return distance + reach;
            }
            distance += stretch.length;
            move_left -= stretch.length / pace(stretch);
        }
        self.path.length()
    }
}

/// The going that cut a move short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlowedBy {
    Riverbed,
    Slope,
}

impl Route {
    /// For a move that ran out `reach` along it: what slowed that move, if the going did.
    pub fn slowed_by(&self, reach: Inches) -> Option<SlowedBy> {
        let met = |is_sought: fn(Surface) -> bool| self.distance_to(is_sought).is_some_and(|at| !within(reach, at));
        if within(self.path.length(), reach) {
            None
        } else if met(|surface| matches!(surface, Surface::Riverbed(_))) {
            Some(SlowedBy::Riverbed)
        } else if met(|surface| surface == Surface::Slope) {
            Some(SlowedBy::Slope)
        } else {
            None
        }
    }
}
