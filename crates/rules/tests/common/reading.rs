//! Reading the units of a battle under test.

use adelante_engine::{UnitView, View, Viewer};
use adelante_geometry::{Base, Point};

use super::{Marker, Table};

impl Table {
    pub fn view(&self) -> View {
        self.battle.view(Viewer::Umpire)
    }

    pub fn unit(&self, name: &str) -> UnitView {
        self.view().scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    /// Its strength, leaders included.
    pub fn men(&self, name: &str) -> u32 {
        self.unit(name).strength
    }

    pub fn is(&self, name: &str, marker: Marker) -> bool {
        self.unit(name).has(&marker.key())
    }

    /// Where a unit is, in the plan's frame.
    #[track_caller]
    pub fn at(&self, name: &str) -> Point {
        self.frame.in_plan(self.unit(name).pose().unwrap_or_else(|| panic!("{name} is gone:{}", self.log())).at)
    }

    pub fn bases(&self, name: &str) -> Vec<Base> {
        self.unit(name).figures.iter().map(|figure| figure.base).collect()
    }

    /// Where each of a unit's figures stands.
    pub fn places(&self, name: &str) -> Vec<Point> {
        self.bases(name).iter().map(|base| self.frame.in_plan(base.at())).collect()
    }

    pub fn gap(&self, first: &str, second: &str) -> f64 {
        let others = self.bases(second);
        let nearest = |base: &Base| others.iter().map(|other| base.gap_to(other)).fold(f64::INFINITY, f64::min);
        self.bases(first).iter().map(nearest).fold(f64::INFINITY, f64::min)
    }

    /// After any order, every base is on the table and none overlaps another outside a house.
    #[track_caller]
    pub fn check_bases(&self) {
        let view = self.view();
        let outdoors = view.scene.units.iter().filter(|unit| unit.inside.is_none());
        let bases: Vec<Base> = outdoors.flat_map(|unit| &unit.figures).map(|figure| figure.base).collect();
        for (index, base) in bases.iter().enumerate() {
            assert!(view.ground.holds(base), "a base is off the table:{}", self.log());
            assert!(!bases[..index].iter().any(|other| other.overlaps(base)), "bases overlap:{}", self.log());
        }
    }
}
